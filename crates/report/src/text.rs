//! The one font of all figures, and text measured and wrapped in it. Lengths are in points.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use ttf_parser::Face;
use unicode_normalization::UnicodeNormalization;

/// The family of [`font`].
pub const FAMILY: &str = "DejaVu Sans";
/// What an SVG asks its viewer for. Verdana has nearly the same widths, so the layout holds.
pub const FONT_STACK: &str = "DejaVu Sans, Verdana, sans-serif";
/// The type size of titles.
pub const TITLE_SIZE: f64 = 8.0;
/// The type size of everything else.
pub const BODY_SIZE: f64 = 7.0;

/// From one baseline to the next, in ems.
const LINE_HEIGHT: f64 = 1.2;
/// From the top of a line to its baseline, in ems. This centres digits and capitals in the line.
const ASCENT: f64 = 0.96;
/// Where a word too long for a line is best broken: `pvs:killers=false,history=false`.
pub const JOINTS: [char; 3] = [':', ',', '/'];
/// The digits of an exponent.
pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// More characters than the name of an algorithm with all its options has.
const LONGEST_LABEL: usize = 400;

static FACE: LazyLock<Face> = LazyLock::new(|| Face::parse(font(), 0).expect("the built-in font is valid"));

/// The font file, which is built into the program.
pub fn font() -> &'static [u8] {
    dejavu::sans::regular()
}

/// Whether the font has the character.
pub fn has_glyph(character: char) -> bool {
    FACE.glyph_index(character).is_some()
}

/// A CSS rule that brings the font with it.
pub fn font_face() -> String {
    format!("@font-face{{font-family:'{FAMILY}';src:url(data:font/ttf;base64,{})}}", BASE64_STANDARD.encode(font()))
}

/// The width of one line. A character that the font lacks counts as an em, since a viewer will find it elsewhere.
pub fn width(line: &str, size: f64) -> f64 {
    let em = FACE.units_per_em();
    let advance = |character| FACE.glyph_index(character).and_then(|glyph| FACE.glyph_hor_advance(glyph));
    line.chars().map(|character| f64::from(advance(character).unwrap_or(em))).sum::<f64>() * size / f64::from(em)
}

/// Lines of text that hold only characters that XML allows.
#[derive(Clone, Debug)]
pub struct Label {
    lines: Vec<String>,
    size: f64,
}

impl Label {
    /// The text on one line; blank text has no lines, and so takes no room.
    pub fn new(text: &str, size: f64) -> Self {
        Self::wrapped(text, size, f64::INFINITY)
    }

    /// The text on as many lines as it needs to be no wider than `limit`.
    pub fn wrapped(text: &str, size: f64, limit: f64) -> Self {
        let fits = |line: &str| width(line.trim_end(), size) <= limit;
        let text = printable(text);
        let pieces = text
            .split_inclusive(' ')
            .flat_map(|word| word.split_inclusive(when(!fits(word), |character| JOINTS.contains(&character))))
            .flat_map(|part| part.split_inclusive(when(!fits(part), |_| true)));
        let mut lines: Vec<String> = Vec::new();
        for piece in pieces {
            match lines.last_mut() {
                Some(line) if fits(&format!("{line}{piece}")) => line.push_str(piece),
                _ => lines.push(piece.to_owned()),
            }
        }
        Self { lines, size }
    }

    /// The type size.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// The width of the widest line.
    pub fn width(&self) -> f64 {
        self.lines().map(|(line, _)| width(line, self.size)).fold(0.0, f64::max)
    }

    /// The height of all the lines.
    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * LINE_HEIGHT * self.size
    }

    /// Each line, with the depth of its baseline below the top of the label.
    pub fn lines(&self) -> impl Iterator<Item = (&str, f64)> {
        let baseline = |index| (index as f64 * LINE_HEIGHT + ASCENT) * self.size;
        self.lines.iter().enumerate().map(move |(index, line)| (line.trim_end(), baseline(index)))
    }
}

/// A pattern that matches nothing unless it is `needed`.
fn when(needed: bool, pattern: impl Fn(char) -> bool) -> impl Fn(char) -> bool {
    move |character| needed && pattern(character)
}

/// Collapses white space, as SVG does, and replaces the characters that XML forbids even when escaped.
pub fn printable(text: &str) -> String {
    let forbidden = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(forbidden, "\u{fffd}")
}

/// The text with each character that a font lacks written as its code point, which tells more than an empty box.
pub fn spelled(text: &str, has_glyph: fn(char) -> bool) -> String {
    let mut spelled = String::new();
    for character in text.nfc() {
        if character.is_whitespace() || has_glyph(character) {
            spelled.push(character);
        } else {
            spelled += &format!("[U+{:04X}]", u32::from(character));
        }
    }
    spelled
}

/// The [`printable`] text, cut short if it is too long for any label.
pub fn clipped(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, limit: f64) -> Vec<String> {
        Label::wrapped(text, BODY_SIZE, limit).lines().map(|(line, _)| line.to_owned()).collect()
    }

    #[test]
    fn lines_break_at_spaces_then_at_joints_then_anywhere() {
        assert_eq!(lines("at most 1,000 nodes", 45.0), ["at most", "1,000 nodes"]);
        assert_eq!(lines("pvs:killers=false,history=false", 70.0), ["pvs:killers=false,", "history=false"]);
        assert_eq!(lines("0123456789", 20.0), ["0123", "4567", "89"]);
    }

    #[test]
    fn blank_text_takes_no_room() {
        assert_eq!(Label::new(" \n", BODY_SIZE).height(), 0.0);
    }
}
