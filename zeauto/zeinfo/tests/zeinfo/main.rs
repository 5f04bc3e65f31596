//! Tests of the library and the command.

mod binaries;
mod command;
mod reading;
mod round_trip;
mod writing;

/// `../fixtures/kernels.cl`, compiled for two devices.
const ARCHIVE: &[u8] = include_bytes!("../fixtures/kernels.ar");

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
        addrspace:       global
...
";

/// The zebin of the archive's first device.
fn zebin() -> &'static [u8] {
    let archive = object::read::archive::ArchiveFile::parse(ARCHIVE).unwrap();
    archive.members().nth(1).unwrap().unwrap().data(ARCHIVE).unwrap()
}

/// `bytes` with `from` changed to `to`, of the same length, wherever it appears.
fn patched(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut patched = bytes.to_vec();
    for (offset, _) in
        bytes.windows(from.len()).enumerate().filter(|(_, at)| *at == from.as_bytes())
    {
        patched[offset..][..from.len()].copy_from_slice(to.as_bytes());
    }
    patched
}
