//! Text in columns.

use enumgen_support::printable;

/// One long name must not push every other row to the right.
const WIDEST_COLUMN: usize = 40;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// A line of titles and then one for each row, with nothing in them that a terminal would act on.
pub(crate) fn lines<const N: usize>(
    columns: [(&str, Align); N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    let titles = columns.map(|column| column.0.to_owned());
    let rows = rows.into_iter().map(|row| row.map(|cell| printable(&cell)));
    let rows: Vec<_> = [titles].into_iter().chain(rows).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells =
            row.iter().zip(widths).zip(columns).map(|((cell, width), column)| match column.1 {
                Align::Left => format!("{cell:width$}  "),
                Align::Right => format!("{cell:>width$}  "),
            });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}

/// A number, or a dash where there is none.
pub(crate) fn optional(number: Option<impl ToString>) -> String {
    number.map_or("-".to_owned(), |number| number.to_string())
}

/// A number of bytes, marked if the true figure may be less.
pub(crate) fn spill(spill: zeinfo::Spill) -> String {
    format!("{}{}", if spill.is_upper_bound { "<=" } else { "" }, spill.bytes)
}
