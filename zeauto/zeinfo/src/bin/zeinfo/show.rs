//! `zeinfo show`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use enumgen_support::cli::{self, Outcome};
use enumgen_support::{Error, Result, printable};
use serde::Serialize;
use wildmatch::WildMatch;
use zeinfo::types::{Container, Value};
use zeinfo::{Kernel, Module};

use crate::arguments::{self, Entry};
use crate::input::{Reading, unplaced};
use crate::table;
use crate::table::Align::{Left, Right};

#[derive(Args)]
pub(crate) struct Show {
    /// Binaries or text
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to print them
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Print only the kernels whose name matches; may be repeated
    #[arg(long, value_name = "GLOB")]
    kernel: Vec<String>,
    /// Add to the table or rows where each argument is passed
    #[arg(long)]
    args: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    /// Resources and arguments, for each device and kernel
    #[default]
    Table,
    /// The table as JSON: an array with an object for each kernel
    Rows,
    /// The text as the compiler writes it, one document for each device
    Yaml,
    /// The same data: an object, or an array if there are several devices
    Json,
}

struct Shown {
    file: String,
    module: Module,
    /// What to print in place of the module. See [`zeinfo::Loaded::as_written`].
    as_written: Option<Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Document<'a> {
    Typed(&'a Container),
    Untyped(&'a Value),
}

impl Shown {
    fn document(&self) -> Document<'_> {
        self.as_written.as_ref().map_or(Document::Typed(&self.module.info), Document::Untyped)
    }
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    device: Nullable<&'a str>,
    kernel: &'a str,
    simd: i32,
    grf: Nullable<u32>,
    slm: u64,
    spill: u64,
    private: u64,
    spill_is_upper_bound: Option<bool>,
    cross_thread_data_size: Option<u64>,
    arguments: Option<Vec<Entry<'a>>>,
}

/// Written as `null` where a plain `None` would leave its key out.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Nullable<T> {
    Null,
    Value(T),
}

impl<T> From<Option<T>> for Nullable<T> {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Null, Self::Value)
    }
}

impl Show {
    pub(crate) fn run(self) -> Result<Outcome> {
        let mut shown = Vec::new();
        for file in &self.files {
            for loaded in self.reading.modules(file)? {
                let as_written = match self.format {
                    Format::Yaml | Format::Json => loaded.as_written().map_err(unplaced)?,
                    Format::Table | Format::Rows => None,
                };
                shown.push(Shown {
                    file: file.display().to_string(),
                    module: loaded.module,
                    as_written,
                });
            }
        }
        self.select_kernels(&mut shown)?;
        let documents: Vec<_> = shown.iter().map(Shown::document).collect();
        let text = match (self.format, &*documents) {
            (Format::Table, _) => {
                Ok(Vec::from_iter(shown.iter().map(|it| self.table(it))).join("\n"))
            }
            (Format::Rows, _) => {
                zeinfo::to_json(&Vec::from_iter(shown.iter().flat_map(|it| self.rows(it))))
            }
            (Format::Json, [only]) => zeinfo::to_json(only),
            (Format::Json, several) => zeinfo::to_json(several),
            // DEL, which is always within double quotes, is the one control code that LLVM leaves raw.
            (Format::Yaml, all) => {
                (all.iter().map(zeinfo::to_string).collect::<Result<String, _>>())
                    .map(|text| text.replace('\x7f', r"\x7F"))
            }
        };
        cli::print(&text.map_err(unplaced)?).map(|()| Outcome::Success)
    }

    /// Drops the kernels that `--kernel` does not ask for, and the modules that are left with none.
    fn select_kernels(&self, shown: &mut Vec<Shown>) -> Result<()> {
        if self.kernel.is_empty() {
            return Ok(());
        }
        let globs: Vec<_> = self.kernel.iter().map(|glob| WildMatch::new(glob)).collect();
        let names =
            || shown.iter().flat_map(|it| &it.module.info.kernels).map(|kernel| &kernel.name);
        for (glob, text) in globs.iter().zip(&self.kernel) {
            if !names().any(|name| glob.matches(name)) {
                return Err(
                    Error::new(format!("no kernel matches `{text}`")).suggest(text, names())
                );
            }
        }
        let is_wanted = |name: &str| globs.iter().any(|glob| glob.matches(name));
        shown.retain_mut(|Shown { module: Module { info, .. }, as_written, .. }| {
            if let Some(document) = as_written {
                select_untyped(document, is_wanted);
            }
            info.kernels.retain(|kernel| is_wanted(&kernel.name));
            info.kernels_misc_info.retain(|kernel| is_wanted(&kernel.name));
            info.kernels_cost_info.retain(|kernel| is_wanted(&kernel.name));
            !info.kernels.is_empty()
        });
        Ok(())
    }

    fn table(&self, Shown { file, module, .. }: &Shown) -> String {
        let title = [
            (self.files.len() > 1).then(|| file.clone()),
            module.device.as_ref().map(|device| format!("device {device}")),
            module.embedded_at.map(|offset| format!("embedded at {offset:#x}")),
            Some(format!("zeInfo {}", module.info.version)),
        ];
        let title = printable(&Vec::from_iter(title.into_iter().flatten()).join(", "));
        let columns = [
            ("KERNEL", Left),
            ("SIMD", Right),
            ("GRF", Right),
            ("SLM", Right),
            ("SPILL", Right),
            ("PRIVATE", Right),
            ("ARGUMENTS", Left),
        ];
        let mut text =
            format!("{title}\n{}", table::lines(columns, module.kernels().map(cells)).concat());
        for kernel in module.kernels().filter(|_| self.args) {
            let (name, size) = (printable(kernel.name()), kernel.cross_thread_data_size());
            text += &format!("\n{name}: {size} bytes of cross-thread data\n");
            text.extend(arguments::layout_lines(&kernel));
        }
        text
    }

    fn rows<'a>(&self, Shown { file, module, .. }: &'a Shown) -> impl Iterator<Item = Row<'a>> {
        module.kernels().map(move |kernel| Row {
            file,
            device: module.device.as_deref().into(),
            kernel: kernel.name(),
            simd: kernel.info.execution_env.simd_size,
            grf: kernel.grf_count().into(),
            slm: kernel.slm_size(),
            spill: kernel.spill().bytes,
            private: kernel.private_size(),
            spill_is_upper_bound: kernel.spill().is_upper_bound.then_some(true),
            cross_thread_data_size: self.args.then(|| kernel.cross_thread_data_size()),
            arguments: self.args.then(|| arguments::layout(&kernel)),
        })
    }
}

fn select_untyped(document: &mut Value, is_wanted: impl Fn(&str) -> bool) {
    let is_unwanted_name = |(key, value): &(String, Value)| {
        key == "name" && matches!(value, Value::Str(name) if !is_wanted(name))
    };
    let Value::Map(entries) = document else { return };
    entries.retain_mut(|(key, value)| match (&**key, value) {
        ("kernels" | "kernels_misc_info" | "kernels_cost_info", Value::List(items)) => {
            items.retain(|it| !matches!(it, Value::Map(keys) if keys.iter().any(is_unwanted_name)));
            !items.is_empty()
        }
        _ => true,
    });
}

fn cells(kernel: Kernel<'_>) -> [String; 7] {
    [
        kernel.name().to_owned(),
        kernel.info.execution_env.simd_size.to_string(),
        table::optional(kernel.grf_count()),
        kernel.slm_size().to_string(),
        table::spill(kernel.spill()),
        kernel.private_size().to_string(),
        arguments::signature(&kernel.arguments()),
    ]
}
