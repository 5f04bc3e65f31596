//! The driver's rules for the ELF file around the text.

use std::collections::{HashMap, HashSet};

use object::elf::{
    ET_REL, SHT_NOBITS, SHT_NOTE, SHT_NULL, SHT_PROGBITS, SHT_REL, SHT_RELA, SHT_STRTAB,
    SHT_SYMTAB, SectionType,
};

use super::Findings;
use crate::binary::{COMPATIBILITY_NOTES, Elf, ZE_INFO};
use crate::types::{VERSION, Version};

const EXECUTABLE: u16 = 0xff12;

const SPIRV: SectionType = SectionType(0xff00_0009);
const GTPIN_INFO: SectionType = SectionType(0xff00_0012);
const VISA_ASSEMBLY: SectionType = SectionType(0xff00_0013);
const MISC: SectionType = SectionType(0xff00_0014);
const PISA: SectionType = SectionType(0xff00_0015);

/// The kernel whose code is all of a module's functions. Its section may be a bare `.text`.
const FUNCTIONS: &[u8] = b"Intel_Symbol_Table_Void_Program";

/// What the rules for a kernel need from its zebin.
pub(super) struct Code<'a> {
    zebin: &'a Elf<'a>,
    kernels: HashSet<&'a [u8]>,
    pub(super) register_bytes: Option<i32>,
}

impl<'a> Code<'a> {
    pub(super) fn of(zebin: &'a Elf<'a>) -> Self {
        let filled =
            zebin.sections.iter().filter(|it| it.kind == SHT_PROGBITS.0 && !it.range.is_empty());
        let kernels = filled.filter_map(|section| match section.name {
            b".text" => Some(FUNCTIONS),
            name => name.strip_prefix(b".text."),
        });
        Self { zebin, kernels: kernels.collect(), register_bytes: zebin.register_bytes() }
    }

    pub(super) fn is_of(&self, zebin: &Elf<'_>) -> bool {
        std::ptr::eq(self.zebin.bytes, zebin.bytes)
    }

    pub(super) fn has(&self, kernel: &str) -> bool {
        self.kernels.contains(kernel.as_bytes())
    }
}

pub(super) fn check(zebin: &Elf<'_>, text: &str, documents: usize, found: &mut Findings) {
    if ![ET_REL.0, EXECUTABLE].contains(&zebin.kind) {
        found.reject("", format_args!("the driver loads no ELF file of type {:#x}", zebin.kind));
    }
    let mut counts = HashMap::new();
    for section in &zebin.sections {
        let name = String::from_utf8_lossy(section.name);
        match role(SectionType(section.kind), section.name) {
            Role::Any => {}
            Role::Single(role) => {
                let count = counts.entry(role).or_insert(0);
                *count += 1;
                if *count == 2 {
                    found.reject(
                        "",
                        format_args!("the driver takes only one section like `{name}`"),
                    );
                }
            }
            Role::Unknown => found.reject(
                "",
                format_args!("the driver knows no section `{name}` of type {:#x}", section.kind),
            ),
        }
    }
    if let Some(noted) = zebin.noted_version()
        && !noted.parse().is_ok_and(|version: Version| version.major == VERSION.major)
    {
        found.reject("", format_args!("the notes give version {noted}, which is not supported"));
    }
    if text.starts_with('\u{feff}') {
        found.reject("", "the driver does not read the byte-order mark that starts the section");
    }
    if text.trim_start().trim_start_matches("---").trim_start().starts_with(['{', '[']) {
        found.reject("", "the driver reads no JSON");
    }
    if documents > 1 {
        found.reject("", format_args!("the section must hold one document, not {documents}"));
    }
}

enum Role<'a> {
    Any,
    /// A zebin may have only one section of this type and name. Some names do not matter.
    Single((u32, &'a [u8])),
    Unknown,
}

fn role(kind: SectionType, name: &[u8]) -> Role<'_> {
    match (kind, name) {
        (SectionType(ZE_INFO) | SHT_SYMTAB | SPIRV | PISA, _) => Role::Single((kind.0, b"")),
        (SHT_PROGBITS, b".data.global_const") => Role::Single((kind.0, b".data.const")),
        (SHT_PROGBITS, b".data.const" | b".data.const.string" | b".data.global")
        | (SHT_NOBITS, b".bss.const" | b".bss.global")
        | (SHT_NOTE, COMPATIBILITY_NOTES)
        | (MISC, b".misc.specConstantsIds" | b".misc.specConstantsValues") => {
            Role::Single((kind.0, name))
        }
        (SHT_PROGBITS, b".text") => Role::Any,
        (SHT_PROGBITS, _) if name.starts_with(b".text.") || name.starts_with(b".debug_") => {
            Role::Any
        }
        (SHT_NULL | SHT_STRTAB | SHT_REL | SHT_RELA | SHT_NOTE | SHT_NOBITS, _) => Role::Any,
        (GTPIN_INFO | VISA_ASSEMBLY | MISC, _) => Role::Any,
        _ => Role::Unknown,
    }
}
