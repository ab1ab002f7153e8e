//! The syntax of nested lists: JSON's, and also `+3`, `.5`, a typeset minus and trailing commas.

use std::fmt::Display;

use plylab_core::{Depth, MAX_MOVES, NotationError};

pub enum Item {
    Leaf(f64),
    /// The indices of the children.
    List(Vec<usize>),
}

impl Item {
    pub fn leaf(&self) -> Option<f64> {
        match *self {
            Self::Leaf(value) => Some(value),
            Self::List(_) => None,
        }
    }
}

#[derive(Default)]
pub struct Parsed {
    /// In post-order, so the root is last.
    pub items: Vec<Item>,
    /// The tree without spaces or trailing commas.
    pub text: String,
}

/// Parses the tree at the head of `text`, and returns it with the moves that follow.
pub fn parse(text: &str) -> Result<(Parsed, &str), NotationError> {
    let mut parser = Parser { text, rest: text.trim_start(), parsed: Parsed::default() };
    parser.item(Depth::MAX)?;
    if parser.rest.starts_with(|symbol: char| !symbol.is_ascii_digit()) {
        return Err(parser.expected("only move numbers after the tree"));
    }
    Ok((parser.parsed, parser.rest))
}

struct Parser<'text> {
    text: &'text str,
    /// What is still to be read. It never starts with a space.
    rest: &'text str,
    parsed: Parsed,
}

impl<'text> Parser<'text> {
    /// Reads a subtree of at most `depth` plies, which bounds the recursion, and returns its index.
    fn item(&mut self, depth: Depth) -> Result<usize, NotationError> {
        let item = if self.token() == "[" { self.list(depth)? } else { self.leaf()? };
        self.parsed.items.push(item);
        Ok(self.parsed.items.len() - 1)
    }

    fn list(&mut self, depth: Depth) -> Result<Item, NotationError> {
        if depth == Depth::ZERO {
            return Err(self.error(format!("a tree is at most {} lists deep", Depth::MAX)));
        }
        self.advance();
        if self.token() == "]" {
            return Err(self.error("an empty list has no value; write a number for a leaf"));
        }
        let mut children = Vec::new();
        while self.token() != "]" {
            if children.len() == MAX_MOVES {
                return Err(self.error(format!("a list has at most {MAX_MOVES} children")));
            }
            self.parsed.text.push(if children.is_empty() { '[' } else { ',' });
            children.push(self.item(depth.less(1))?);
            match self.token() {
                "," => self.advance(),
                "]" => {}
                _ => return Err(self.expected("`,` or `]`")),
            }
        }
        self.advance();
        self.parsed.text.push(']');
        Ok(Item::List(children))
    }

    fn leaf(&mut self) -> Result<Item, NotationError> {
        let token = self.token();
        let number = token.replace(['\u{2212}', '\u{2013}'], "-").to_ascii_lowercase();
        // Asking for a digit keeps out `inf` and `nan`.
        let value = number.parse().ok().filter(|_| number.contains(|symbol: char| symbol.is_ascii_digit()));
        let value = value.ok_or_else(|| self.expected("a number or `[`"))?;
        if let Some(flaw) = flaw(&number, value) {
            return Err(self.error(format!("`{token}` {flaw}")));
        }
        self.advance();
        self.parsed.text.push_str(number.trim_start_matches('+'));
        Ok(Item::Leaf(value))
    }

    /// The bracket, comma or word that comes next; empty at the end.
    fn token(&self) -> &'text str {
        match self.rest.find(|symbol: char| "[],".contains(symbol) || symbol.is_whitespace()) {
            Some(end) => &self.rest[..end.max(1)],
            None => self.rest,
        }
    }

    fn advance(&mut self) {
        self.rest = self.rest[self.token().len()..].trim_start();
    }

    fn expected(&self, wanted: &str) -> NotationError {
        match self.token() {
            "" => self.error(format!("expected {wanted}, but the text ends")),
            found => self.error(format!("expected {wanted}, not `{found}`")),
        }
    }

    fn error(&self, cause: impl Display) -> NotationError {
        let column = 1 + self.text[..self.text.len() - self.rest.len()].chars().count();
        NotationError::new(format!("column {column}: {cause}"))
    }
}

/// Why `value` is not what the writer of `number` meant, if it is not. Fractions and numbers with an exponent are
/// rounded, as they are everywhere; a whole number written out in full is taken to mean every digit.
fn flaw(number: &str, value: f64) -> Option<&'static str> {
    let unsigned = number.trim_start_matches(['+', '-']);
    let (digits, exponent) = unsigned.split_once('e').unwrap_or((unsigned, ""));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_zero = |digits: &str| digits.trim_matches(['0', '.']).is_empty();
    if value.is_infinite() || (value == 0.0 && !is_zero(digits)) {
        Some("is beyond the range of a 64-bit float")
    } else if whole.len() > 1 && whole.starts_with('0') {
        Some("has a leading zero; a comma always starts a new child")
    } else if exponent.is_empty() && is_zero(fraction) && value != 0.0 && format!("{:.0}", value.abs()) != whole {
        Some("has more digits than a 64-bit float holds exactly")
    } else {
        None
    }
}
