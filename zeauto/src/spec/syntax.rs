//! From Markdown to the tables that have a marker.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use enumgen_support::{Error, Limits, Result, Source, Span};
use pest::Parser;
use pest::iterators::Pair;

use self::grammar::{Grammar, Rule};
use super::reflowed::{self, Reflowed};
use crate::model::Version;

#[rustfmt::skip]
#[allow(dead_code, unreachable_pub, clippy::all, reason = "pest writes it")]
#[path = "spec.pest.rs"]
mod grammar;

// The most memory that each can come to need, as Rust syntax.
const MEMORY_PER_CELL: usize = 32 << 10;
const MEMORY_PER_BYTE: usize = 512;

/// What counts in one Markdown file.
#[derive(Default)]
pub(super) struct Document {
    pub(super) version: Option<Version>,
    pub(super) tables: Vec<Table>,
}

/// A table and its marker.
pub(super) struct Table {
    pub(super) marker: Marker,
    /// The prose between the heading and the table, or else the heading.
    pub(super) introduction: String,
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
}

/// The trimmed cells of a row, up to the last that holds something. There is at least one.
pub(super) type Row = Vec<Span>;

pub(super) enum Marker {
    Struct { name: Span, plural: Option<Span> },
    Enum { name: Span, tag: Span, prefix: Option<Span> },
}

pub(super) fn parse(source: &Arc<Source>, limits: &Limits) -> Result<Document> {
    check_size(source, limits)?;
    let blocks = Grammar::parse(Rule::document, source.text())
        .map_err(|cause| source.span(0..0).error(cause.variant.message()))?;
    let mut reader = Reader { source, document: Document::default(), section: Section::default() };
    blocks.into_iter().try_for_each(|block| reader.block(block))?;
    Ok(reader.document)
}

fn check_size(source: &Source, limits: &Limits) -> Result<()> {
    let cells = source.text().bytes().filter(|byte| matches!(byte, b'|' | b'\n')).count();
    let sizes = [
        (source.text().len(), MEMORY_PER_BYTE, "bytes"),
        (cells, MEMORY_PER_CELL, "lines and cells"),
    ];
    for (count, memory_for_each, unit) in sizes {
        let (path, allowed) = (source.path().display(), limits.memory_bytes / memory_for_each);
        if count > allowed {
            let message = format!("`{path}` has more than the limit of {allowed} {unit}");
            return Err(Error::new(message).help("raise `Limits::memory_bytes`"));
        }
    }
    Ok(())
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    document: Document,
    section: Section<'a>,
}

/// What has been read since the last heading or marker.
#[derive(Default)]
struct Section<'a> {
    heading: &'a str,
    prose: String,
    /// Where the part of `prose` that may introduce a table starts.
    prose_start: usize,
    prose_end: usize,
    /// The last run of lines with no blank one among them, and the introduction before it.
    paragraph: Range<usize>,
    earlier_prose: Range<usize>,
    header: Option<Row>,
    rows: Vec<Row>,
    /// The line of prose that ended a table.
    interruption: Option<Span>,
}

impl<'a> Reader<'a> {
    fn block(&mut self, block: Pair<'a, Rule>) -> Result<()> {
        let span = self.span(&block);
        if matches!(block.as_rule(), Rule::row | Rule::separator | Rule::prose) {
            self.extend_paragraph(span.range());
        }
        match block.as_rule() {
            Rule::fence if is_unclosed(&block) => {
                return Err(span.error("this code fence is never closed"));
            }
            Rule::comment if is_unclosed(&block) => {
                return Err(span.error("this comment is never closed"));
            }
            Rule::number if self.document.version.is_none() => {
                let version = Version::parse(span.text());
                self.document.version =
                    Some(version.ok_or_else(|| span.error("this version is too large"))?);
            }
            Rule::heading => {
                let heading = block.into_inner().as_str().trim_end_matches([':', '#', ' ']);
                self.section = Section { heading, ..Section::default() };
            }
            Rule::separator => {
                self.section.header = self.section.rows.pop();
                self.section.rows.clear();
                self.section.interruption = None;
            }
            Rule::row => self.row(block),
            Rule::prose => self.prose(span),
            Rule::marker => self.marker(block, &span)?,
            _ => {}
        }
        Ok(())
    }

