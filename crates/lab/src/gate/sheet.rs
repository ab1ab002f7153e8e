//! The gate's files: CSV that lives in a user's repository, where people edit, merge and mistype it.

use std::path::Path;

use serde::de::DeserializeOwned;

use crate::results::replace as replace_file;
use crate::row::Guarded;
use crate::suite::read_text;
use crate::{Error, write_csv};

/// The version in each line's `format` column.
pub(super) const FORMAT: u32 = 1;

pub(super) fn format() -> u32 {
    FORMAT
}

/// Each record of the file, with the number of its line. Columns are found by name.
pub(super) fn read<Line: DeserializeOwned>(path: &Path) -> Result<Vec<(u64, Line)>, Error> {
    let text = read_text(path)?.0;
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::Headers).flexible(true).from_reader(text.as_bytes());
    let header = reader.headers().map_err(Error::file(path))?.clone();
    if header.len() < 2 {
        return Err(Error::input(format!("{}:1: expected a header with commas between its columns", path.display())));
    }
    let format = header.iter().position(|name| name == "format");
    let mut lines = Vec::new();
    for record in reader.records() {
        let record = record.map_err(Error::file(path))?;
        let number = record.position().map_or(0, csv::Position::line);
        let fault = |cause: String| Error::input(format!("{}:{number}: {cause}", path.display()));
        if record.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        if let Some(later) =
            format.and_then(|column| record.get(column)?.parse::<u32>().ok()).filter(|&format| format > FORMAT)
        {
            return Err(fault(format!("format {later}, and this plylab reads up to {FORMAT}; use a later plylab")));
        }
        if record.len() != header.len() {
            let cause = if record[0].starts_with("<<<<<<<") { "; a merge left a conflict here" } else { "" };
            return Err(fault(format!("{} cells under a header of {}{cause}", record.len(), header.len())));
        }
        let line = record.deserialize(Some(&header)).map_err(|error| match error.kind() {
            csv::ErrorKind::Deserialize { err, .. } => match err.field() {
                Some(column) => fault(format!("column `{}`: {}", &header[column as usize], err.kind())),
                None => fault(err.kind().to_string()),
            },
            _ => fault(error.to_string()),
        })?;
        lines.push((number, line));
    }
    Ok(lines)
}

/// Puts `lines` at `path`, in place of what it holds.
pub(super) fn replace<'lines, Line: Guarded + 'lines>(
    path: &Path,
    kind: &str,
    lines: impl IntoIterator<Item = &'lines Line>,
) -> Result<(), Error> {
    let (_, header, body) = prepare(path, kind, lines)?;
    replace_file(path, |output| write!(output, "{header}\n{body}"))
}

/// Puts `lines` after those at `path`. The file is replaced whole, so that no kill or full disk leaves half a line.
pub(super) fn append<Line: Guarded>(path: &Path, kind: &str, lines: &[Line]) -> Result<(), Error> {
    let (old, header, body) = prepare(path, kind, lines)?;
    let old = if old.trim().is_empty() { &header } else { old.trim_end() };
    replace_file(path, |output| write!(output, "{old}\n{body}"))
}

/// What `path` holds, and the header and body for `lines`. A file with another header is not ours to change.
fn prepare<'lines, Line: Guarded + 'lines>(
    path: &Path,
    kind: &str,
    lines: impl IntoIterator<Item = &'lines Line>,
) -> Result<(String, String, String), Error> {
    let mut bytes = Vec::new();
    write_csv(&mut bytes, lines).map_err(Error::file(path))?;
    let text = String::from_utf8_lossy(&bytes);
    let nothing =
        || Error::input(format!("{}: there is nothing to write: no row has counts that repeat", path.display()));
    let (header, body) = text.split_once('\n').ok_or_else(nothing)?;
    let old = if path.exists() { read_text(path)?.0 } else { String::new() };
    if old.trim_start().lines().next().is_some_and(|first| first.trim().replace('"', "") != header) {
        return Err(Error::input(format!("{} is not {kind} that plylab wrote, and is left alone", path.display())));
    }
    Ok((old, header.to_owned(), body.to_owned()))
}
