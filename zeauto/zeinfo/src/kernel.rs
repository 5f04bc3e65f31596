//! What the driver makes of a kernel's keys.

use std::collections::{BTreeMap, HashMap};

use crate::Module;
use crate::types::{
    self, ArgInfo, ArgType, MemBufferType, MemBufferUsage, PayloadArgument, PerThreadMemoryBuffer,
    Version,
};

/// From this version on, `execution_env` gives the sizes of spills and private memory.
const STATES_SCRATCH_SIZES: Version = Version { major: 1, minor: 39 };

/// A kernel of a [`Module`], with the figures that the driver reports for it.
///
/// ```no_run
/// let modules = zeinfo::read(&std::fs::read("kernels.bin")?)?;
/// let blur = modules[0].kernel("blur").ok_or("no such kernel")?;
/// println!("SIMD{} spills {} bytes", blur.info.execution_env.simd_size, blur.spill().bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kernel<'a> {
    /// Its keys, as they are written.
    pub info: &'a types::Kernel,
    version: Version,
    declarations: &'a [ArgInfo],
}

/// The memory for spilled registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spill {
    /// Bytes for each hardware thread.
    pub bytes: u64,
    /// Whether private variables share those bytes, so that the kernel may spill less or not at all.
    pub is_upper_bound: bool,
}

/// One of the arguments that a kernel's caller sets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// Its position, from 0.
    pub index: u32,
    /// Its name and type in the source, if the binary records them.
    pub declaration: Option<&'a ArgInfo>,
    /// Its entry in the binding table.
    pub binding_table_index: Option<u32>,
    /// What the driver passes for it. An argument that the code does not use may have nothing.
    pub slots: Vec<Slot<'a>>,
}

/// One thing that the driver passes to a kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot<'a> {
    /// Its keys, as they are written.
    pub info: &'a PayloadArgument,
    /// Where it is in the cross-thread data, unless it takes no room there.
    pub offset: Option<u32>,
    /// How many bytes it takes there.
    pub size: u32,
    /// The argument that it belongs to, unless the driver supplies it unasked.
    pub arg_index: Option<u32>,
    /// For a piece of a struct, where it is in that struct.
    pub source_offset: Option<u32>,
    /// For a sampler, its entry in the sampler table.
    pub sampler_index: Option<u32>,
    /// For the module's own data, its entry in the binding table.
    pub binding_table_index: Option<u32>,
}

impl Module {
    /// The kernels, in the order of the text.
    pub fn kernels(&self) -> impl ExactSizeIterator<Item = Kernel<'_>> {
        let misc = self.info.kernels_misc_info.iter().rev();
        let mut declared: HashMap<_, _> = misc.map(|it| (&it.name, &*it.args_info)).collect();
        self.info.kernels.iter().map(move |info| {
            // Removed, so that kernels of one name cannot multiply the work.
            let declarations = declared.remove(&info.name).unwrap_or_default();
            Kernel { info, version: self.info.version, declarations }
        })
    }

    /// The first kernel called `name`.
    pub fn kernel(&self, name: &str) -> Option<Kernel<'_>> {
        let info = self.info.kernels.iter().find(|kernel| kernel.name == name)?;
        let misc = self.info.kernels_misc_info.iter().find(|kernel| kernel.name == name);
        let declarations = misc.map_or(&[][..], |kernel| &kernel.args_info);
        Some(Kernel { info, version: self.info.version, declarations })
    }
}

