//! The real headers that both conformance and the benchmarks read.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::tools::{Tools, files};

/// The pattern of LLVM's relocation tables, and a header that makes the same enum in C++.
pub(crate) const RELOCATIONS: &str = "Reloc=ELF_RELOC(symbol, value)";
const RELOCATION_ENUM: &str = "#define ELF_RELOC(name, value) name = value,\nenum Reloc {\n";

/// A file, with the options that it needs.
pub(crate) struct Header {
    pub(crate) path: PathBuf,
    pub(crate) options: &'static [&'static str],
}

pub(crate) fn drivers() -> [Header; 3] {
    ["level_zero/ze_api.h", "level_zero/zes_api.h", "vulkan/vulkan_core.h"]
        .map(|name| Header { path: Path::new("/usr/include").join(name), options: &[] })
}

pub(crate) fn relocation_tables(tools: &Tools) -> Result<Vec<Header>> {
    let mut paths = files(&tools.include_dir.join("llvm/BinaryFormat/ELFRelocs"), "def")?;
    // This one has rows of another macro.
    paths.retain(|path| !path.ends_with("RISCV_nonstandard.def"));
    Ok(paths.into_iter().map(|path| Header { path, options: &["--table", RELOCATIONS] }).collect())
}

impl Header {
    pub(crate) fn is_table(&self) -> bool {
        self.options.contains(&RELOCATIONS)
    }

    /// `enumgen generate` for this file.
    pub(crate) fn generate(&self, tools: &Tools) -> Result<Command> {
        let mut command = tools.our_tool("enumgen")?;
        command
            .arg("generate")
            .arg(&self.path)
            .arg("-I")
            .arg(&tools.include_dir)
            .args(self.options);
        Ok(command)
    }

    /// C++ that declares what the file does.
    pub(crate) fn cpp(&self) -> String {
        let include = format!("#include \"{}\"\n", self.path.display());
        if self.is_table() { format!("{RELOCATION_ENUM}{include}}};\n") } else { include }
    }
}

/// g++, finding the same headers as [`Header::generate`].
pub(crate) fn compiler(tools: &Tools) -> Command {
    let mut command = Command::new("g++");
    command.args(["-std=gnu++17", "-w", "-I"]).arg(&tools.include_dir);
    command
}
