//! Whatever binary or text is accepted can be checked and replaced, and survives writing.

#![no_main]

use zeinfo::types::Container;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(modules) = zeinfo::read(file).inspect_err(|error| drop(error.to_string())) else {
        return;
    };
    zeinfo::check(file).unwrap();
    for kernel in modules[0].kernels() {
        drop((
            kernel.spill(),
            kernel.private_size(),
            kernel.cross_thread_data_size(),
            kernel.arguments(),
        ));
    }
    let Ok(written) = zeinfo::to_string(&modules[0].info) else { return };
    // Compared as text, since a NaN equals nothing.
    let rewrite =
        |text: &str| zeinfo::to_string(&zeinfo::from_str::<Container>(text).unwrap()).unwrap();
    assert_eq!(rewrite(&written), written);
    zeinfo::from_str::<Container>(&zeinfo::to_json(&modules[0].info).unwrap()).unwrap();
    let longer = written + &"\n".repeat(file.len() % 200);
    if let Ok(edited) = zeinfo::replace(file, &longer, modules[0].device.as_deref()) {
        assert_eq!(zeinfo::read(&edited).unwrap().len(), modules.len());
    }
});
