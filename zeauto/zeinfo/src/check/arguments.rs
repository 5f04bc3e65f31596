//! The driver's rules for a kernel's payload and binding table.

use std::collections::HashMap;
use std::fmt::{self, Arguments};

use super::Findings;
use super::kernel::{Rule, require};
use super::names::{OLD_IMAGE_ARGUMENTS, OLD_SAMPLER_ARGUMENTS};
use crate::types::{
    ArgAddrMode, ArgAddrSpace, ArgImageType, ArgSamplerType, ArgType, Kernel, PayloadArgument,
};

/// What one of the caller's arguments is. All the entries with its index must agree on that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Value,
    Pointer,
    Image,
    Sampler,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Value => "a value",
            Self::Pointer => "a pointer",
            Self::Image => "an image",
            Self::Sampler => "a sampler",
        })
    }
}

/// What the entries so far have said of one argument.
struct Seen {
    kind: Kind,
    entries: usize,
    has_access_type: bool,
}

pub(super) fn check(kernel: &Kernel, at: Arguments<'_>, found: &mut Findings) {
    let mut payload = Payload::new(kernel);
    for (index, entry) in kernel.payload_arguments.iter().enumerate() {
        if let Err((key, message)) = payload.add(entry) {
            found.reject(format_args!("{at}.payload_arguments[{index}].{key}"), message);
        }
    }
    // An entry that we do not know might be the one that says what an argument is.
    let is_unknown = |entry: &PayloadArgument| matches!(entry.arg_type, ArgType::Unknown(_));
    let has_unknown = kernel.payload_arguments.iter().any(is_unknown);
    for (index, entry) in kernel.binding_table_indices.iter().enumerate() {
        let argument = entry.arg_index;
        let message = match payload.arguments.get(&argument).map(|seen| seen.kind) {
            Some(Kind::Pointer | Kind::Image) => continue,
            None if has_unknown => continue,
            None => format!("`payload_arguments` has no argument {argument}"),
            Some(kind) => format!("argument {argument} is {kind}, not a pointer or an image"),
        };
        found.reject(format_args!("{at}.binding_table_indices[{index}].arg_index"), message);
    }
}

/// The ways in which some argument of one kind is addressed.
#[derive(Default)]
struct Addressing {
    is_bindless: bool,
    is_stateful: bool,
}

#[derive(Default)]
struct Payload {
    arguments: HashMap<i32, Seen>,
    inline_bytes: i32,
    samplers: i32,
    pointers: Addressing,
    images: Addressing,
    /// Whether the debugger or the module's own data uses the binding table.
    binds_implicitly: bool,
}

impl Payload {
    fn new(kernel: &Kernel) -> Self {
        let samplers = kernel.inline_samplers.iter().map(|it| it.sampler_index.saturating_add(1));
        Self {
            inline_bytes: kernel.execution_env.inline_data_payload_size,
            samplers: samplers.fold(0, i32::max),
            binds_implicitly: kernel.debug_env.sip_surface_bti == 0,
            ..Self::default()
        }
    }

    fn add(&mut self, entry: &PayloadArgument) -> Rule {
        use ArgType::*;
        let PayloadArgument { arg_type, offset, size, slm_alignment: alignment, .. } = entry;
        let fits = u8::try_from(*alignment).is_ok();
        require(fits, "slm_alignment", format_args!("it must be 0 to 255, not {alignment}"))?;
        refuse_unsupported(entry)?;
        if let Some(kind) = kind(entry) {
            self.add_to_argument(entry, kind)?;
        }
        let sized = |sizes: &[i32], words: &str| {
            require(
                sizes.contains(size),
                "size",
                format_args!("`{arg_type}` takes {words} bytes, not {size}"),
            )
        };
        match arg_type {
            LocalSize | GlobalIdOffset | GroupCount | GlobalSize | EnqueuedLocalSize => {
                sized(&[4, 8, 12], "4, 8 or 12")
            }
            BufferOffset | WorkDimensions | RegionGroupDimension => sized(&[4], "4"),
            BufferSize => sized(&[8], "8"),
            ScratchPointer | IndirectDataPointer => require(
                *offset == -1 || offset.saturating_add(*size) <= self.inline_bytes,
                "offset",
                format_args!(
                    "`{arg_type}` must lie in the {} bytes of inline data",
                    self.inline_bytes
                ),
            ),
            InlineSampler => require(
                entry.sampler_index <= self.samplers,
                "sampler_index",
                format_args!("the kernel has no sampler {}", entry.sampler_index),
            ),
            ConstBase | GlobalBase => {
                if entry.addrmode == Some(ArgAddrMode::Bindless) {
                    self.pointers.is_bindless |= *offset != -1;
                } else {
                    self.binds_implicitly |= entry.bti_value != -1;
                }
                self.is_unmixed()
            }
            _ => Ok(()),
        }
    }

