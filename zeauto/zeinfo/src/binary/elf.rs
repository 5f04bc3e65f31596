//! As much of an ELF file as we need, whichever its class.

use std::ops::Range;

use object::Endianness;
use object::elf::{FileHeader32, FileHeader64};
use object::read::elf::{FileHeader, SectionHeader};

use super::unreadable;
use crate::Result;

pub(crate) const ZE_INFO: u32 = 0xff00_0011;
pub(crate) const COMPATIBILITY_NOTES: &[u8] = b".note.intelgt.compat";
pub(super) const INTEL_GRAPHICS: u16 = 205;

/// The `IntelGT` notes that we read.
const PRODUCT_FAMILY: u32 = 1;
const VERSION: u32 = 4;
const PRODUCT_CONFIG: u32 = 6;
const MOST_NOTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Elf<'a> {
    /// From the header to the end of the last section or of their table.
    pub(crate) bytes: &'a [u8],
    pub(crate) kind: u16,
    pub(super) machine: u16,
    pub(super) is_64_bit: bool,
    pub(super) table: Range<usize>,
    pub(crate) sections: Vec<ElfSection<'a>>,
    notes: Vec<(u32, &'a [u8])>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ElfSection<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) kind: u32,
    pub(crate) range: Range<usize>,
}

impl<'a> Elf<'a> {
    /// Reads the ELF file at the start of `bytes`. Headers and names can overlap, so their lengths
    /// are taken out of `budget`.
    pub(super) fn parse(bytes: &'a [u8], budget: &mut usize) -> Result<Self> {
        match FileHeader32::<Endianness>::parse(bytes) {
            Ok(header) => Self::with_header(header, bytes, budget),
            Err(_) => FileHeader64::<Endianness>::parse(bytes)
                .map_err(Into::into)
                .and_then(|header| Self::with_header(header, bytes, budget)),
        }
        .map_err(|cause| unreadable(format!("this ELF file is cut off or damaged: {cause}")))
    }

    fn with_header<H: FileHeader>(
        header: &H,
        bytes: &'a [u8],
        budget: &mut usize,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let mut spend = |length: usize| {
            let left = budget.checked_sub(length);
            *budget = left.unwrap_or(0);
            left.map(drop).ok_or("its headers overlap")
        };
        let within = |(offset, size): (u64, u64)| {
            let end = offset.checked_add(size).filter(|&end| end <= bytes.len() as u64);
            end.map(|end| offset as usize..end as usize).ok_or("a section lies past its end")
        };
        let endian = header.endian()?;
        let headers = header.section_headers(endian, bytes)?;
        spend(size_of_val(headers))?;
        let table = within((header.e_shoff(endian).into(), size_of_val(headers) as u64))?;
        let names = match headers {
            [] => &[],
            _ => (headers.get(header.section_strings_index(endian, bytes)?.0))
                .ok_or("it has no section names")?
                .data(endian, bytes)?,
        };
        let (mut sections, mut notes) = (Vec::new(), Vec::new());
        for section in headers {
            let onward = names.get(section.sh_name(endian) as usize..).unwrap_or_default();
            let name = &onward[..memchr::memchr(0, onward).unwrap_or(onward.len())];
            spend(name.len())?;
            let range =
                section.file_range(endian).filter(|range| range.1 > 0).map_or(Ok(0..0), within)?;
            sections.push(ElfSection { name, kind: section.sh_type(endian).0, range });
            if name == COMPATIBILITY_NOTES {
                let all = section.notes(endian, bytes).ok().flatten().into_iter().flatten();
                let sound = all.map_while(Result::ok).take(MOST_NOTES);
                notes = sound.map(|note| (note.n_type(endian).0, note.desc())).collect();
            }
        }
        let ends = sections.iter().map(|section| section.range.end);
        Ok(Self {
            bytes: &bytes[..ends.fold(table.end.max(size_of::<H>()), usize::max)],
            kind: header.e_type(endian).0,
            machine: header.e_machine(endian).0,
            is_64_bit: header.is_class_64(),
            table,
            sections,
            notes,
        })
    }

    /// The index of `.ze_info`. The driver goes by its type, and tools such as objcopy by its name.
    pub(crate) fn ze_info(&self) -> Option<usize> {
        let by_type = self.sections.iter().position(|section| section.kind == ZE_INFO);
        by_type.or_else(|| self.sections.iter().position(|section| section.name == b".ze_info"))
    }

    pub(super) fn data(&self, section: &ElfSection<'_>) -> &'a [u8] {
        &self.bytes[section.range.clone()]
    }

    /// The device's architecture, release and revision. Older compilers do not record them.
    pub(super) fn ip_version(&self) -> Option<[u32; 3]> {
        let config = self.number(PRODUCT_CONFIG)?;
        Some([config >> 22, config >> 14 & 0xff, config & 0x3f])
    }

    /// The width of the device's registers in bytes, if the notes tell.
    pub(crate) fn register_bytes(&self) -> Option<i32> {
        const PONTE_VECCHIO: u32 = 1271;
        match (self.ip_version(), self.number(PRODUCT_FAMILY)) {
            (Some([12, 60..70, _] | [(20..), ..]), _) | (None, Some(PONTE_VECCHIO)) => Some(64),
            (Some(_), _) | (None, Some(..PONTE_VECCHIO)) => Some(32),
            _ => None,
        }
    }

    /// The zeInfo version that the notes give.
    pub(crate) fn noted_version(&self) -> Option<&'a str> {
        str::from_utf8(self.note(VERSION)?).ok()?.strip_suffix('\0')
    }

    fn number(&self, kind: u32) -> Option<u32> {
        Some(u32::from_le_bytes(self.note(kind)?.try_into().ok()?)).filter(|&number| number != 0)
    }

    fn note(&self, kind: u32) -> Option<&'a [u8]> {
        self.notes.iter().find(|note| note.0 == kind).map(|note| note.1)
    }
}
