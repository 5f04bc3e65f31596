//! Finding the zebins in a binary file, or the reason why it has none.

use memchr::memmem;
use object::archive::MAGIC as ARCHIVE;
use object::elf::ELFMAG as ELF;
use object::read::archive::{ArchiveFile, ArchiveMember};

use super::elf::{Elf, INTEL_GRAPHICS};
use super::{Section, offset_in, text, unreadable};
use crate::{Error, ErrorKind, Result};

/// Finding the end of a member's name costs a search, and many members can share one.
const LONGEST_NAME: usize = 4096;

/// The format before zebin: how it starts, and the type of the section that ocloc wraps it in.
const PATCH_TOKENS: &[u8] = b"CTNI";
const PATCH_TOKENS_SECTION: u32 = 0xff00_0005;

/// What `--offload-compress` makes: a zstd frame, or a compressed bundle.
const COMPRESSED_IMAGES: [&[u8]; 2] = [b"\x28\xb5\x2f\xfd", b"CCOB"];
/// gzip and xz.
const COMPRESSED_FILES: [&[u8]; 2] = [b"\x1f\x8b\x08", b"\xfd7zXZ"];
/// Part of the name of a section that holds images compiled for an Intel GPU.
const GPU_TARGETS: [&[u8]; 2] = [b"spir64_gen", b"intel_gpu"];

pub(super) fn has_binary_magic(file: &[u8]) -> bool {
    file.starts_with(&ARCHIVE) || file.starts_with(&ELF)
}

pub(super) fn zebins(file: &[u8]) -> Result<Vec<Section<'_>>> {
    let budget = file.len().saturating_mul(8);
    let mut search = Search { file, budget, found: Vec::new(), has_patch_tokens: false };
    if file.starts_with(&ARCHIVE) {
        for member in members(file)? {
            let name = Some(String::from_utf8_lossy(member.name()).into_owned());
            let data = member.data(file).map_err(damaged_archive)?;
            search.object(data, name.clone()).map_err(|error| error.on(&name))?;
        }
    } else {
        search.object(file, None)?;
    }
    if search.found.is_empty() { Err(search.why_none()) } else { Ok(search.found) }
}

pub(super) fn members(archive: &[u8]) -> Result<Vec<ArchiveMember<'_>>> {
    let members = ArchiveFile::parse(archive).map_err(damaged_archive)?.members();
    let checked = members.map(|member| match member.map_err(damaged_archive)? {
        member if member.name().len() > LONGEST_NAME => Err(damaged_archive("a name never ends")),
        member => Ok(member),
    });
    checked.collect()
}

fn damaged_archive(cause: impl std::fmt::Display) -> Error {
    unreadable(format!("this archive is cut off or damaged: {cause}"))
}

struct Search<'a> {
    file: &'a [u8],
    /// See [`Elf::parse`].
    budget: usize,
    found: Vec<Section<'a>>,
    has_patch_tokens: bool,
}

impl<'a> Search<'a> {
    /// Takes a file or an archive's member, which is a zebin or may embed some.
    fn object(&mut self, bytes: &'a [u8], name: Option<String>) -> Result<()> {
        self.has_patch_tokens |= bytes.starts_with(PATCH_TOKENS);
        if !bytes.starts_with(&ELF) {
            return self.embedded(bytes);
        }
        let elf = self.elf(bytes)?;
        if is_zebin(&elf) {
            return self.add(elf, name, None);
        }
        self.embedded(&bytes[ELF.len()..])?;
        // Showing the other images alone would pass for the whole program.
        let is_for_gpu = |name| GPU_TARGETS.iter().any(|part| memmem::find(name, part).is_some());
        for section in elf.sections.iter().filter(|section| is_for_gpu(section.name)) {
            let images = elf.data(section);
            self.budget = (self.budget.checked_sub(images.len()))
                .ok_or_else(|| unreadable("this ELF file is damaged: its sections overlap"))?;
            let mut starts = COMPRESSED_IMAGES.iter().flat_map(|it| memmem::find_iter(images, it));
            if starts.any(|start| !self.is_in_zebin(offset_in(self.file, images) + start)) {
                return Err(compressed_image("this binary has a compressed GPU image"));
            }
        }
        Ok(())
    }

