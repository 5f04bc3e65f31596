//! Tests of the library and the command.

mod binaries;
mod checking;
mod command;
mod kernels;
mod oracle;
mod reading;
mod replacing;
mod round_trip;
mod writing;

/// `../fixtures/kernels.cl`, compiled for two devices.
static ARCHIVE: &[u8] = include_bytes!("../fixtures/kernels.ar");

const SMALL: &str = "\
---
version:         '1.20'
kernels:
  - name:            on
    execution_env:
      grf_count:       128
      has_dpas:        true
      required_work_group_size: [ 8, 4, 2 ]
      simd_size:       16
    payload_arguments:
      - arg_type:        arg_bypointer
        offset:          0
        size:            8
        arg_index:       0
        addrmode:        stateless
        addrspace:       global
...
";

/// The zebin of the archive's first device.
fn zebin() -> &'static [u8] {
    let archive = object::read::archive::ArchiveFile::parse(ARCHIVE).unwrap();
    archive.members().nth(1).unwrap().unwrap().data(ARCHIVE).unwrap()
}

/// The text of [`zebin`].
fn zebin_text() -> &'static str {
    zeinfo::sections(zebin()).unwrap()[0].text
}

/// [`SMALL`] with `lines` at the end of its kernel.
fn with(lines: &str) -> String {
    SMALL.replace("...", &format!("{lines}\n..."))
}

/// [`SMALL`] with a buffer for each list of keys, such as `type: slm, size: 8`.
fn with_buffers(buffers: &[&str]) -> String {
    let items =
        buffers.iter().map(|keys| format!("\n      - {}", keys.replace(", ", "\n        ")));
    with(&format!("    per_thread_memory_buffers:{}", items.collect::<String>()))
}

/// An archive of `members`, each after its name.
fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = b"!<arch>\n".to_vec();
    for (name, data) in members {
        bytes.extend(format!("{:<48}{:<10}`\n", format!("{name}/"), data.len()).bytes());
        bytes.extend(*data);
        bytes.resize(bytes.len().next_multiple_of(2), b'\n');
    }
    bytes
}

/// [`zebin`], with a type for `.ze_info` that is not its own.
fn with_section_type(kind: u32) -> Vec<u8> {
    patched(zebin(), 0xff00_0011_u32.to_le_bytes(), kind.to_le_bytes())
}

/// `bytes` with `from` changed to `to`, of the same length, wherever it appears.
fn patched(bytes: &[u8], from: impl AsRef<[u8]>, to: impl AsRef<[u8]>) -> Vec<u8> {
    let (from, to, mut patched) = (from.as_ref(), to.as_ref(), bytes.to_vec());
    for (offset, _) in bytes.windows(from.len()).enumerate().filter(|(_, at)| *at == from) {
        patched[offset..][..from.len()].copy_from_slice(to);
    }
    patched
}
