//! An experiment file and its results in a scratch folder, run through the library or the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use plylab::lab::{Build, Folder, Progress, Results, Row, Study};
use plylab::{Catalogue, Error};
use tempfile::TempDir;

use crate::command_line::{Record, plylab_in, records};

/// Quick rows that repeat exactly, and give no figure.
pub const PLAIN: &str = "games = 'uniform'\ngenerate = 10\ndepths = [2, 3]\nalgorithms = ['alpha-beta', 'minimax']\n";

pub fn build(digit: char) -> Build {
    Build { version: "0".to_owned(), commit: None, debug: true, executable_sha256: String::from_iter([digit; 64]) }
}

/// What a run said, and how many steps each of its stages had.
#[derive(Default)]
pub struct Heard {
    notes: Mutex<String>,
    stages: Mutex<Vec<(&'static str, usize)>>,
}

impl Progress for Heard {
    fn begin(&self, stage: &'static str, steps: usize) {
        self.stages.lock().unwrap().push((stage, steps));
    }

    fn note(&self, text: &str) {
        self.notes.lock().unwrap().push_str(text);
    }
}

impl Heard {
    pub fn notes(&self) -> String {
        self.notes.lock().unwrap().clone()
    }

    /// The rows and timelines that were searched.
    pub fn searches(&self) -> usize {
        self.stages.lock().unwrap().iter().filter(|stage| stage.0 != "checking").map(|stage| stage.1).sum()
    }
}

pub struct Workbench {
    folder: TempDir,
    pub catalogue: Catalogue,
}

impl Workbench {
    pub fn new(experiment: &str) -> Self {
        let bench = Self { folder: tempfile::tempdir().unwrap(), catalogue: plylab::catalogue() };
        bench.write("e.toml", experiment);
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `plylab` with `arguments`, which have no spaces, and returns all that it printed.
    #[track_caller]
    pub fn plylab(&self, arguments: &str, status: i32) -> String {
        let (stdout, stderr) = plylab_in(self.folder.path(), &Vec::from_iter(arguments.split(' ')), status);
        stdout + &stderr
    }

    pub fn study(&self, build_digit: char, host: &str) -> Study {
        let mut study = Study::new(&self.path("e.toml"), &self.catalogue, build(build_digit)).unwrap();
        study.host.name = host.to_owned();
        study
    }

    /// Runs the experiment into `out`, by one build on one host.
    pub fn run(&self) -> (Results, Heard) {
        self.run_as('a', "here").unwrap()
    }

    pub fn run_as(&self, build_digit: char, host: &str) -> Result<(Results, Heard), Error> {
        let heard = Heard::default();
        let results = self.study(build_digit, host).run(&mut Folder::open(&self.path("out"), &heard)?, &heard)?;
        Ok((results, heard))
    }

    /// The rows of a results folder, without their times.
    pub fn counts(&self, folder: &str) -> Vec<Record> {
        let mut rows = records(&self.read(&format!("{folder}/runs.csv")));
        rows.iter_mut().for_each(|row| drop(row.remove("seconds")));
        rows
    }
}

/// `rows` without what differs from run to run.
pub fn timeless(rows: &[Row]) -> Vec<Row> {
    rows.iter().map(|row| Row { seconds: 0.0, host: None, ..row.clone() }).collect()
}

/// The only journal of rows in a results folder.
pub fn journal(folder: &Path) -> PathBuf {
    let entries = fs::read_dir(folder.join(".plylab")).unwrap();
    entries.map(|entry| entry.unwrap().path().join("rows.csv")).find(|path| path.exists()).unwrap()
}
