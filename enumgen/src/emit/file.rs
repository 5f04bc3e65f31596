//! The Rust file as a whole: items are rendered one by one, then nested in their modules.

use std::path::PathBuf;

use enumgen_support::{Result, docs, parallel, render};
use quote::quote;

use super::emitter::Emitter;
use super::prelude::Prelude;
use super::{attribute, bit_enum, constant, extras, int_enum, runtime, shapes};
use crate::glob::Glob;
use crate::layout::{Layout, NamedAttribute, NamedConstant, NamedEnum};
use crate::model::EnumKind;

/// Fewer than this are not worth starting a thread for.
const PARTS_PER_BATCH: usize = 6;

/// The options that affect only Rust output.
#[derive(Clone, Debug, Default)]
pub(crate) struct RustOptions {
    pub(crate) serde: bool,
    pub(crate) derives: Vec<(Glob, String)>,
    pub(crate) attributes: Vec<(Glob, String)>,
}

/// What can be rendered without the rest.
enum Part<'a> {
    Enum(&'a NamedEnum<'a>),
    Attribute(&'a NamedEnum<'a>, &'a NamedAttribute<'a>),
    Constant(&'a NamedConstant<'a>),
}

/// The rendered items of one module.
#[derive(Clone, Default)]
struct Contents<'a> {
    items: Vec<&'a str>,
    uses_runtime: bool,
}

pub(crate) fn rust(layout: &Layout, options: &RustOptions, inputs: &[PathBuf]) -> Result<String> {
    extras::check(layout, options)?;
    let mut parts: Vec<_> = layout.constants.iter().map(Part::Constant).collect();
    for item in &layout.enums {
        parts.push(Part::Enum(item));
        parts.extend(item.attributes.iter().map(|attribute| Part::Attribute(item, attribute)));
    }

    let prelude = Prelude::new(layout);
    let batches: Vec<_> = parts.chunks(PARTS_PER_BATCH).collect();
    let texts = parallel::map(&batches, None, || {
        let mut emitter = Emitter::new(options, &prelude);
        move |batch: &&[Part]| batch.iter().map(|part| part.render(&mut emitter)).collect()
    })?;
    let texts: Vec<String> = texts.into_iter().flat_map(Vec::into_iter).collect();

    let mut modules = vec![Contents::default(); layout.modules.len()];
    for (part, text) in parts.iter().zip(&texts) {
        let module = &mut modules[part.module()];
        module.items.push(text);
        module.uses_runtime |= !matches!(part, Part::Constant(_));
    }

    let mut writer = Writer { text: render::header("enumgen", inputs), depth: 0 };
    writer.text.reserve(texts.iter().map(String::len).sum::<usize>() * 3 / 2);
    writer.contents(layout, &modules, 0)?;
    let sections = runtime::sections(layout, options);
    if !sections.is_empty() {
        writer.item(&render::items(runtime::exports(&sections))?);
        writer.open(shapes::RUNTIME_MODULE);
        sections.iter().for_each(|section| writer.item(section.text));
        writer.close();
    }
    writer.end_block();
    Ok(writer.text)
}

impl Part<'_> {
    fn module(&self) -> usize {
        match self {
            Self::Enum(NamedEnum { path, .. })
            | Self::Attribute(_, NamedAttribute { path, .. })
            | Self::Constant(NamedConstant { path, .. }) => path.module,
        }
    }

    fn render(&self, emitter: &mut Emitter) -> Result<String> {
        emitter.at_root = self.module() == 0;
        match *self {
            Self::Enum(item) => match &item.model.kind {
                EnumKind::Int => int_enum::render(item, emitter),
                EnumKind::Bits { separator, primary_groups } => {
                    bit_enum::render(item, separator, *primary_groups, emitter)
                }
            },
            Self::Attribute(item, attribute) => Ok(attribute::render(item, attribute, emitter)),
            Self::Constant(item) => constant::render(item, emitter),
        }
    }
}

/// Joins printed items, with a blank line after each.
struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn contents(&mut self, layout: &Layout, modules: &[Contents], position: usize) -> Result<()> {
        modules[position].items.iter().for_each(|item| self.item(item));
        for &child in &layout.modules[position].children {
            let module = &layout.modules[child];
            let doc =
                docs::attributes(&format!("The namespace {}.", docs::code(&module.namespace)));
            let (name, parent) = (module.path.last(), layout.modules[position].path.last());
            let inception =
                (name == parent || parent.is_none()).then(|| quote!(, clippy::module_inception));
            // A program seldom uses all that is generated, and cannot change upstream's names.
            let allow = inception.map(|inception| quote!(#[allow(dead_code #inception)]));
            let supers = module.path.iter().map(|_| quote!(super));
            let import =
                modules[child].uses_runtime.then(|| quote!(use #(#supers::)* enum_support;));
            self.open(&render::items(quote!(#doc #allow pub mod #name { #import }))?);
            self.contents(layout, modules, child)?;
            self.close();
        }
        Ok(())
    }

    /// Writes a printed module without its closing brace, so that more items can follow.
    fn open(&mut self, module: &str) {
        let start = module.trim_end_matches(['}', '\n']);
        self.lines(start);
        self.text += if start.ends_with('{') { "\n" } else { "\n\n" };
        self.depth += 1;
    }

    fn close(&mut self) {
        self.end_block();
        self.depth -= 1;
        self.item("}\n");
    }

    fn end_block(&mut self) {
        if self.text.ends_with("\n\n") {
            self.text.pop();
        }
    }

    fn item(&mut self, item: &str) {
        self.lines(item);
        self.text.push('\n');
    }

    fn lines(&mut self, lines: &str) {
        let margin = "    ".repeat(self.depth);
        for line in lines.split_inclusive('\n') {
            if line != "\n" {
                self.text += &margin;
            }
            self.text += line;
        }
    }
}
