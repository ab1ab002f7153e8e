//! One web page that needs no other file, and stays small however much it is given.
//!
//! ```
//! use plylab_report::{Block, Page, Section};
//!
//! let section = Section { heading: "Findings".into(), blocks: vec![Block::Paragraph("a < b".into())] };
//! assert!(Page { title: "A comparison".into(), sections: vec![section] }.html().contains("<p>a &lt; b</p>"));
//! ```

use html_escape::encode_text;
use itertools::Itertools;
use plylab_lab::Results;

use crate::text::{clipped, font_face};
use crate::{Chart, Drawing, TABLES, Table, grouped};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("sort.js");
/// The browser is to fetch nothing, whatever the page holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; font-src data:";
const MOST_ROWS: usize = 1000;
const MOST_ITEMS: usize = 100;
const MOST_CODE_BYTES: usize = 100_000;
/// Figures and tables that would take the page past this are left to their own files.
const MOST_BYTES: usize = 8_000_000;

/// A title over sections. All text in it is plain text, never markup.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// The title.
    pub title: String,
    /// The sections, which are also listed at the top.
    pub sections: Vec<Section>,
}

/// Blocks under a heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// The heading.
    pub heading: String,
    /// The blocks, from the top.
    pub blocks: Vec<Block>,
}

/// A part of a [`Section`].
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// A paragraph.
    Paragraph(String),
    /// A paragraph of small print.
    Note(String),
    /// A list.
    List(Vec<String>),
    /// A list that must not be missed.
    Warning(Vec<String>),
    /// Results, side by side in large type.
    Headlines(Vec<Headline>),
    /// Names, each with its fact.
    Facts(Vec<(String, String)>),
    /// Text that keeps its lines and spaces.
    Code(String),
    /// A figure. Its SVG goes into the page as it is.
    Figure(Drawing),
    /// A table that its headers sort.
    Table(Table),
    /// Blocks that stay folded under a line of text until they are asked for.
    Folded(String, Vec<Block>),
}

/// One result, such as "othello, depth 9: 18.9× speedup, by ybwc on 64 simulated workers".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Headline {
    /// The conditions.
    pub subject: String,
    /// The result.
    pub number: String,
    /// The words that follow it.
    pub claim: String,
    /// The small print.
    pub detail: String,
}

impl Section {
    /// A chart over its table. The name is the one that [`Chart::files`] was given.
    pub fn of_chart(name: &str, chart: &Chart) -> Self {
        let name = crate::files::stem(name);
        let numbers = vec![Block::Table(chart.table()), Block::Note(chart.caption())];
        let files = format!("{}/{name}.{{svg,pdf,png,tex}} and {TABLES}/{name}.{{csv,md,tex}}", Results::FIGURES);
        let blocks =
            vec![Block::Figure(chart.draw()), Block::Folded("Numbers".to_owned(), numbers), Block::Note(files)];
        Self { heading: chart.heading(), blocks }
    }
}

impl Page {
    /// The whole document.
    pub fn html(&self) -> String {
        let mut writer = Writer { room: MOST_BYTES, has_figures: false };
        let (mut contents, mut body) = (String::new(), String::new());
        for (number, Section { heading, blocks }) in (1..).zip(&self.sections) {
            let heading = label(heading);
            contents += &format!("<li><a href=\"#section-{number}\">{heading}</a></li>\n");
            body += &format!(
                "<section id=\"section-{number}\">\n<h2>{heading}</h2>\n{}</section>\n",
                writer.blocks(blocks)
            );
        }
        let (title, font) = (label(&self.title), if writer.has_figures { font_face() } else { String::new() });
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <title>{title}</title>\n<style>\n{STYLE}{font}\n</style>\n</head>\n<body>\n\
             <header>\n<h1>{title}</h1>\n<nav aria-label=\"Contents\"><ul>\n{contents}</ul></nav>\n</header>\n\
             <main>\n{body}</main>\n<script>\n{SCRIPT}</script>\n</body>\n</html>\n"
        )
    }
}

struct Writer {
    /// The bytes that are left for figures and tables.
    room: usize,
    has_figures: bool,
}

