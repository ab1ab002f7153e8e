//! From the lines of a suite to its entries, or to the list of all that is wrong with them.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use plylab_core::{NotationError, Record};
use rayon::prelude::*;

use super::text::{NOT_TEXT, is_garbled, lines, plain, trim};
use super::{Entry, MAX_POSITIONS};
use crate::{AnyPosition, Error, NamedGame};

/// Room for a typed tree of a million leaves.
const MAX_LINE_MEGABYTES: usize = 16;
/// So many lines are read at once, on all cores.
const BATCH: usize = 4096;
/// So many lines tell that a file is of another game, and no more of its faults are shown.
const SAMPLE: usize = 5;

/// PGN and PDN put a game's moves under its tags, and a suite its next position.
const AFTER_TAGS: &str = "these moves may belong to the tags above; join the lines, or end the tags with `*`";

/// Reads a position from each line that has one. `place` names the text in errors.
pub(super) fn entries(game: &NamedGame, text: &str, place: impl Display) -> Result<Vec<Entry>, Error> {
    let count = positions(game, text).take(MAX_POSITIONS + 1).count();
    if !(1..=MAX_POSITIONS).contains(&count) {
        let found = if count == 0 { "no" } else { "too many" };
        return Err(Error::input(format!("{place}: {found} positions; a suite has 1 to {MAX_POSITIONS}")));
    }
    let (mut entries, mut faults, mut doubts) = (Vec::with_capacity(count), Vec::new(), Vec::new());
    let (mut remaining, mut is_scored, mut follows_tags) = (positions(game, text), false, false);
    for _ in 0..count.div_ceil(BATCH) {
        let batch: Vec<_> = remaining.by_ref().take(BATCH).collect();
        let records: Vec<_> = batch.par_iter().map(|(line, _)| record(game, line)).collect();
        for (record, (line, number)) in records.into_iter().zip(batch) {
            let is_tags = line.starts_with('[') && line.ends_with("\"]");
            let may_go_on = std::mem::replace(&mut follows_tags, is_tags) && line.starts_with("1.");
            match record {
                Ok(_) if may_go_on => faults.push((number, NotationError::new(AFTER_TAGS))),
                Ok(mut record) => {
                    is_scored |= record.answers.score.is_some() && record.doubt.is_none();
                    doubts.extend(record.doubt.take().map(|doubt| (number, doubt)));
                    entries.push(Entry::new(record, entries.len() + 1));
                }
                Err(fault) => faults.push((number, fault)),
            }
        }
    }
    if !is_scored {
        faults.append(&mut doubts);
        faults.sort_by_key(|&(number, _)| number);
    }
    if faults.is_empty() {
        return Ok(entries);
    }
    if entries.is_empty() && is_garbled(text) && text.contains(|symbol| ('\u{1}'..'\t').contains(&symbol)) {
        return Err(Error::input(format!("{place}: not a text file; unpack it, or export its positions as text")));
    }
    let listed = faults.iter().map(|(number, fault)| format!("{place}:{number}: {fault}"));
    let fits = |other: &Arc<NamedGame>| positions(other, text).take(SAMPLE).all(|line| record(other, &line.0).is_ok());
    let listed: Vec<String> = match game.others().filter(|_| entries.is_empty()).find(fits) {
        Some(other) => {
            let (meant, given) = (&other.name, &game.name);
            let advice = format!("{place}: none of its {count} lines fits `{given}`; is it a suite for `{meant}`?");
            listed.take(SAMPLE).chain([advice]).collect()
        }
        None => listed.collect(),
    };
    Err(Error::Input(listed.join("\n")))
}

/// The lines that hold more than a comment, with their numbers.
fn positions<'text>(game: &NamedGame, text: &'text str) -> impl Iterator<Item = (Cow<'text, str>, usize)> {
    lines(text).map(|line| content(game, line)).zip(1..).filter(|(line, _)| !line.is_empty())
}

/// A line in plain characters, without its comment.
pub(super) fn content<'text>(game: &NamedGame, line: &'text str) -> Cow<'text, str> {
    match plain(line) {
        Cow::Borrowed(line) => trim(game.rules.without_comment(trim(line))).into(),
        Cow::Owned(line) => trim(game.rules.without_comment(trim(&line))).to_owned().into(),
    }
}

/// Reads the [`content`] of a line. Bytes that are not text do no harm in a remark that the game skips.
pub(super) fn record(game: &NamedGame, line: &str) -> Result<Record<Arc<dyn AnyPosition>>, NotationError> {
    if line.len() > MAX_LINE_MEGABYTES << 20 {
        return Err(NotationError::new(format!("the line is longer than the limit of {MAX_LINE_MEGABYTES} MB")));
    }
    match game.rules.record(line) {
        Ok(record) if record.id.as_deref().is_some_and(is_garbled) => Err(NotationError::new(NOT_TEXT)),
        Err(fault) if is_garbled(&fault.to_string()) => Err(NotationError::new(NOT_TEXT)),
        read => read,
    }
}
