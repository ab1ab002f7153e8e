//! Tables: in a terminal, in files, and on the page.

mod formats;
mod numbers;

use std::fmt;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

pub(crate) use self::formats::markdown;
pub(crate) use self::numbers::amount;

/// Stands in a column of numbers where there is none.
const NO_VALUE: &str = "–";

/// Rows of text under a header.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The columns' names.
    pub header: Vec<String>,
    /// The cells.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// Without the columns that no row fills.
    pub fn without_empty_columns(self) -> Self {
        let is_filled =
            |&column: &usize| self.rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty()));
        let filled = (0..self.header.len()).filter(is_filled).collect_vec();
        let mut lines = self.lines().map(|line| {
            line.enumerate().filter(|(column, _)| filled.contains(column)).map(|(_, cell)| cell.to_owned()).collect()
        });
        Self { header: lines.next().unwrap_or_default(), rows: lines.collect() }
    }

    /// The header and then the rows, each cut or filled to the header's length.
    fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        let columns = self.header.len();
        let lines = std::iter::once(&self.header).chain(&self.rows);
        lines.map(move |line| line.iter().map(String::as_str).chain(std::iter::repeat("")).take(columns))
    }

    /// Whether each column holds numbers, and so is set flush right. The first names the rows.
    fn numeric_columns(&self) -> Vec<bool> {
        let is_number = |cell: &String| {
            let bare = cell.replace([',', '%', '†'], "").replace('−', "-");
            bare.is_empty() || bare == NO_VALUE || bare.parse().is_ok_and(f64::is_finite)
        };
        let is_numeric = |column| column > 0 && self.rows.iter().filter_map(|row| row.get(column)).all(is_number);
        (0..self.header.len()).map(is_numeric).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A control character in a user's text must not reach the terminal.
        let lines = self.lines().map(|line| line.map(|cell| cell.replace(char::is_control, "?")).collect_vec());
        let (lines, numeric) = (lines.collect_vec(), self.numeric_columns());
        let width = |column: usize| lines.iter().map(|line| line[column].width()).max().unwrap_or(0);
        let widths = (0..numeric.len()).map(width).collect_vec();
        for line in &lines {
            let cells = itertools::izip!(line, &widths, &numeric);
            let line = cells.map(|(cell, &width, &is_numeric)| pad(cell, width, is_numeric)).join("  ");
            writeln!(formatter, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn pad(cell: &str, width: usize, is_numeric: bool) -> String {
    let padding = " ".repeat(width - cell.width());
    if is_numeric { padding + cell } else { cell.to_owned() + &padding }
}

/// A count with its thousands set apart: `1,234,567`.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Three significant digits, or all those before the point.
fn short(value: f64) -> String {
    if value < 0.0 {
        return format!("-{}", short(-value));
    }
    if value >= u64::MAX as f64 {
        return format!("{value:.2e}");
    }
    if value >= 100.0 {
        return grouped(value.round() as u64);
    }
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.log10().floor().min(1.0) };
    format!("{value:.0$}", if (0.1..1.0).contains(&value) { 2 } else { decimals as usize })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_what_a_reader_needs() {
        assert_eq!(
            [0.0, 0.00123456, 0.987, 1.0, 12.34, 1234567.8, -1234.0, 1e20].map(short),
            ["0", "0.00123", "0.99", "1.00", "12.3", "1,234,568", "-1,234", "1.00e20"]
        );
    }

    #[test]
    fn numbers_stand_flush_right_and_text_flush_left() {
        let line = |cells: [&str; 3]| cells.map(str::to_owned).to_vec();
        let table = Table {
            header: line(["id", "nodes", "move"]),
            rows: vec![line(["αβ", "1,000", "e4"]), line(["b", "7", "Nxf7"])],
        };
        assert_eq!(table.to_string(), "id  nodes  move\nαβ  1,000  e4\nb       7  Nxf7\n");
    }
}