impl Writer {
    fn blocks(&mut self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> String {
        let item = |text: &String| format!("<li>{}</li>", encode_text(text));
        match block {
            Block::Paragraph(text) => format!("<p>{}</p>\n", encode_text(text)),
            Block::Note(text) => note(text),
            Block::List(items) => list("ul", "list", items, item),
            Block::Warning(items) => list("ul", "warning", items, item),
            Block::Headlines(headlines) => list("ul", "headlines", headlines, |headline| {
                let Headline { subject, number, claim, detail } = headline;
                let [subject, number, claim, detail] = [subject, number, claim, detail].map(encode_text);
                format!(
                    "<li><h3>{subject}</h3><p><strong>{number}</strong> {claim}</p><p class=\"note\">{detail}</p></li>"
                )
            }),
            Block::Facts(facts) => list("dl", "facts", facts, |(name, fact)| {
                format!("<dt>{}</dt><dd>{}</dd>", label(name), encode_text(fact))
            }),
            Block::Code(text) => {
                let shown = &text[..text.floor_char_boundary(MOST_CODE_BYTES)];
                format!(
                    "<pre><code>{}</code></pre>\n{}",
                    encode_text(shown),
                    shortfall(shown.len(), text.len(), "bytes")
                )
            }
            Block::Figure(drawing) => {
                self.has_figures = true;
                self.within_room(format!("<figure tabindex=\"0\">\n{}</figure>\n", drawing.svg()))
            }
            Block::Table(Table { header, rows }) => {
                let shown = Table { header: header.clone(), rows: rows.iter().take(MOST_ROWS).cloned().collect() };
                let rest = shortfall(shown.rows.len(), rows.len(), "rows");
                self.within_room(format!("<div class=\"table\">\n{}</div>\n{rest}", shown.html()))
            }
            Block::Folded(summary, blocks) => {
                format!("<details>\n<summary>{}</summary>\n{}</details>\n", label(summary), self.blocks(blocks))
            }
        }
    }

    fn within_room(&mut self, html: String) -> String {
        let Some(room) = self.room.checked_sub(html.len()) else {
            return note("The page has no room for this; see its own file.");
        };
        self.room = room;
        html
    }
}

fn list<Item>(tag: &str, class: &str, items: &[Item], item: impl Fn(&Item) -> String) -> String {
    if items.is_empty() {
        return String::new();
    }
    let shown = items.iter().take(MOST_ITEMS).map(item).join("\n");
    format!("<{tag} class=\"{class}\">\n{shown}\n</{tag}>\n{}", shortfall(MOST_ITEMS, items.len(), "items"))
}

fn shortfall(shown: usize, all: usize, things: &str) -> String {
    let [first, of] = [shown, all].map(|count| grouped(count as u64));
    if shown < all { note(&format!("Only the first {first} of {of} {things} are shown.")) } else { String::new() }
}

fn note(text: &str) -> String {
    format!("<p class=\"note\">{}</p>\n", encode_text(text))
}

fn label(text: &str) -> String {
    encode_text(&clipped(text)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html(blocks: Vec<Block>, text: &str) -> String {
        Page { title: text.into(), sections: vec![Section { heading: text.into(), blocks }] }.html()
    }

    #[test]
    fn no_block_lets_text_become_markup() {
        let text = || "</title><img>".to_owned();
        let blocks = vec![
            Block::Paragraph(text()),
            Block::Note(text()),
            Block::List(vec![text()]),
            Block::Warning(vec![text()]),
            Block::Headlines(vec![Headline { subject: text(), number: text(), claim: text(), detail: text() }]),
            Block::Facts(vec![(text(), text())]),
            Block::Folded(text(), vec![Block::Code(text())]),
            Block::Table(Table { header: vec![text()], rows: vec![vec![text()]] }),
        ];
        let html = html(blocks, &text());
        assert_eq!(["<img", "&lt;img&gt;"].map(|form| html.matches(form).count()), [0, 18]);
    }

    #[test]
    fn a_page_stays_small_and_says_what_it_left_out() {
        let table = Table { header: vec!["id".into()], rows: vec![vec!["x".repeat(300)]; 1500] };
        let html = html(vec![Block::Table(table); 40], "");
        assert!(html.len() < MOST_BYTES + 100_000);
        assert!(html.contains("Only the first 1,000 of 1,500 rows") && html.contains("no room"));
    }
}
