use zeinfo::ErrorKind;

use crate::{ARCHIVE, patched, zebin};

#[test]
fn each_device_is_written_back_byte_for_byte() {
    let modules = zeinfo::read(ARCHIVE).unwrap();
    let devices: Vec<_> = modules.iter().map(|module| module.device.as_deref()).collect();
    assert_eq!(devices, [Some("64.9.0.9"), Some("64.12.55.8")]);
    for (module, section) in modules.iter().zip(zeinfo::sections(ARCHIVE).unwrap()) {
        let names: Vec<_> = module.info.kernels.iter().map(|kernel| &kernel.name).collect();
        assert_eq!(names, ["reverse", "null", "tälly"]);
        assert_eq!(zeinfo::to_string(&module.info).unwrap(), section.text);
    }
    assert_eq!(zeinfo::read(zebin()).unwrap()[0].info, modules[0].info);
}

#[test]
fn a_binary_without_the_section_says_so() {
    for file in [zebin(), ARCHIVE] {
        let error = zeinfo::read(&patched(file, ".ze_info", ".no_info")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NoSection);
        assert_eq!(error.to_string(), "this binary has no .ze_info section");
    }
}

#[test]
fn a_file_that_is_cut_off_is_an_error() {
    for (file, step) in [(zebin(), 7), (ARCHIVE, 97)] {
        for length in (9..file.len()).step_by(step) {
            let error = zeinfo::read(&file[..length]).unwrap_err();
            assert!(error.message().contains("is cut off or damaged"), "{length}: {error}");
        }
    }
    let error = zeinfo::read(b"\x03\x02\x23\x07\0\0\x01\0").unwrap_err();
    assert_eq!(error.to_string(), "this is not a zebin, an archive of zebins or UTF-8 text");
}

#[test]
fn an_error_names_its_device() {
    let error = zeinfo::read(&patched(ARCHIVE, "grf_count", "grf_tally")).unwrap_err();
    assert_eq!(error.device(), Some("64.9.0.9"));
    assert_eq!(error.path(), Some("kernels[0].execution_env.grf_count"));
}
