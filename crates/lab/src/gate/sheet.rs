//! The gate's files: CSV that lives in a user's repository, where people edit, merge and mistype it.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::results::{header, replace};
use crate::row::Guarded;
use crate::suite::read_text;
use crate::{Error, write_csv};

/// The version in each line's `format` column.
pub(super) const FORMAT: u32 = 1;
const CONFLICT: &str = "<<<<<<<";

pub(super) fn format() -> u32 {
    FORMAT
}

/// A line of such a file.
pub(super) trait Line: Serialize + DeserializeOwned + Default + Guarded {
    /// What the file is called.
    const KIND: &str;

    /// Its simulated time, the one number that can be read and yet be none.
    fn time(&self) -> Option<f64>;
}

fn columns<Own: Line>() -> Vec<String> {
    String::from_utf8_lossy(&header::<Own>()).trim().split(',').map(str::to_owned).collect()
}

fn records(text: &str) -> impl Iterator<Item = csv::StringRecord> {
    let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Text in memory, with any number of cells a line, cannot fail to be read.
    reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.trim().is_empty()))
}

/// Each line of the file, with its number. Columns are found by name.
pub(super) fn read<Own: Line>(path: &Path) -> Result<Vec<(u64, Own)>, Error> {
    let (text, mut lines) = (read_text(path)?.0, Vec::new());
    let header = records(&text).next().unwrap_or_default();
    for record in records(&text) {
        let number = record.position().map_or(0, csv::Position::line);
        let fault = |cause: String| Error::input(format!("{}:{number}: {cause}", path.display()));
        if let Some(cause) = record[0]
            .starts_with(CONFLICT)
            .then(|| "a merge left a conflict here".to_owned())
            .or_else(|| too_late(&header, &record))
        {
            return Err(fault(cause));
        }
        // Files that were joined have their header more than once.
        if record == header {
            let is_missing = |column: &String| column != "format" && !header.iter().any(|given| given == column);
            match columns::<Own>().into_iter().find(is_missing) {
                Some(column) => {
                    return Err(fault(format!(
                        "no column `{column}`; is this {}, with commas between its cells?",
                        Own::KIND
                    )));
                }
                None => continue,
            }
        }
        if record.len() != header.len() {
            return Err(fault(format!("{} cells under a header of {}", record.len(), header.len())));
        }
        let line: Own = record.deserialize(Some(&header)).map_err(|error| match error.kind() {
            csv::ErrorKind::Deserialize { err, .. } => match err.field() {
                Some(column) => fault(format!("column `{}`: {}", &header[column as usize], err.kind())),
                None => fault(err.kind().to_string()),
            },
            _ => fault(error.to_string()),
        })?;
        if line.time().is_some_and(|time| !time.is_finite() || time < 0.0) {
            return Err(fault("column `virtual_time`: not a time".to_owned()));
        }
        lines.push((number, line));
    }
    Ok(lines)
}

/// Refuses a `path` that holds anything which writing such lines would lose: another kind of file, a column that
/// somebody added, or a later format.
pub(super) fn may_replace<Own: Line>(path: &Path) -> Result<(), Error> {
    let text = if path.exists() { read_text(path)?.0 } else { String::new() };
    let Some(header) = records(&text).find(|record| !record[0].starts_with(CONFLICT)) else { return Ok(()) };
    let columns = columns::<Own>();
    let foreign = header.iter().find(|given| !columns.iter().any(|column| column == given));
    let cause = match foreign {
        _ if 2 * header.len() < columns.len() => Some(format!("this is not {}", Own::KIND)),
        Some(column) => Some(format!("{} has no column `{column}`", Own::KIND)),
        None => records(&text).find_map(|record| too_late(&header, &record)),
    };
    cause.map_or(Ok(()), |cause| Err(Error::input(format!("{} is left alone: {cause}", path.display()))))
}

/// Replaces the file whole, so that no kill or full disk leaves half a line.
pub(super) fn write<'lines, Own: Line + 'lines>(
    path: &Path,
    lines: impl IntoIterator<Item = &'lines Own>,
) -> Result<(), Error> {
    may_replace::<Own>(path).and_then(|()| replace(path, |output| write_csv(output, lines)))
}

fn too_late(header: &csv::StringRecord, record: &csv::StringRecord) -> Option<String> {
    let format: u32 = record.get(header.iter().position(|column| column == "format")?)?.parse().ok()?;
    (format > FORMAT).then(|| format!("format {format}, and this plylab reads up to {FORMAT}; use a later plylab"))
}
