//! Putting new text in a binary. No other section changes, or even moves within its zebin.

use std::borrow::Cow;
use std::ops::Range;

use object::read::archive::{ArchiveFile, ArchiveKind};

use super::elf::Elf;
use super::{Section, offset_in, search, sections};
use crate::check::{self, Severity};
use crate::read::{self, Documents, Mends, Roots};
use crate::types::Container;
use crate::{Error, ErrorKind, Limits, Result};

/// The driver wants an archive's members on such boundaries, so a zebin grows by multiples of it.
const ALIGNMENT: usize = 8;

/// Returns `binary` with `text` as its `.ze_info`.
///
/// `text` has one document for each zebin in the file, or for each zebin of `device` if that is
/// given. It is stored as it is if every driver reads it, and otherwise as [`to_string`] writes it.
/// Text that the driver would reject is an error, whose position is in `text`.
///
/// ```no_run
/// let binary = std::fs::read("kernels.bin")?;
/// let mut info = zeinfo::read(&binary)?.remove(0).info;
/// info.kernels[0].execution_env.disable_mid_thread_preemption = true;
/// std::fs::write("tuned.bin", zeinfo::replace(&binary, &zeinfo::to_string(&info)?, None)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// [`to_string`]: crate::to_string
pub fn replace(binary: &[u8], text: &str, device: Option<&str>) -> Result<Vec<u8>> {
    replace_within(binary, text, device, Limits::default())
}

/// Like [`replace`], with other limits for `text`.
pub fn replace_within(
    binary: &[u8],
    text: &str,
    device: Option<&str>,
    mut limits: Limits,
) -> Result<Vec<u8>> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    let Documents { values: documents, mended, .. } =
        read::documents::<Container>(text, Roots::Modules, &mut limits)?;
    let mends = Mends::of(text, &mended, documents.len())?;
    let sections = sections(binary)?;
    let targets = targets(&sections, device, documents.len())?;
    let zebins: Vec<_> = targets.iter().map(|&(_, zebin)| Some(zebin)).collect();
    let survey = check::survey(text, &documents, &zebins)?;
    first_error(survey.of_data)?;
    let is_ready = documents.len() == 1 && survey.of_layout.is_empty();
    let mut out = binary.to_vec();
    // Last first, so that growth moves none of those that are left.
    for (((section, zebin), document), mends) in
        targets.into_iter().zip(&documents).zip(&mends).rev()
    {
        let text = if is_ready { Cow::from(text) } else { rewritten(document, mends)?.into() };
        put(&mut out, offset_in(binary, zebin.bytes), section, zebin, text.as_bytes())
            .map_err(|error| error.on(&section.device))?;
    }
    Ok(out)
}

fn targets<'s, 'a>(
    sections: &'s [Section<'a>],
    device: Option<&str>,
    documents: usize,
) -> Result<Vec<(&'s Section<'a>, &'s Elf<'a>)>> {
    let names: Vec<_> = sections.iter().filter_map(|section| section.device.as_deref()).collect();
    let choice = match &*names {
        [] => "it names no devices".to_owned(),
        names => format!("choose a device (`--device`) from {}", names.join(", ")),
    };
    let mut targets = Vec::new();
    for section in sections {
        let zebin =
            section.zebin.as_ref().ok_or_else(|| unwritable("this is text, not a binary"))?;
        if device.is_none() || section.device.as_deref() == device {
            targets.push((section, zebin));
        }
    }
    match (targets.len(), device) {
        (count, _) if count == documents => Ok(targets),
        (0, Some(device)) => Err(unwritable(format!("the binary has no `{device}`; {choice}"))),
        (count, None) if documents == 1 => {
            Err(unwritable(format!("there is one document for {count} zebins; {choice}")))
        }
        (count, _) => Err(unwritable(format!(
            "each zebin needs one document, and there are {documents} for {count}"
        ))),
    }
}

/// The compiler's text for `document`, unless even that is no use to the driver.
fn rewritten(document: &Container, mends: &Mends) -> Result<String> {
    let text = match mends.is_empty() {
        true => crate::to_string(document)?,
        false => crate::to_string(&mends.undone_in(document)?)?,
    };
    // Older drivers take a missing list, but not `[]`.
    let text = text.replace("\nkernels:         []\n", "\n");
    let survey = check::survey(&text, std::slice::from_ref(document), &[None])?;
    first_error(survey.of_layout).map_err(Error::without_position)?;
    Ok(text)
}

fn first_error(findings: Vec<check::Finding>) -> Result<()> {
    let error = findings.into_iter().find(|finding| finding.severity == Severity::Error);
    error.map_or(Ok(()), |finding| Err(finding.error))
}

