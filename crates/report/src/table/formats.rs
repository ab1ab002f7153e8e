//! A table as CSV, Markdown, LaTeX and HTML. In each, a cell stays text.

use html_escape::encode_text;
use itertools::Itertools;
use plylab_lab::Text;
use unicode_width::UnicodeWidthStr;

use super::{Table, pad};
use crate::latex;
use crate::text::{clipped, printable};

/// A `tabular` cannot break across pages, so a longer table is set as several.
const MOST_LATEX_LINES: usize = 40;
/// Longer cells are wrapped. They share this many characters of a line.
const LATEX_TEXT_WIDTH: usize = 44;
const LEAST_LATEX_COLUMN: usize = 12;
/// The width of an average character, in ems.
const CHARACTER_WIDTH: f64 = 0.45;

impl Table {
    /// CSV under a header. Text that a spreadsheet would take for a formula gets a leading apostrophe.
    pub fn csv(&self) -> String {
        let numeric = self.numeric_columns();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for (place, line) in self.lines().enumerate() {
            let cells = line.zip(&numeric).map(|(cell, &is_numeric)| {
                if is_numeric && place > 0 { cell.to_owned() } else { Text(cell.to_owned()).guarded().0 }
            });
            writer.write_record(cells).expect("lines are equally long, and memory takes any");
        }
        String::from_utf8(writer.into_inner().expect("memory takes any line")).expect("the cells are text")
    }

    /// A pipe table, as GitHub and Pandoc read it.
    pub fn markdown(&self) -> String {
        let mut lines = self.lines().map(|line| line.map(markdown).collect_vec()).collect_vec();
        let numeric = self.numeric_columns();
        let width = |column: usize| lines.iter().map(|line| line[column].width()).fold(3, usize::max);
        let widths = (0..numeric.len()).map(width).collect_vec();
        let rule = |(width, &is_numeric): (&usize, _)| "-".repeat(width - 1) + if is_numeric { ":" } else { "-" };
        lines.insert(1, widths.iter().zip(&numeric).map(rule).collect());
        let line = |cells: &Vec<String>| {
            let cells = itertools::izip!(cells, &widths, &numeric);
            format!("| {} |\n", cells.map(|(cell, &width, &is_numeric)| pad(cell, width, is_numeric)).format(" | "))
        };
        lines.iter().map(line).collect()
    }

    /// A `tabular` with booktabs' rules, or several if it is too long for a page. A first column whose cells come in
    /// runs is set as headings over them.
    pub fn latex(&self) -> String {
        let lines = self.lines().map(|line| line.map(clipped).collect_vec()).collect_vec();
        let (header, rows, numeric) = (&lines[0], &lines[1..], self.numeric_columns());
        let runs = rows.chunk_by(|one, next| one.first() == next.first()).collect_vec();
        let has_headings = header.len() > 2 && !numeric[1] && 2 * runs.len() <= rows.len();
        let columns = usize::from(has_headings)..header.len();

        let texts = columns.clone().filter(|&column| !numeric[column]).count();
        let room = (LATEX_TEXT_WIDTH / texts.max(1)).max(LEAST_LATEX_COLUMN);
        let cell = |text: &str, room: usize| match text.width() {
            width if width <= room => latex::escape(text),
            _ => {
                let width = room as f64 * CHARACTER_WIDTH;
                format!("\\parbox[t]{{{width:.1}em}}{{\\raggedright {}\\strut}}", latex::paragraph(text))
            }
        };
        let line = |cells: &[String]| {
            format!("{} \\\\\n", columns.clone().map(|column| cell(&cells[column], room)).format(" & "))
        };
        let height = |cells: &[String]| cells.iter().map(|cell| cell.width().div_ceil(room)).fold(1, usize::max);

        let (mut bodies, mut used) = (vec![String::new()], 0);
        for run in runs {
            for (place, row) in run.iter().enumerate() {
                // A run that would fit in one tabular is not parted.
                let rest = if has_headings && place == 0 && run.len() < MOST_LATEX_LINES { run.len() } else { 1 };
                if used > 0 && used + rest >= MOST_LATEX_LINES {
                    bodies.push(String::new());
                    used = 0;
                }
                let body = bodies.last_mut().expect("there is one from the start");
                if has_headings && (place == 0 || used == 0) {
                    let (space, heading) = (if used > 0 { "\\addlinespace\n" } else { "" }, &row[0]);
                    let heading = cell(heading, 2 * LATEX_TEXT_WIDTH);
                    *body +=
                        &format!("{space}\\multicolumn{{{}}}{{@{{}}l}}{{\\itshape {heading}}} \\\\\n", columns.len());
                    used += 1;
                }
                *body += &line(row);
                used += height(&row[columns.clone()]);
            }
        }
        let alignment: String = columns.clone().map(|column| if numeric[column] { 'r' } else { 'l' }).collect();
        let head = format!("\\begin{{tabular}}{{@{{}}{alignment}@{{}}}}\n\\toprule\n{}\\midrule\n", line(header));
        bodies.iter().map(|body| format!("{head}{body}\\bottomrule\n\\end{{tabular}}\n")).join("\\par\\medskip\n")
    }