    fn add_to_argument(&mut self, entry: &PayloadArgument, kind: Kind) -> Rule {
        let PayloadArgument { arg_type, arg_index: index, .. } = entry;
        let is_index = (0..i32::MAX).contains(index);
        require(
            is_index,
            "arg_index",
            format_args!("`{arg_type}` needs the index of an argument"),
        )?;
        let new = Seen { kind, entries: 0, has_access_type: false };
        let seen = self.arguments.entry(*index).or_insert(new);
        seen.entries += 1;
        let earlier = seen.kind;
        require(
            earlier == kind,
            "arg_index",
            format_args!("argument {index} is {kind} here, but {earlier} in an earlier entry"),
        )?;
        if kind == Kind::Value {
            return require(
                seen.entries == 1 || entry.source_offset != -1,
                "source_offset",
                format_args!("argument {index} has several pieces, so each needs this key"),
            );
        }
        if *arg_type == ArgType::ArgBypointer {
            let had_access_type = seen.has_access_type;
            seen.has_access_type |= entry.access_type.is_some();
            require(
                entry.access_type.is_some() || !had_access_type,
                "access_type",
                format_args!(
                    "an earlier entry for argument {index} has this key, so this one needs it"
                ),
            )?;
            require(entry.addrmode.is_some(), "addrmode", format_args!("{kind} needs this key"))?;
        }
        self.address(entry, kind)
    }

    fn address(&mut self, entry: &PayloadArgument, kind: Kind) -> Rule {
        use ArgAddrMode::{Bindless, Slm, Stateful, Stateless};
        let is_itself = entry.arg_type == ArgType::ArgBypointer;
        match (&entry.addrmode, kind) {
            (Some(mode @ (Stateless | Slm)), Kind::Image | Kind::Sampler) if is_itself => {
                return Err(("addrmode", format!("{kind} cannot be `{mode}`")));
            }
            (Some(_), Kind::Sampler) if is_itself => {
                self.samplers = self.samplers.max(entry.sampler_index.saturating_add(1));
                return Ok(());
            }
            (Some(Bindless), Kind::Pointer) => self.pointers.is_bindless = true,
            (Some(Bindless), Kind::Image) => self.images.is_bindless = true,
            (Some(Stateful), Kind::Pointer) => self.pointers.is_stateful = true,
            (Some(Stateful), Kind::Image) => self.images.is_stateful = true,
            _ => return Ok(()),
        }
        self.is_unmixed()
    }

    fn is_unmixed(&self) -> Rule {
        let mixes = |of: &Addressing| of.is_bindless && (of.is_stateful || self.binds_implicitly);
        require(
            !mixes(&self.pointers) && !mixes(&self.images),
            "addrmode",
            format_args!("a kernel cannot mix bindless and stateful addressing"),
        )
    }
}

/// Values that the spec has, but not the driver, or not in this list.
fn refuse_unsupported(entry: &PayloadArgument) -> Rule {
    use ArgType::*;
    let (key, value) = match (&entry.arg_type, &entry.image_type, &entry.sampler_type) {
        (ids @ (LocalId | PackedLocalIds), ..) => {
            return Err(("arg_type", format!("`{ids}` belongs in `per_thread_payload_arguments`")));
        }
        (it @ (RegionGroupSize | RegionGroupWgCount | RegionGroupBarrierBuffer), ..) => {
            ("arg_type", it.as_str())
        }
        (_, Some(it @ ArgImageType::ImageCube), _) => ("image_type", it.as_str()),
        (.., Some(it @ ArgSamplerType::Sample8x8Minmax)) => ("sampler_type", it.as_str()),
        _ => return Ok(()),
    };
    Err((key, format!("the spec has `{value}`, but Intel's public driver rejects it")))
}

/// What the entry takes its argument for, if it belongs to one.
fn kind(entry: &PayloadArgument) -> Option<Kind> {
    use ArgType::*;
    Some(match &entry.arg_type {
        ArgByvalue => Kind::Value,
        ArgBypointer => match entry.addrspace {
            Some(ArgAddrSpace::Image) => Kind::Image,
            Some(ArgAddrSpace::Sampler) => Kind::Sampler,
            _ => Kind::Pointer,
        },
        BufferAddress | BufferOffset | BufferSize => Kind::Pointer,
        ImageWidth | ImageHeight | ImageDepth | ImageArraySize | ImageNumSamples => Kind::Image,
        ImageNumMipLevels | ImageChannelDataType | ImageChannelOrder => Kind::Image,
        SamplerAddress | SamplerNormalized | SamplerSnapWa => Kind::Sampler,
        Unknown(name) if OLD_IMAGE_ARGUMENTS.contains(&&**name) => Kind::Image,
        Unknown(name) if OLD_SAMPLER_ARGUMENTS.contains(&&**name) => Kind::Sampler,
        _ => return None,
    })
}