    fn is_in_zebin(&self, offset: usize) -> bool {
        let range = |section: &Section<'_>| {
            let bytes = section.zebin.as_ref().map_or(self.file, |zebin| zebin.bytes);
            offset_in(self.file, bytes)..offset_in(self.file, bytes) + bytes.len()
        };
        let next = self.found.partition_point(|section| range(section).end <= offset);
        self.found.get(next).is_some_and(|section| range(section).contains(&offset))
    }

    /// Takes the zebins anywhere in `bytes`. Programs keep them as plain data, in any section.
    fn embedded(&mut self, bytes: &'a [u8]) -> Result<()> {
        let mut done = 0;
        for start in memmem::find_iter(bytes, &ELF) {
            let (before, onward) = bytes.split_at(start);
            if start < done {
                continue;
            }
            match self.elf(onward) {
                Ok(elf) if is_zebin(&elf) => {
                    done = start + elf.bytes.len();
                    self.add(elf, member_name(before), Some(offset_in(self.file, onward)))?;
                }
                Err(error) if self.budget == 0 || claims_to_be_zebin(onward) => {
                    let offset = offset_in(self.file, onward);
                    return Err(error.and(format_args!(" (the one embedded at {offset:#x})")));
                }
                // Other code, or four bytes that only look like ELF's.
                _ => {}
            }
        }
        Ok(())
    }

    fn elf(&mut self, bytes: &'a [u8]) -> Result<Elf<'a>> {
        let elf = Elf::parse(bytes, &mut self.budget)?;
        self.has_patch_tokens |= elf.sections.iter().any(|part| part.kind == PATCH_TOKENS_SECTION);
        Ok(elf)
    }

    fn add(&mut self, elf: Elf<'a>, name: Option<String>, at: Option<usize>) -> Result<()> {
        let Some(index) = elf.ze_info() else { return Ok(()) };
        let device =
            name.or_else(|| Some(elf.ip_version()?.map(|number| number.to_string()).join(".")));
        let text = text(elf.data(&elf.sections[index]))
            .ok_or_else(|| unreadable("the .ze_info section is not UTF-8 text").on(&device))?;
        if !text.trim_start().is_empty() {
            self.found.push(Section { device, embedded_at: at, text, zebin: Some(elf) });
        }
        Ok(())
    }

    fn why_none(&self) -> Error {
        let Self { file, has_patch_tokens, .. } = *self;
        let no_section = Error::new(ErrorKind::NoSection, "this binary has no .ze_info section");
        if has_patch_tokens {
            no_section.and(": it is in the old format, so give ocloc `--format zebin`")
        } else if starts_with_any(file, &[COMPRESSED_FILES, COMPRESSED_IMAGES].concat()) {
            unreadable("this file is compressed, so unpack it first")
        } else if COMPRESSED_IMAGES.iter().any(|magic| memmem::find(file, magic).is_some()) {
            compressed_image("this binary holds no zebin, unless in its compressed data")
        } else if has_binary_magic(file) {
            no_section
        } else {
            unreadable("this is not a zebin, an archive of zebins or UTF-8 text")
        }
    }
}

fn is_zebin(elf: &Elf<'_>) -> bool {
    elf.machine == INTEL_GRAPHICS || elf.ze_info().is_some()
}

fn claims_to_be_zebin(header: &[u8]) -> bool {
    const MACHINE_AND_VERSION: std::ops::Range<usize> = 18..24;
    header.get(MACHINE_AND_VERSION) == Some(&[INTEL_GRAPHICS as u8, 0, 1, 0, 0, 0])
}

/// The name in the header at the end of `before`, if what follows is in an embedded archive.
fn member_name(before: &[u8]) -> Option<String> {
    let (header, _) =
        object::pod::from_bytes::<object::archive::Header>(before.last_chunk::<60>()?).ok()?;
    let name = str::from_utf8(&header.name).ok()?.trim_end().strip_suffix('/')?;
    (header.terminator == object::archive::TERMINATOR).then(|| name.to_owned())
}

fn starts_with_any(bytes: &[u8], magics: &[&[u8]]) -> bool {
    magics.iter().any(|magic| bytes.starts_with(magic))
}

fn compressed_image(fact: &str) -> Error {
    unreadable(format!("{fact}; build it without `--offload-compress`"))
}
