//! Whether Intel's driver would load a module, and if not, why.

mod arguments;
mod kernel;
mod layout;
mod names;
pub(crate) mod outline;
mod zebin;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use self::layout::Layouts;
use self::zebin::Code;
use crate::binary::Elf;
use crate::read::{self, Documents, Parser, Roots};
use crate::types::{Container, VERSION};
use crate::{Error, Limits, Module, Result, Section, error, sections};

/// Something that is wrong with a module, or might be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// What it is, and where.
    pub error: Error,
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The module may not work as meant, or not with every driver.
    Warning,
    /// The spec forbids it, but some driver loads it. `zeinfo check --strict` fails on these.
    OutsideSpec,
    /// The driver rejects the module.
    Error,
}

/// What [`Section::check`] read and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// The section's modules.
    pub modules: Vec<Module>,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

/// Holds each module in `file` to the rules of Intel's driver. Text that does not read at all is
/// an error, as it is for [`read`](crate::read()).
///
/// ```
/// let text = "version: 1.20\nkernels:\n  - name: add\n    execution_env:\n      grf_count: 128\n      simd_size: 7\n";
/// let findings = zeinfo::check(text.as_bytes())?;
/// assert_eq!(findings[0].severity, zeinfo::Severity::Error);
/// assert_eq!(findings[0].error.path(), Some("kernels[0].execution_env.simd_size"));
/// # Ok::<(), zeinfo::Error>(())
/// ```
pub fn check(file: &[u8]) -> Result<Vec<Finding>> {
    let (mut limits, mut findings) = (Limits::default(), Vec::new());
    for section in sections(file)? {
        findings.extend(section.check(&mut limits)?.findings);
    }
    Ok(findings)
}

impl Section<'_> {
    /// Like [`check`] for one section, and takes what it used out of `limits`.
    pub fn check(&self, limits: &mut Limits) -> Result<Checked> {
        let Documents { values, tolerated, .. } =
            read::documents(self.text, Roots::Modules, limits)
                .map_err(|error| error.on(&self.device))?;
        let survey = survey(self.text, &values, &vec![self.zebin.as_ref(); values.len()])?;
        let mut found = Findings(survey.of_data);
        found.0.extend(survey.of_layout);
        let outside_spec = |error| Finding { severity: Severity::OutsideSpec, error };
        found.0.extend(tolerated.into_iter().map(outside_spec));
        if let Some(zebin) = &self.zebin {
            zebin::check(zebin, self.text, values.len(), &mut found);
        }
        let on_device =
            |finding: Finding| Finding { error: finding.error.on(&self.device), ..finding };
        let findings = found.located(self.text).into_iter().map(on_device).collect();
        Ok(Checked { modules: self.modules(values), findings })
    }
}

/// The findings for a text, apart by whether writing its data again would be rid of them.
pub(crate) struct Survey {
    pub(crate) of_data: Vec<Finding>,
    pub(crate) of_layout: Vec<Finding>,
}

/// Checks the `documents` that were read from `text`, each against its zebin if it has one.
pub(crate) fn survey(
    text: &str,
    documents: &[Container],
    zebins: &[Option<&Elf<'_>>],
) -> Result<Survey> {
    let (mut of_data, mut layouts) = (Findings::default(), Layouts::default());
    let mut pairs = documents.iter().zip(zebins);
    let mut code: Option<Code> = None;
    Roots::Modules.each(&mut Parser::new(text, &Limits::NONE), |parser| {
        let Some((document, zebin)) = pairs.next() else { return parser.skip() };
        code = zebin.map(|zebin| {
            code.take().filter(|it| it.is_of(zebin)).unwrap_or_else(|| Code::of(zebin))
        });
        let mut found = Findings::default();
        let unknown_keys = names::check(document, &mut found);
        data(document, code.as_ref(), &mut found);
        of_data.0.extend(found.placed(text, parser, &unknown_keys, &mut layouts)?);
        Ok(())
    })?;
    Ok(Survey { of_data: of_data.located(text), of_layout: layouts.finish(text).located(text) })
}

fn data(document: &Container, code: Option<&Code<'_>>, found: &mut Findings) {
    let version = document.version;
    if version > VERSION {
        let message = format!("{version} is newer than {VERSION}, the newest known");
        found.add(Severity::Warning, "version", message);
    }
    for (index, kernel) in document.kernels.iter().enumerate() {
        kernel::check(kernel, format_args!("kernels[{index}]"), code, found);
    }
    for (index, function) in document.functions.iter().enumerate() {
        kernel::simd_size(&function.execution_env, format_args!("functions[{index}]"), found);
    }
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn add(&mut self, severity: Severity, path: impl Display, message: impl Display) {
        let error = match (Error::invalid(message), path.to_string()) {
            (error, path) if path.is_empty() => error,
            (error, path) => error.under(&path),
        };
        self.0.push(Finding { severity, error });
    }

    fn reject(&mut self, path: impl Display, message: impl Display) {
        self.add(Severity::Error, path, message);
    }

    /// Passes over the document, for its layout and to point each finding at its key. One about a
    /// key that is absent points at the mapping.
    fn placed(
        self,
        text: &str,
        parser: &mut Parser<'_>,
        unknown_keys: &HashSet<String>,
        layouts: &mut Layouts,
    ) -> Result<impl Iterator<Item = Finding>> {
        let parent = |path: &str| path.rsplit_once('.').map_or("", |parts| parts.0).to_owned();
        let paths = self.0.iter().filter_map(|finding| finding.error.path());
        let mut offsets: HashMap<_, _> =
            paths.flat_map(|path| [(path.to_owned(), None), (parent(path), None)]).collect();
        // Where the unknown key starts that the pass has last met.
        let mut unknown_key = None;
        outline::walk(parser, &mut |spot| {
            let is_under = |&key: &usize| spot.parent.is_some_and(|parent| parent.start > key);
            unknown_key = unknown_key.filter(is_under);
            if unknown_key.is_some() {
                return layouts.look_at(text, spot, false);
            }
            let is_unknown = !unknown_keys.is_empty() && unknown_keys.contains(spot.path);
            unknown_key = is_unknown.then(|| spot.start());
            layouts.look_at(text, spot, !is_unknown);
            if !offsets.is_empty()
                && let Some(offset) = offsets.get_mut(spot.path)
            {
                *offset = Some(if is_unknown { spot.start() } else { spot.focus() });
            }
        })?;
        Ok(self.0.into_iter().map(move |Finding { severity, error }| {
            let offset = error.path().and_then(|path| offsets[path].or(offsets[&parent(path)]));
            Finding { severity, error: offset.into_iter().fold(error, Error::at) }
        }))
    }

    fn located(mut self, text: &str) -> Vec<Finding> {
        self.0.sort_by_key(|finding| finding.error.offset());
        error::locate(self.0.iter_mut().map(|finding| &mut finding.error), text);
        self.0
    }
}

/// What to add to a message that stands for `count` findings.
fn and_more(count: usize) -> String {
    if count > 1 { format!(" (and {} more)", count - 1) } else { String::new() }
}