    /// A `table` element. On a [`Page`](crate::Page), its headers sort it.
    pub fn html(&self) -> String {
        let classes = self.numeric_columns().into_iter().map(|is| if is { " class=\"number\"" } else { "" });
        let classes = classes.collect_vec();
        let mut lines = self.lines().enumerate().map(|(place, line)| {
            let cells = line.zip(&classes).map(|(cell, class)| match place {
                0 => format!("<th scope=\"col\"{class}>{}</th>", encode_text(&clipped(cell))),
                _ => format!("<td{class}>{}</td>", encode_text(&clipped(cell))),
            });
            format!("<tr>{}</tr>\n", cells.format(""))
        });
        let header = lines.next().unwrap_or_default();
        format!("<table>\n<thead>\n{header}</thead>\n<tbody>\n{}</tbody>\n</table>\n", lines.format(""))
    }
}

/// One line of text in which nothing is markup.
pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in encode_text(&printable(text)).chars() {
        escaped.extend("\\`*_[]|~$#@^".contains(character).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(lines: &[&[&str]]) -> Table {
        let mut lines = lines.iter().map(|cells| cells.iter().map(|&cell| cell.to_owned()).collect());
        Table { header: lines.next().unwrap(), rows: lines.collect() }
    }

    #[test]
    fn csv_guards_formulas_but_not_negative_numbers() {
        let table = table(&[&["id", "=y", "z"], &["=1+1", "-0.5", "-1+2"], &[" @a,\"b\"", "", "3"], &["-1", "2", "4"]]);
        assert_eq!(table.csv(), "id,'=y,z\n'=1+1,-0.5,'-1+2\n\"' @a,\"\"b\"\"\",,3\n'-1,2,4\n");
    }

    #[test]
    fn markdown_and_html_keep_markup_as_text() {
        let table = table(&[&["id", "n"], &["<b>|*a*\n[x]", "7"]]);
        let expected = r"| &lt;b&gt;\|\*a\* \[x\] |   7 |";
        assert_eq!(table.markdown().lines().skip(1).collect_vec(), ["| ---------------------- | --: |", expected]);
        assert!(table.html().contains("<td>&lt;b&gt;|*a* [x]</td><td class=\"number\">7</td>"));
    }

    #[test]
    fn latex_sets_runs_under_headings_and_parts_a_long_table_without_losing_a_row() {
        let rows = (0..100).map(|row| vec![format!("game_{}", row / 50), "pvs".to_owned(), row.to_string()]).collect();
        let latex = Table { rows, ..table(&[&["Panel", "Series", "n"]]) }.latex();
        assert_eq!(["\\toprule", "game\\_0", "game\\_1"].map(|text| latex.matches(text).count()), [3, 2, 2]);
        let numbers =
            latex.lines().filter_map(|line| line.strip_prefix("pvs & ")?.strip_suffix(" \\\\")?.parse::<usize>().ok());
        assert!(numbers.eq(0..100));
    }

    #[test]
    fn a_short_row_is_filled_and_an_empty_table_is_written() {
        assert_eq!(table(&[&["a", "b"], &["c"]]).csv(), "a,b\nc,\n");
        let empty = Table::default();
        assert!([empty.csv(), empty.markdown(), empty.latex(), empty.html()].iter().all(|text| text.ends_with('\n')));
    }
}