/// Gives `text` to the zebin that is at `start` in `file`.
fn put(
    file: &mut Vec<u8>,
    start: usize,
    section: &Section<'_>,
    zebin: &Elf<'_>,
    text: &[u8],
) -> Result<()> {
    let edited = with_text(zebin, text)?;
    let growth = edited.len() - zebin.bytes.len();
    if growth > 0 && section.embedded_at.is_some() {
        return Err(unwritable(
            "the new text is longer than the old, and a zebin cannot grow inside a program; \
             change the zebin and link again",
        ));
    }
    if growth > 0 && start > 0 {
        grow_member(file, start, growth)?;
    }
    file.splice(start..start + zebin.bytes.len(), edited);
    Ok(())
}

/// The zebin with `text` where the old text was if it fits, and otherwise after the last section.
fn with_text(zebin: &Elf<'_>, text: &[u8]) -> Result<Vec<u8>> {
    const LITTLE_ENDIAN: (usize, u8) = (5, 1);
    // The width of an offset, and where to find `e_shoff` and `sh_offset`.
    let (width, table_field, offset_field) =
        if zebin.is_64_bit { (8, 40, 24) } else { (4, 32, 16) };
    let index = zebin.ze_info().ok_or_else(|| unwritable("the zebin has no .ze_info"))?;
    let old = zebin.sections[index].range.clone();
    let others = zebin.sections.iter().enumerate().filter(|&(other, _)| other != index);
    let others = || others.clone().map(|(_, section)| section.range.clone());
    let header = 0..table_field + width;
    let overlaps = |other: Range<usize>| other.start.max(old.start) < other.end.min(old.end);
    if others().chain([header, zebin.table.clone()]).any(overlaps)
        || zebin.bytes[LITTLE_ENDIAN.0] != LITTLE_ENDIAN.1
    {
        return Err(unwritable("this ELF file is not laid out as a zebin is"));
    }
    let mut out = zebin.bytes.to_vec();
    out[old.clone()].fill(0);
    let (mut start, mut table) = (old.start, zebin.table.start);
    if text.len() <= old.len() {
        out[start..][..text.len()].copy_from_slice(text);
    } else {
        // The table goes last, since some readers take its end for the end of the zebin.
        if zebin.table.end == out.len() {
            let is_last = others().all(|other| other.end <= old.start);
            let are_apart = others().all(|other| other.end <= table);
            out.truncate(if is_last {
                old.start
            } else if are_apart {
                table
            } else {
                out.len()
            });
        }
        start = out.len();
        out.extend(text);
        let growth = (out.len() + zebin.table.len()).saturating_sub(zebin.bytes.len());
        table = zebin.bytes.len() + growth.next_multiple_of(ALIGNMENT) - zebin.table.len();
        out.resize(table, 0);
        out.extend(&zebin.bytes[zebin.table.clone()]);
    }
    let entry = table + index * (zebin.table.len() / zebin.sections.len()) + offset_field;
    for (field, value) in [(table_field, table), (entry, start), (entry + width, text.len())] {
        out[field..][..width].copy_from_slice(&(value as u64).to_le_bytes()[..width]);
    }
    Ok(out)
}

/// Records in an archive's headers that the member whose data is at `start` is to grow.
fn grow_member(archive: &mut [u8], start: usize, growth: usize) -> Result<()> {
    const FIRST_MEMBER_DATA: usize = 68;
    let unknown = || unwritable("only archives in the form of ocloc or GNU ar can grow");
    let has_symbols = archive[object::archive::MAGIC.len()..].starts_with(b"/ ");
    let parsed = ArchiveFile::parse(&*archive).map_err(|_| unknown())?;
    let members = search::members(archive)?;
    let member = members.iter().find(|member| member.file_range().0 == start as u64);
    let member =
        member.filter(|_| matches!(parsed.kind(), ArchiveKind::Gnu | ArchiveKind::Unknown));
    let (header, size) =
        member.and_then(|it| Some((it.header()?, it.size()))).ok_or_else(unknown)?;
    let (field, size) = (offset_in(archive, &header.size), size + growth as u64);
    let digits = format!("{size:<10}");
    archive[field..][..digits.len()].copy_from_slice(digits.as_bytes());
    if has_symbols {
        let (count, offsets) = archive[FIRST_MEMBER_DATA..start]
            .as_chunks_mut()
            .0
            .split_first_mut()
            .ok_or_else(unknown)?;
        for offset in offsets.iter_mut().take(u32::from_be_bytes(*count) as usize) {
            let old = u32::from_be_bytes(*offset) as usize;
            if old > start {
                *offset = ((old + growth) as u32).to_be_bytes();
            }
        }
    }
    Ok(())
}

fn unwritable(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unwritable, message)
}