impl<'a> Kernel<'a> {
    /// The kernel's symbol.
    pub fn name(&self) -> &'a str {
        &self.info.name
    }

    /// How many registers each hardware thread has, if the text says.
    pub fn grf_count(&self) -> Option<u32> {
        present(self.info.execution_env.grf_count)
    }

    /// Bytes of shared local memory for each work-group, without those of its arguments.
    pub fn slm_size(&self) -> u64 {
        bytes(self.info.execution_env.slm_size)
    }

    /// The memory for spilled registers. Before version 1.39 that is scratch slot 0.
    pub fn spill(&self) -> Spill {
        if self.version >= STATES_SCRATCH_SIZES {
            return Spill {
                bytes: bytes(self.info.execution_env.spill_size),
                is_upper_bound: false,
            };
        }
        self.scratch(0).map_or_else(Spill::default, |buffer| Spill {
            bytes: bytes(buffer.size),
            is_upper_bound: buffer.usage == MemBufferUsage::SingleSpace,
        })
    }

    /// Bytes of private memory for each hardware thread: those in scratch memory, which before
    /// version 1.39 is slot 1, or else those in global memory.
    pub fn private_size(&self) -> u64 {
        let env = &self.info.execution_env;
        let in_scratch = match self.version >= STATES_SCRATCH_SIZES {
            true => env.private_size,
            false => self.scratch(1).map_or(0, |buffer| buffer.size),
        };
        let mut buffers = self.info.per_thread_memory_buffers.iter();
        match buffers.rfind(|buffer| buffer.r#type == MemBufferType::Global) {
            Some(global) if in_scratch <= 0 => thread_bytes(global, env.simd_size),
            _ => bytes(in_scratch),
        }
    }

    /// The size of the data that all the kernel's threads share, which is a multiple of 32 bytes.
    pub fn cross_thread_data_size(&self) -> u64 {
        let placed = self.info.payload_arguments.iter().filter(|slot| slot.offset >= 0);
        let ends = placed.map(|slot| bytes(slot.offset) + bytes(slot.size));
        ends.max().unwrap_or(0).next_multiple_of(32)
    }

    /// All that the driver passes, in the order of the text.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = Slot<'a>> + use<'a> {
        self.info.payload_arguments.iter().map(|info| Slot {
            info,
            offset: present(info.offset).filter(|_| info.size > 0),
            size: present(info.size).unwrap_or(0),
            arg_index: present(info.arg_index),
            source_offset: present(info.source_offset),
            sampler_index: present(info.sampler_index),
            binding_table_index: present(info.bti_value),
        })
    }

    /// The caller's arguments, by position.
    pub fn arguments(&self) -> Vec<Argument<'a>> {
        let mut arguments = BTreeMap::new();
        let new = |&index: &u32| Argument {
            index,
            declaration: None,
            binding_table_index: None,
            slots: Vec::new(),
        };
        for (index, slot) in self.slots().filter_map(|slot| Some((slot.arg_index?, slot))) {
            arguments.entry(index).or_insert_with_key(new).slots.push(slot);
        }
        for declaration in self.declarations {
            if let Some(index) = present(declaration.index) {
                arguments.entry(index).or_insert_with_key(new).declaration = Some(declaration);
            }
        }
        for entry in &self.info.binding_table_indices {
            if let Some(argument) = present(entry.arg_index).and_then(|it| arguments.get_mut(&it)) {
                argument.binding_table_index = present(entry.bti_value);
            }
        }
        arguments.into_values().collect()
    }

    fn scratch(&self, slot: i32) -> Option<&'a PerThreadMemoryBuffer> {
        let mut buffers = self.info.per_thread_memory_buffers.iter();
        buffers.find(|buffer| buffer.r#type == MemBufferType::Scratch && buffer.slot == slot)
    }
}

impl<'a> Argument<'a> {
    /// The slot that holds the value, pointer, image or sampler itself, or its first piece.
    pub fn main_slot(&self) -> Option<&Slot<'a>> {
        let mut slots = self.slots.iter();
        slots.find(|slot| matches!(slot.info.arg_type, ArgType::ArgBypointer | ArgType::ArgByvalue))
    }
}

/// The size of `buffer` for each hardware thread.
pub(crate) fn thread_bytes(buffer: &PerThreadMemoryBuffer, simd_size: i32) -> u64 {
    bytes(buffer.size) * if buffer.is_simt_thread { bytes(simd_size) } else { 1 }
}

/// The format writes -1 for what is absent.
fn present(number: i32) -> Option<u32> {
    number.try_into().ok()
}

fn bytes(size: i32) -> u64 {
    size.try_into().unwrap_or(0)
}
