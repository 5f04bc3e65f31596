//! Finding the text of `.ze_info` in a file.

use object::elf::{FileHeader32, FileHeader64};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader};
use object::{Endianness, archive, elf};

use crate::{Error, ErrorKind, Result};

/// Far more than there are devices. Each member's name may cost a search of the whole file.
const MOST_MEMBERS: usize = 1024;
const LONGEST_DEVICE: usize = 100;

/// The `IntelGT` note that holds a device's architecture, release and revision.
const PRODUCT_CONFIG: u32 = 6;

/// The text of one `.ze_info`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section<'a> {
    /// The name of the archive member, or else the IP version in the zebin's notes, such as
    /// `20.1.0`. Older compilers write no such note.
    pub device: Option<String>,
    /// The YAML, without any NUL bytes at its end.
    pub text: &'a str,
}

/// The section of a zebin, those of a multi-device archive, or the whole of a text file.
/// There is at least one.
pub fn sections(file: &[u8]) -> Result<Vec<Section<'_>>> {
    let found = if file.starts_with(&archive::MAGIC) {
        archive_sections(file)?
    } else if file.starts_with(&elf::ELFMAG) {
        Vec::from_iter(elf_section(file)?)
    } else {
        let other = || unreadable("this is not a zebin, an archive of zebins or UTF-8 text");
        vec![Section { device: None, text: text(file).ok_or_else(other)? }]
    };
    if found.is_empty() {
        return Err(Error::new(ErrorKind::NoSection, "this binary has no .ze_info section"));
    }
    Ok(found)
}

fn archive_sections(file: &[u8]) -> Result<Vec<Section<'_>>> {
    let damaged = |cause| unreadable(format!("this archive is cut off or damaged: {cause}"));
    let mut found = Vec::new();
    for (index, member) in ArchiveFile::parse(file).map_err(damaged)?.members().enumerate() {
        if index == MOST_MEMBERS {
            let message = format!("this archive has more than {MOST_MEMBERS} members");
            return Err(Error::new(ErrorKind::Refused, message));
        }
        let member = member.map_err(damaged)?;
        let data = member.data(file).map_err(damaged)?;
        // The rest are padding and intermediate code.
        if data.starts_with(&elf::ELFMAG) {
            let name = member.name().get(..LONGEST_DEVICE).unwrap_or(member.name());
            let device = Some(String::from_utf8_lossy(name).into_owned());
            let section = elf_section(data).map_err(|error| error.on(&device))?;
            found.extend(section.map(|section| Section { device, ..section }));
        }
    }
    Ok(found)
}

fn elf_section(file: &[u8]) -> Result<Option<Section<'_>>> {
    let found = match FileHeader32::<Endianness>::parse(file) {
        Ok(header) => find(header, file),
        Err(_) => FileHeader64::<Endianness>::parse(file).and_then(|header| find(header, file)),
    };
    let (data, device) = found
        .map_err(|cause| unreadable(format!("this ELF file is cut off or damaged: {cause}")))?;
    let section = |data| {
        let text =
            text(data).ok_or_else(|| unreadable("the .ze_info section is not UTF-8 text"))?;
        Ok(Section { device, text })
    };
    data.map(section).transpose()
}

/// The bytes of `.ze_info`, and the device.
fn find<'a, H: FileHeader>(
    header: &H,
    file: &'a [u8],
) -> object::Result<(Option<&'a [u8]>, Option<String>)> {
    let endian = header.endian()?;
    let sections = header.section_headers(endian, file)?;
    if sections.is_empty() {
        return Ok((None, None));
    }
    let names =
        header.sections(endian, file)?.section(header.section_strings_index(endian, file)?)?;
    let names = names.data(endian, file)?;
    // Comparing in place never searches for the end of a name, which a file need not have.
    let named = |name: &[u8]| {
        sections.iter().find(|section| {
            names.get(section.sh_name(endian) as usize..).is_some_and(|at| at.starts_with(name))
        })
    };
    let data = named(b".ze_info\0").map(|section| section.data(endian, file)).transpose()?;
    let device = named(b".note.intelgt.compat\0").and_then(|section| {
        let mut notes = section.notes(endian, file).ok()??.map_while(|note| note.ok());
        let note = notes.find(|note| note.n_type(endian).0 == PRODUCT_CONFIG)?;
        let config = u32::from_le_bytes(note.desc().try_into().ok()?);
        (config != 0).then(|| format!("{}.{}.{}", config >> 22, config >> 14 & 0xff, config & 0x3f))
    });
    Ok((data, device))
}

fn text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes)
        .ok()
        .map(|text| text.trim_end_matches('\0'))
        .filter(|text| !text.contains('\0'))
}

fn unreadable(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreadable, message)
}
