//! A kernel's arguments in words, and their layout for `show --args`.

use std::collections::HashMap;

use serde::Serialize;
use zeinfo::types::{ArgAddrMode, ArgAddrSpace, ArgInfo, ArgType};
use zeinfo::{Argument, Kernel};

use crate::table::Align::{Left, Right};
use crate::table::{self, optional};

/// The caller's arguments: as the source declares them if the binary says, or else as they are passed.
pub(crate) fn signature(arguments: &[Argument<'_>]) -> String {
    let words =
        arguments.iter().filter_map(|it| it.declaration.map(declaration).or_else(|| passed(it)));
    words.collect::<Vec<_>>().join(", ")
}

fn declaration(argument: &ArgInfo) -> String {
    format!("{} {}", declared_type(argument), argument.name).trim().to_owned()
}

pub(crate) fn declared_type(argument: &ArgInfo) -> String {
    let ArgInfo { address_qualifier, type_name, .. } = argument;
    let ty = type_name.rsplit_once(';').map_or(&**type_name, |(ty, _size)| ty);
    let space = if ty.ends_with('*') { address_qualifier.trim_start_matches('_') } else { "" };
    format!("{space} {ty}").trim().to_owned()
}

/// What the payload says of an argument's type.
pub(crate) fn passed(argument: &Argument<'_>) -> Option<String> {
    let slot = argument.main_slot()?;
    Some(match (&slot.info.image_type, &slot.info.addrspace) {
        (Some(image), _) => image.to_string(),
        (None, Some(kind @ (ArgAddrSpace::Image | ArgAddrSpace::Sampler))) => kind.to_string(),
        (None, Some(space)) => format!("{space}*"),
        (None, None) if slot.info.arg_type == ArgType::ArgBypointer => "pointer".to_owned(),
        (None, None) if slot.source_offset.is_some() => "struct".to_owned(),
        (None, None) => format!("{} bytes", slot.size),
    })
}

/// One thing that the driver passes.
#[derive(Serialize)]
pub(crate) struct Entry<'a> {
    offset: Option<u32>,
    size: u32,
    arg_type: &'a ArgType,
    arg_index: Option<u32>,
    declaration: Option<String>,
    addrmode: Option<&'a ArgAddrMode>,
    addrspace: Option<&'a ArgAddrSpace>,
    binding_table_index: Option<u32>,
    sampler_index: Option<u32>,
    source_offset: Option<u32>,
}

/// By offset, and then those that take no room.
pub(crate) fn layout<'a>(kernel: &Kernel<'a>) -> Vec<Entry<'a>> {
    let arguments: HashMap<_, _> =
        kernel.arguments().into_iter().map(|it| (it.index, it)).collect();
    let entries = kernel.slots().map(|slot| {
        let argument = slot.arg_index.and_then(|index| arguments.get(&index));
        let bound = argument.filter(|_| slot.info.addrmode == Some(ArgAddrMode::Stateful));
        Entry {
            offset: slot.offset,
            size: slot.size,
            arg_type: &slot.info.arg_type,
            arg_index: slot.arg_index,
            declaration: argument.and_then(|it| it.declaration).map(declaration),
            addrmode: slot.info.addrmode.as_ref(),
            addrspace: slot.info.addrspace.as_ref(),
            binding_table_index: slot
                .binding_table_index
                .or(bound.and_then(|it| it.binding_table_index)),
            sampler_index: slot.sampler_index,
            source_offset: slot.source_offset,
        }
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|entry| (entry.offset.is_none(), entry.offset, entry.arg_index));
    entries
}

pub(crate) fn layout_lines(kernel: &Kernel<'_>) -> Vec<String> {
    let row = |entry: Entry<'_>| {
        let facts = [
            entry.addrmode.map(ToString::to_string),
            entry.addrspace.map(ToString::to_string),
            entry.binding_table_index.map(|index| format!("binding {index}")),
            entry.sampler_index.map(|index| format!("sampler {index}")),
            entry.source_offset.map(|offset| format!("from byte {offset}")),
        ];
        [
            optional(entry.offset),
            entry.size.to_string(),
            entry.arg_type.to_string(),
            optional(entry.arg_index),
            entry.declaration.unwrap_or_default(),
            Vec::from_iter(facts.into_iter().flatten()).join(", "),
        ]
    };
    let columns = [
        ("OFFSET", Right),
        ("SIZE", Right),
        ("TYPE", Left),
        ("ARG", Right),
        ("DECLARED", Left),
        ("PASSED", Left),
    ];
    table::lines(columns, layout(kernel).into_iter().map(row))
}
