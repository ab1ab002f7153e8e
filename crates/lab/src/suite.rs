//! Lists of positions: read from a file, or generated from a seed.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;
use plylab_core::{Answers, Record, mix_pair};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::{AnyPosition, Error, NamedGame};

/// The largest file of positions or settings that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_POSITIONS: usize = 1_000_000;
/// A suite with this many bad lines is most likely of another game.
const MAX_FAULTS_SHOWN: usize = 50;

/// One position of a suite.
#[derive(Clone)]
pub struct Entry {
    /// Its id in the suite, or else its number there, from 1. No two in a suite have the same.
    pub id: String,
    /// The position.
    pub position: Arc<dyn AnyPosition>,
    /// What the suite says of it.
    pub answers: Answers,
}

impl Entry {
    /// A position on its own.
    pub fn read(game: &NamedGame, text: &str) -> Result<Self, Error> {
        let record = game.rules.record(trim(text))?;
        match record.doubt {
            Some(doubt) => Err(doubt.into()),
            None => Ok(Self::new(record, 1)),
        }
    }

    fn new(record: Record<Arc<dyn AnyPosition>>, number: usize) -> Self {
        Self { id: record.id.unwrap_or_else(|| number.to_string()), position: record.position, answers: record.answers }
    }
}

/// The positions of one game, in order.
#[derive(Clone)]
pub struct Suite {
    /// The game.
    pub game: Arc<NamedGame>,
    /// Where they came from: a file as the user named it, `generated:seed=N`, `listed:HASH` or `start`.
    pub name: String,
    /// The SHA-256 of the file, or of the positions' texts.
    pub hash: String,
    /// The positions.
    pub entries: Vec<Entry>,
}

impl Suite {
    /// The game's starting position.
    pub fn start(game: &Arc<NamedGame>) -> Result<Self, Error> {
        let missing = || Error::input(format!("`{}` has no starting position; give a position or a suite", game.name));
        let position = game.rules.start().ok_or_else(missing)?;
        Ok(Self::of(game, "start", vec![Entry::new(position.into(), 1)]))
    }

    /// Positions that were given one by one.
    pub fn listed(game: &Arc<NamedGame>, entries: Vec<Entry>) -> Self {
        let number = |(entry, number): (Entry, usize)| {
            if entry.id == "1" { Entry { id: number.to_string(), ..entry } } else { entry }
        };
        let suite = Self::of(game, "", entries.into_iter().zip(1..).map(number).collect());
        // Two lists are two suites, and must not be mistaken for each other.
        Self { name: format!("listed:{}", &suite.hash[..8]), ..suite }
    }

    /// Reads a file with a position on each line. Every bad line is reported, and none is skipped.
    pub fn read(game: &Arc<NamedGame>, path: &Path, name: &str) -> Result<Self, Error> {
        let (text, hash) = read_text(path)?;
        let text = text.replace("\r\n", "\n");
        let lines =
            text.split(['\n', '\r']).map(trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let lines: Vec<(&str, usize)> = lines.collect();
        if !(1..=MAX_POSITIONS).contains(&lines.len()) {
            let count = lines.len();
            return Err(Error::input(format!(
                "{}: {count} positions; a suite has 1 to {MAX_POSITIONS}",
                path.display()
            )));
        }
        let records: Vec<_> = lines.iter().map(|&(line, _)| game.rules.record(line)).collect();
        let is_scored = records.iter().flatten().any(|record| record.answers.score.is_some() && record.doubt.is_none());

        let (mut entries, mut faults) = (Vec::new(), Vec::new());
        for (record, (_, line)) in records.into_iter().zip(lines) {
            match record.and_then(|mut record| record.doubt.take().filter(|_| !is_scored).map_or(Ok(record), Err)) {
                Ok(record) => entries.push(Entry::new(record, entries.len() + 1)),
                Err(fault) => faults.push(format!("{}:{line}: {fault}", path.display())),
            }
        }
        if faults.len() > MAX_FAULTS_SHOWN {
            let more = faults.split_off(MAX_FAULTS_SHOWN).len();
            faults.push(format!("and {more} more; is this a suite for `{}`?", game.name));
        }
        if faults.is_empty() {
            Ok(Self::hashed(game, name, hash, entries))
        } else {
            Err(Error::Input(faults.join("\n")))
        }
    }

    /// The first `count` different positions that the game's sampler makes from `seed`.
    pub fn generate(game: &Arc<NamedGame>, count: usize, seed: u64) -> Result<Self, Error> {
        let refusal =
            |cause: String| Error::input(format!("cannot generate {count} positions of `{}`: {cause}", game.name));
        let sample =
            game.rules.sample.as_ref().ok_or_else(|| refusal("this game's positions must be given".to_owned()))?;
        if !(1..=MAX_POSITIONS).contains(&count) {
            return Err(refusal(format!("a suite has 1 to {MAX_POSITIONS}")));
        }
        let (mut texts, mut attempts) = (IndexSet::new(), 0);
        while texts.len() < count {
            if attempts > 1000 + 50 * texts.len() as u64 {
                return Err(refusal(format!("self-play found only {} different ones", texts.len())));
            }
            let batch = attempts..attempts + (count - texts.len()).min(1000) as u64;
            attempts = batch.end;
            texts.extend(
                batch.into_par_iter().filter_map(|attempt| sample(mix_pair(seed, attempt))).collect::<Vec<_>>(),
            );
        }
        let entries = texts.iter().zip(1..).map(|(text, number)| Ok(Entry::new(game.rules.record(text)?, number)));
        Ok(Self::of(game, &format!("generated:seed={seed}"), entries.collect::<Result<_, Error>>()?))
    }

    /// The same positions in a variant of the game.
    pub(crate) fn in_game(&self, game: &Arc<NamedGame>) -> Result<Self, Error> {
        let moved = |entry: &Entry| Ok(Entry { position: game.position(&entry.position.text())?, ..entry.clone() });
        let entries = self.entries.iter().map(moved).collect::<Result<_, Error>>()?;
        Ok(Self { game: Arc::clone(game), name: self.name.clone(), hash: self.hash.clone(), entries })
    }

    fn of(game: &Arc<NamedGame>, name: &str, entries: Vec<Entry>) -> Self {
        let text: String = entries.iter().map(|entry| entry.position.text() + "\n").collect();
        Self::hashed(game, name, sha256(text.as_bytes()), entries)
    }

    fn hashed(game: &Arc<NamedGame>, name: &str, hash: String, mut entries: Vec<Entry>) -> Self {
        let mut taken = HashSet::new();
        for (entry, number) in entries.iter_mut().zip(1..) {
            while !taken.insert(entry.id.clone()) {
                entry.id = format!("{} #{number}", entry.id);
            }
        }
        Self { game: Arc::clone(game), name: name.to_owned(), hash, entries }
    }
}

/// Some published suites end each record with a NUL.
fn trim(line: &str) -> &str {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\0')
}

/// A file's text, and the SHA-256 of its bytes.
pub(crate) fn read_text(path: &Path) -> Result<(String, String), Error> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(Error::file(path))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::input(format!("{}: larger than the limit of {} MB", path.display(), MAX_FILE_BYTES >> 20)));
    }
    Ok((encoding_rs::UTF_8.decode(&bytes).0.into_owned(), sha256(&bytes)))
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
