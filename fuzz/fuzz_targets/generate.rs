//! Whatever enumgen accepts, as TableGen or as a header, gives Rust that syn parses.

#![no_main]

use enumgen::{Builder, Format, Limits};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut limits = Limits::default();
    (limits.steps, limits.memory_bytes) = (200_000, 1 << 24);
    for extension in ["td", "h"] {
        let input = std::env::temp_dir().join(format!("fuzz-{}.{extension}", std::process::id()));
        std::fs::write(&input, data).unwrap();
        let builder = Builder::new().input(&input).limits(limits).serde(true);
        if builder.model().is_ok() {
            let rust = builder.generate().unwrap();
            syn::parse_file(rust.text()).unwrap();
            let markdown = builder.clone().format(Format::Markdown).generate().unwrap();
            for text in [rust.text(), markdown.text()] {
                assert!(!text.contains(|found: char| found.is_control() && found != '\n'));
            }
            let json = builder.format(Format::Json).generate().unwrap();
            assert!(json.text().starts_with('{'));
        }
        std::fs::remove_file(input).unwrap();
    }
});