    fn extend_paragraph(&mut self, line: Range<usize>) {
        let section = &mut self.section;
        let follows = |gap: &str| gap.trim_start().is_empty() && gap.matches('\n').count() == 1;
        if section.paragraph.is_empty()
            || !follows(&self.source.text()[section.paragraph.end..line.start])
        {
            section.paragraph.start = line.start;
            section.earlier_prose = section.prose_start..section.prose.len();
        }
        section.paragraph.end = line.end;
    }

    /// Reads the last paragraph again, if it is a table that was wrapped.
    fn unwrap_table(&mut self) -> Result<()> {
        let section = &mut self.section;
        let table = reflowed::table(self.source, mem::take(&mut section.paragraph))?;
        if let Some(Reflowed { prose, header, rows }) = table {
            let earlier = &section.prose[section.earlier_prose.clone()];
            section.prose = format!("{earlier}\n\n{prose}").trim().to_owned();
            (section.prose_start, section.header, section.rows) = (0, Some(header), rows);
        }
        Ok(())
    }

    fn row(&mut self, row: Pair<'a, Rule>) {
        let leading_pipe = usize::from(row.as_str().starts_with('|'));
        let mut cells: Row =
            row.into_inner().skip(leading_pipe).map(|cell| self.span(&cell)).collect();
        while cells.pop_if(|cell| cell.text().is_empty()).is_some() {}
        if !cells.is_empty() {
            self.section.rows.push(cells);
        }
    }

    fn prose(&mut self, line: Span) {
        let section = &mut self.section;
        if section.header.take().is_some() {
            section.prose_start = section.prose.len();
            section.interruption = Some(line.clone());
        }
        // The underline of a heading says nothing.
        if line.text().bytes().all(|byte| matches!(byte, b'=' | b'-')) {
            section.prose_start = section.prose.len();
            return;
        }
        let between = &self.source.text()[section.prose_end..line.range().start];
        let is_paragraph = between.matches('\n').nth(1).is_some();
        section.prose += if is_paragraph { "\n\n" } else { "\n" };
        section.prose += line.text();
        section.prose_end = line.range().end;
    }

    fn marker(&mut self, marker: Pair<'a, Rule>, span: &Span) -> Result<()> {
        let (mut names, mut tag, mut prefix) = (Vec::new(), None, None);
        let mut has_three_dashes = false;
        for part in marker.into_inner() {
            match part.as_rule() {
                Rule::dashes => has_three_dashes = !part.as_str().is_empty(),
                Rule::name => names.push(self.span(&part)),
                Rule::tag => tag = part.into_inner().next().map(|name| self.span(&name)),
                Rule::prefix => prefix = Some(self.span(&part)),
                _ => {}
            }
        }
        self.unwrap_table()?;
        let section = &mut self.section;
        // With two dashes it may be any remark, such as `<!-- TODO -->`.
        let has_types = section
            .header
            .iter()
            .flatten()
            .nth(1)
            .is_some_and(|title| super::cell::plain(title).eq_ignore_ascii_case("type"));
        if !(has_three_dashes || tag.is_some() || has_types) {
            return Ok(());
        }
        let Some(header) = section.header.take() else {
            let error = span.error("this marker does not follow a table");
            return match &section.interruption {
                Some(line) => Err(error.note_at(line.clone(), "this line ends the table above")),
                None if section.rows.is_empty() => Ok(()),
                None => Err(error.note("a table starts with a header and a row of dashes")),
            };
        };
        let mut names = names.into_iter();
        let Some(name) = names.next() else { return Ok(()) };
        let marker = match tag {
            Some(tag) => Marker::Enum { name, tag, prefix },
            None => Marker::Struct { name, plural: names.next() },
        };
        let Section { heading, prose, prose_start, rows, .. } = mem::take(section);
        if rows.is_empty() {
            return Err(span.error("the table above this marker has no rows"));
        }
        let introduction = match &prose[prose_start..] {
            "" => heading.to_owned(),
            prose => prose.to_owned(),
        };
        self.document.tables.push(Table { marker, introduction, header, rows });
        Ok(())
    }

    /// Where `pair` is, without the space around it.
    fn span(&self, pair: &Pair<'a, Rule>) -> Span {
        let text = pair.as_str();
        let start = pair.as_span().end() - text.trim_start().len();
        self.source.span(start..start + text.trim().len())
    }
}

fn is_unclosed(block: &Pair<'_, Rule>) -> bool {
    block.clone().into_inner().any(|part| part.as_rule() == Rule::unclosed)
}
