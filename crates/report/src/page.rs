//! `report.html`: one page that needs no other file.

use html_escape::encode_text;
use itertools::Itertools;

use crate::report::heading;
use crate::{Drawing, Report, Table};

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem;color:#222}\
svg{max-width:100%;height:auto;zoom:1.4}table{border-collapse:collapse;margin:1rem 0}\
th,td{padding:.15rem .6rem;text-align:left;overflow-wrap:anywhere}th{border-bottom:1px solid #888}\
.number{text-align:right;font-variant-numeric:tabular-nums}";

pub(crate) fn page(report: &Report, drawings: &[Drawing], timelines: &[Drawing]) -> String {
    let title = encode_text(&report.manifest.title);
    let findings = report.findings.iter().chain(&report.manifest.checks.faults);
    let findings = findings.map(|finding| format!("<li>{}</li>", encode_text(finding))).join("\n");
    let figures = report.charts().zip(drawings).map(|((_, chart), drawing)| {
        let tables = chart.panels.iter().map(|panel| table(&Table::of(chart, panel))).join("\n");
        let heading = heading(chart);
        format!(
            "<h2>{}</h2>\n{}<details><summary>Numbers</summary>\n{tables}\n</details>",
            encode_text(&heading),
            drawing.svg()
        )
    });
    let heading = timelines.first().map(|_| "<h2>Timelines</h2>".to_owned());
    let mut figures = figures.chain(heading).chain(timelines.iter().map(|drawing| drawing.svg().to_owned()));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n<ul>\n{findings}\n</ul>\n{}\n<h2>Provenance</h2>\n{}\n</html>\n",
        figures.join("\n"),
        table(&provenance(report)),
    )
}

fn provenance(report: &Report) -> Table {
    let facts = report.manifest.provenance().into_iter();
    Table {
        header: vec!["Command".to_owned(), report.manifest.command()],
        rows: facts.map(|(name, fact)| vec![name.to_owned(), fact]).collect(),
    }
}

fn table(table: &Table) -> String {
    let classes: Vec<&str> =
        (0..table.header.len()).map(|column| if table.is_numeric(column) { " class=\"number\"" } else { "" }).collect();
    let line = |tag: &str, cells: &[String]| {
        let cells =
            cells.iter().zip(&classes).map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", encode_text(cell)));
        format!("<tr>{}</tr>", cells.format(""))
    };
    format!(
        "<table>\n{}\n{}\n</table>",
        line("th", &table.header),
        table.rows.iter().map(|row| line("td", row)).format("\n")
    )
}
