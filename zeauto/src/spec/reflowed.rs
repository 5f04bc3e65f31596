//! Tables that a formatter took for a paragraph, and wrapped.
//!
//! That happens to a table whose row of dashes is wider or narrower than its header, as several of
//! Intel's are. Each line break between rows then reads as an empty cell.

use std::ops::Range;
use std::sync::Arc;

use enumgen_support::{Result, Source, Span};

use super::cell::plain;
use super::syntax::Row;

pub(super) struct Reflowed<'a> {
    /// The text before the table.
    pub(super) prose: &'a str,
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
}

/// The table in `paragraph`, if it has a row of dashes that is not on a line of its own.
pub(super) fn table(source: &Arc<Source>, paragraph: Range<usize>) -> Result<Option<Reflowed<'_>>> {
    let text = &source.text()[paragraph.clone()];
    let is_escaped = |at: usize| text[..at].ends_with('\\');
    let pipes = text.match_indices('|').map(|(at, _)| at).filter(|&at| !is_escaped(at));
    let ends: Vec<_> = pipes.chain([text.len()]).collect();
    let cell = |index: usize| &text[ends[index] + 1..ends[index + 1]];
    let count = ends.len() - 1;
    let Some(first) = (0..count).find(|&index| is_ruler(cell(index))) else { return Ok(None) };
    let Some(after) = (first..count).find(|&index| !is_ruler(cell(index))) else { return Ok(None) };
    let is_gap = |index| cell(index).trim().is_empty();
    if first < 2
        || !is_gap(first - 1)
        || !is_gap(after)
        || (cell(first - 1).contains('\n') && cell(after).contains('\n'))
    {
        return Ok(None);
    }
    let span = |index| {
        let start = paragraph.start + ends[index + 1] - cell(index).trim_start().len();
        source.span(start..start + cell(index).trim().len())
    };
    let header = trimmed(&(0..first).map(span).collect::<Vec<_>>());
    if header.is_empty() {
        return Ok(None);
    }
    let rows = rows(&header, &(after + 1..count).map(span).collect::<Vec<_>>())?;
    Ok(Some(Reflowed { prose: text[..ends[0]].trim(), header, rows }))
}

/// Parts `cells` into rows. A row starts after an empty cell, and ends at the header's width.
fn rows(header: &Row, mut cells: &[Span]) -> Result<Vec<Row>> {
    let is_empty = |cell: &Span| cell.text().is_empty();
    let is_need = |cell: &Span| matches!(&*plain(cell).to_lowercase(), "required" | "optional");
    let mut rows = Vec::new();
    while let Some(start) = cells.iter().position(|cell| !is_empty(cell)) {
        cells = &cells[start..];
        // A short row ends where the next one plainly starts.
        let is_short = |&at: &usize| {
            matches!(cells.get(at..at + 4), Some([gap, key, _, need])
                if is_empty(gap) && !is_empty(key) && is_need(need))
        };
        let width = (1..header.len()).find(is_short).unwrap_or(header.len());
        let row;
        (row, cells) = cells.split_at(width.min(cells.len()));
        // In a struct's table, only the default may be empty before a cell that is not.
        let checked = if row.get(2).is_some_and(is_need) { &[] } else { row };
        let after_gap = checked.iter().skip_while(|cell| !is_empty(cell));
        if let Some(extra) = after_gap.chain(cells.first()).find(|cell| !is_empty(cell)) {
            return Err(extra
                .error("this table was wrapped as a paragraph, and its rows cannot be told apart")
                .help("put each row on a line, and give the dashes as many cells as the header"));
        }
        rows.push(trimmed(row));
    }
    Ok(rows)
}

fn trimmed(cells: &[Span]) -> Row {
    let last = cells.iter().rposition(|cell| !cell.text().is_empty());
    cells[..last.map_or(0, |last| last + 1)].to_vec()
}

fn is_ruler(cell: &str) -> bool {
    cell.contains('-') && cell.trim().chars().all(|mark| matches!(mark, '-' | ':' | '\\'))
}
