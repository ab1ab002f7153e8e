//! A file that only grows, and from which no torn or damaged record is ever read.
//!
//! It is CSV under a header, and its first column is a checksum of the rest of each record.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::files::{BUFFER_BYTES, replace};
use crate::Error;

/// The first cell of the header, which is as long as that of a record.
const HEADING: &[u8] = b"checksum,";
/// The system keeps what a killed process wrote. Only a power cut can lose records, and only those written in a burst
/// shorter than this.
const SYNC_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Journal<Record> {
    path: PathBuf,
    file: File,
    synced: Instant,
    /// Whether the file may end within a record.
    is_torn: bool,
    record: PhantomData<fn(Record)>,
}

impl<Record: Serialize + Default> Journal<Record> {
    /// Opens or makes the journal at `path`, to add to it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.metadata().is_ok_and(|file| file.len() > 0) {
            replace(path, |output| output.write_all(&[HEADING, &header::<Record>()].concat()))?;
        }
        let open = || {
            let (mut file, mut last) = (File::options().read(true).append(true).open(path)?, [0]);
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
            let is_torn = last != *b"\n";
            io::Result::Ok(Self { path: path.to_owned(), file, synced: Instant::now(), is_torn, record: PhantomData })
        };
        open().map_err(Error::file(path))
    }

    /// Adds `record`, and returns it as CSV.
    pub fn append(&mut self, record: &Record) -> Result<Vec<u8>, Error> {
        let line = encode(record, false);
        // Not a bare newline, which could make whole a record that this run has taken for lost.
        let seal: &[u8] = if self.is_torn { b" (torn)\n" } else { b"" };
        let written = self.file.write_all(&[seal, checksum(&line).as_bytes(), &line].concat());
        self.is_torn = written.is_err();
        written.map_err(Error::file(&self.path))?;
        if self.synced.elapsed() > SYNC_INTERVAL {
            self.file.sync_data().map_err(Error::file(&self.path))?;
            self.synced = Instant::now();
        }
        Ok(line)
    }
}

impl<Record: DeserializeOwned> Journal<Record> {
    /// Hands `take` the sound records of the journal at `path`, if there is one. Columns are found by name.
    pub fn read(path: &Path, mut take: impl FnMut(Record) -> Result<(), Error>) -> Result<(), Error> {
        let Some(sound) = Sound::open(path)? else { return Ok(()) };
        csv::Reader::from_reader(sound).deserialize().try_for_each(|record| take(record.map_err(Error::file(path))?))
    }
}

/// The header of a CSV file of such records.
pub(crate) fn header<Record: Serialize + Default>() -> Vec<u8> {
    encode(&Record::default(), true).split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().to_vec()
}

fn encode(record: &impl Serialize, has_headers: bool) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().has_headers(has_headers).buffer_capacity(1024).from_writer(Vec::new());
    writer.serialize(record).expect("a record is flat");
    writer.into_inner().expect("memory takes every byte")
}

fn checksum(line: &[u8]) -> String {
    format!("{:08x},", u32::from_be_bytes(*Sha256::digest(line).first_chunk().expect("a digest has 32 bytes")))
}

/// A journal as plain CSV: the header and the sound records, without their checksums.
pub(super) struct Sound {
    file: BufReader<File>,
    record: Vec<u8>,
    /// How much of `record` has been read.
    taken: usize,
}

impl Sound {
    pub fn open(path: &Path) -> Result<Option<Self>, Error> {
        let open = || {
            let (mut file, mut record) = (BufReader::with_capacity(BUFFER_BYTES, File::open(path)?), Vec::new());
            file.read_until(b'\n', &mut record)?;
            io::Result::Ok(Self { file, taken: HEADING.len().min(record.len()), record })
        };
        path.exists().then(open).transpose().map_err(Error::file(path))
    }

    /// Quotes cannot say where a record ends, since a tear may have left one open. Checksums do.
    fn advance(&mut self) -> io::Result<()> {
        self.record.clear();
        self.taken = 0;
        loop {
            let start = self.record.len();
            if self.file.read_until(b'\n', &mut self.record)? == 0 {
                self.record.clear();
                return Ok(());
            }
            let first_cell = self.record[start..].get(..HEADING.len());
            if matches!(first_cell, Some([digits @ .., b',']) if digits.iter().all(u8::is_ascii_hexdigit)) {
                self.record.drain(..start);
            }
            if self.record.split_at_checked(HEADING.len()).is_some_and(|(sum, line)| sum == checksum(line).as_bytes()) {
                self.taken = HEADING.len();
                return Ok(());
            }
        }
    }
}

impl Read for Sound {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken == self.record.len() {
            self.advance()?;
        }
        (&self.record[self.taken..]).read(buffer).inspect(|count| self.taken += count)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[derive(Clone, Debug, Default, PartialEq, Serialize, serde::Deserialize)]
    struct Note {
        text: String,
        number: u64,
    }

    fn read(path: &Path) -> Vec<Note> {
        let mut notes = Vec::new();
        Journal::read(path, |note| {
            notes.push(note);
            Ok(())
        })
        .unwrap();
        notes
    }

    /// Some notes in a journal at `path`, and the length of the file before the first and after each.
    fn written(path: &Path) -> (Vec<Note>, Vec<usize>) {
        let texts = ["plain", "two\nlines, \"quoted\"\r\n", "é", "last"];
        let notes = texts.map(|text| Note { text: text.to_owned(), number: 123_456 });
        let (mut journal, length) = (Journal::open(path).unwrap(), || fs::read(path).unwrap().len());
        let mut ends = vec![length()];
        ends.extend(notes.iter().map(|note| journal.append(note).map(|_| length()).unwrap()));
        (notes.to_vec(), ends)
    }

    #[test]
    fn a_journal_cut_at_any_byte_keeps_its_whole_records_and_carries_on() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let ((notes, ends), bytes) = (written(file.path()), fs::read(&file).unwrap());
        for cut in ends[0]..=bytes.len() {
            fs::write(&file, &bytes[..cut]).unwrap();
            let whole = ends[1..].iter().filter(|&&end| end <= cut).count();
            assert_eq!(read(file.path()), notes[..whole], "cut at {cut}");
            let mut journal = Journal::open(file.path()).unwrap();
            notes[whole..].iter().for_each(|note| drop(journal.append(note).unwrap()));
            assert_eq!(read(file.path()), notes, "cut at {cut}");
        }
    }

    #[test]
    fn a_damaged_byte_costs_only_its_record() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let ((notes, ends), bytes) = (written(file.path()), fs::read(&file).unwrap());
        for place in (ends[1]..ends[2] - 1).filter(|&place| bytes[place] != b'"') {
            fs::write(&file, [&bytes[..place], b"\"", &bytes[place + 1..]].concat()).unwrap();
            assert_eq!(read(file.path()), [&notes[..1], &notes[2..]].concat(), "damage at {place}");
        }
    }
}
