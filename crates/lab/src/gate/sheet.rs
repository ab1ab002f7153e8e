//! The gate's files: CSV that lives in a user's repository, where people edit, merge and mistype it.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;
use crate::results::{header, replace};
use crate::row::Guarded;
use crate::suite::read_text;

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
        if let Some(cause) = format.and_then(|column| too_late(record.get(column)?)) {
            return Err(fault(cause));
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

/// What `path` holds, if that is nothing or a file of such lines that this plylab may change.
pub(super) fn own_text<Line: Serialize + Default>(path: &Path, kind: &str) -> Result<String, Error> {
    let text = if path.exists() { read_text(path)?.0 } else { String::new() };
    let mut lines = text.lines().map(|line| line.trim().replace('"', "")).filter(|line| !line.is_empty());
    if lines.next().is_some_and(|first| first.as_bytes() != header::<Line>().trim_ascii()) {
        return Err(Error::input(format!("{} is not {kind} that plylab wrote, and is left alone", path.display())));
    }
    let refusal = lines.find_map(|line| too_late(line.rsplit(',').next()?));
    refusal.map_or(Ok(text.clone()), |cause| Err(Error::input(format!("{}: {cause}", path.display()))))
}

/// Puts `lines` after the `earlier` text. The file is replaced whole, so that no kill or full disk leaves half a line.
pub(super) fn write<'lines, Line: Guarded + Default + 'lines>(
    path: &Path,
    earlier: &str,
    lines: impl IntoIterator<Item = &'lines Line>,
) -> Result<(), Error> {
    replace(path, |output| {
        match earlier.trim() {
            "" => output.write_all(&header::<Line>())?,
            earlier => writeln!(output, "{earlier}")?,
        }
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(output);
        lines.into_iter().try_for_each(|line| writer.serialize(line.guarded()))?;
        writer.flush()
    })
}

fn too_late(format: &str) -> Option<String> {
    let later = format.parse::<u32>().ok().filter(|&format| format > FORMAT)?;
    Some(format!("format {later}, and this plylab reads up to {FORMAT}; use a later plylab"))
}
