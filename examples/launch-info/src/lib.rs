//! Reads zebins with types that a build script generates from a spec of its own.

/// The types of `zeinfo.md`.
pub mod spec {
    include!(concat!(env!("OUT_DIR"), "/zeinfo.rs"));
}

/// How many hardware threads one work-group of `kernel` takes, if its source fixes the size.
pub fn threads_per_group(kernel: &spec::Kernel) -> Option<u32> {
    let env = &kernel.execution_env;
    let items = env.required_work_group_size?.into_iter().try_fold(1, i32::checked_mul)?;
    let lanes = u32::try_from(env.simd_size).ok().filter(|&lanes| lanes > 0)?;
    Some(u32::try_from(items).ok()?.div_ceil(lanes))
}

/// Each kernel of each device in `binary`, with its [`threads_per_group`].
pub fn launches(binary: &[u8]) -> zeinfo::Result<Vec<(String, Option<u32>)>> {
    let modules = zeinfo::read_as::<spec::Container>(binary)?;
    let kernels = modules.iter().flat_map(|module| &module.info.kernels);
    Ok(kernels.map(|kernel| (kernel.name.clone(), threads_per_group(kernel))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const BINARY: &[u8] = include_bytes!("../../../zeauto/zeinfo/tests/fixtures/kernels.ar");

    #[test]
    fn counts_threads() {
        let launches = launches(BINARY).unwrap();
        assert_eq!(launches[..2], [("reverse".into(), Some(2)), ("null".into(), None)]);
    }

    #[test]
    fn what_the_spec_lacks_is_written_back_in_place() {
        for section in zeinfo::sections(BINARY).unwrap() {
            let info: spec::Container = zeinfo::from_str(section.text).unwrap();
            assert!(info.unknown.get("kernels_misc_info").is_some());
            assert_eq!(zeinfo::to_string(&info).unwrap(), section.text);
        }
    }
}
