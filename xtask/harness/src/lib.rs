//! Has the Rust examples in the manual compiled, as doctests.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme = "README.md",
    build_scripts = "docs/build-scripts.md",
    diff = "docs/diff.md",
    ffi = "docs/ffi.md",
    generated_code = "docs/generated-code.md",
    headers = "docs/headers.md",
    limits = "docs/limits.md",
    llvm = "docs/llvm.md",
    migrating = "docs/migrating.md",
    melior = "docs/melior.md",
    names = "docs/names.md",
    records = "docs/records.md",
    tablegen = "docs/tablegen.md",
    zeauto = "docs/zeauto.md",
    zeinfo = "docs/zeinfo.md",
}
