//! The driver's rules for a kernel, apart from its arguments.

use std::fmt::Arguments;

use super::zebin::Code;
use super::{Findings, Severity, arguments};
use crate::kernel::thread_bytes;
use crate::types::{
    ArgType, ExecutionEnv, Kernel, MemBufferType, MemBufferUsage, PerThreadPayloadArgument,
};

pub(super) fn check(
    kernel: &Kernel,
    at: Arguments<'_>,
    code: Option<&Code<'_>>,
    found: &mut Findings,
) {
    let (name, env) = (&kernel.name, &kernel.execution_env);
    if code.is_some_and(|code| !code.has(name)) {
        let message =
            format!("this kernel has no code: section `.text.{name}` is missing or empty");
        found.reject(format_args!("{at}.name"), message);
    }
    simd_size(env, at, found);
    environment(env, at, found);
    for (index, argument) in kernel.per_thread_payload_arguments.iter().enumerate() {
        let register_bytes = code.and_then(|code| code.register_bytes);
        if let Err((key, message)) = local_ids(argument, env.simd_size, register_bytes) {
            found.reject(format_args!("{at}.per_thread_payload_arguments[{index}].{key}"), message);
        }
    }
    for (index, sampler) in kernel.inline_samplers.iter().enumerate() {
        if sampler.sampler_index == -1 {
            let path = format!("{at}.inline_samplers[{index}].sampler_index");
            found.reject(path, "an inline sampler needs an index of 0 or more");
        }
    }
    buffers(kernel, at, found);
    arguments::check(kernel, at, found);
}

pub(super) fn simd_size(env: &ExecutionEnv, at: Arguments<'_>, found: &mut Findings) {
    if ![1, 8, 16, 32].contains(&env.simd_size) {
        let message = format!("the SIMD size must be 1, 8, 16 or 32, not {}", env.simd_size);
        found.reject(format_args!("{at}.execution_env.simd_size"), message);
    }
}

fn environment(env: &ExecutionEnv, at: Arguments<'_>, found: &mut Findings) {
    if !matches!(env.slm_alloc_mode, 0 | 1) {
        let message = format!("the mode must be 0 or 1, not {}", env.slm_alloc_mode);
        found.reject(format_args!("{at}.execution_env.slm_alloc_mode"), message);
    }
    for (key, is_set) in [
        ("has_device_enqueue", env.has_device_enqueue),
        ("generate_local_id", env.generate_local_id),
        ("quantum_size", env.quantum_size != 0),
        ("quantum_walk_order", env.quantum_walk_order != 0),
        ("quantum_partition_dimension", env.quantum_partition_dimension != 0),
    ] {
        if is_set {
            let message = "the spec has this key, but Intel's public driver does not";
            found.add(Severity::Warning, format_args!("{at}.execution_env.{key}"), message);
        }
    }
}

/// A rule's verdict on one mapping: the key at fault, and why.
pub(super) type Rule = Result<(), (&'static str, String)>;

pub(super) fn require(holds: bool, key: &'static str, otherwise: Arguments<'_>) -> Rule {
    if holds { Ok(()) } else { Err((key, otherwise.to_string())) }
}

fn local_ids(
    argument: &PerThreadPayloadArgument,
    simd_size: i32,
    register_bytes: Option<i32>,
) -> Rule {
    let PerThreadPayloadArgument { arg_type, offset, size, .. } = argument;
    // The least and the most bytes for one dimension, which takes whole registers.
    let (least, most) = match (arg_type, register_bytes) {
        (ArgType::Unknown(_), _) => return Ok(()),
        _ if *size == 0 => return Ok(()),
        (ArgType::PackedLocalIds, _) => (2, 2),
        (ArgType::LocalId, _) if simd_size == 32 => (64, 64),
        (ArgType::LocalId, Some(bytes)) => (bytes, bytes),
        (ArgType::LocalId, None) => (32, 64),
        _ => return Err(("arg_type", format!("`{arg_type}` cannot be passed to each thread"))),
    };
    require(
        *offset == 0,
        "offset",
        format_args!("`{arg_type}` must be at offset 0, not {offset}"),
    )?;
    require(
        (least..4 * most).contains(size),
        "size",
        format_args!(
            "`{arg_type}` takes {least} bytes for each of 1 to 3 dimensions, not {size} in all"
        ),
    )
}

fn buffers(kernel: &Kernel, at: Arguments<'_>, found: &mut Findings) {
    let mut is_taken = [false; 2];
    for (index, buffer) in kernel.per_thread_memory_buffers.iter().enumerate() {
        let (size, slot, usage) = (buffer.size, buffer.slot, &buffer.usage);
        let mut check = || {
            require(size > 0, "size", format_args!("a buffer's size must be above 0, not {size}"))?;
            let total = thread_bytes(buffer, kernel.execution_env.simd_size);
            let fits = size < i32::MAX && total <= u32::MAX.into();
            require(fits, "size", format_args!("{total} bytes are too many for one thread"))?;
            match buffer.r#type {
                MemBufferType::Global => require(
                    matches!(usage, MemBufferUsage::PrivateSpace | MemBufferUsage::Unknown(_)),
                    "usage",
                    format_args!("a global buffer must be `private_space`, not `{usage}`"),
                ),
                MemBufferType::Scratch => {
                    let wrong = || ("slot", format!("the scratch slot must be 0 or 1, not {slot}"));
                    let is_taken = is_taken.get_mut(slot as usize).ok_or_else(wrong)?;
                    let was_free = !std::mem::replace(is_taken, true);
                    require(was_free, "slot", format_args!("scratch slot {slot} is used twice"))
                }
                MemBufferType::Slm => {
                    Err(("type", "a buffer must be `global` or `scratch`".into()))
                }
                _ => Ok(()),
            }
        };
        if let Err((key, message)) = check() {
            found.reject(format_args!("{at}.per_thread_memory_buffers[{index}].{key}"), message);
        }
    }
}
