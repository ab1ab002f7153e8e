//! Where results came from: all that it takes to repeat them.

use std::time::SystemTime;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::{Calibration, Experiment, Figure, Verdict};

/// The program that ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// Its version.
    pub version: String,
    /// The commit that it was built from, with `-modified` if the sources differed; none outside a checkout.
    pub commit: Option<String>,
    /// Whether it had debug assertions, and so times that mean little.
    pub debug: bool,
}

/// A suite that a run used.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SuiteHash {
    /// The game.
    pub game: String,
    /// The suite's name.
    pub name: String,
    /// Its SHA-256.
    pub sha256: String,
    /// How many positions it has.
    pub positions: usize,
}

/// The contents of `manifest.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the stored formats.
    pub format: u32,
    /// The experiment's title.
    pub title: String,
    /// The program.
    #[serde(flatten)]
    pub build: Build,
    /// When the run ended, in UTC.
    pub date: String,
    /// The processor.
    pub cpu: String,
    /// The cores that the run could use.
    pub cores: usize,
    /// The operating system and architecture.
    pub system: String,
    /// The experiment's seed.
    pub seed: u64,
    /// The experiment file, as it was named.
    pub experiment: String,
    /// What it said.
    pub experiment_text: String,
    /// Its SHA-256.
    pub experiment_sha256: String,
    /// The SHA-256 of `runs.csv`, once that is written.
    pub runs_sha256: String,
    /// The suites.
    pub suites: Vec<SuiteHash>,
    /// The costs of the simulated machine.
    pub calibration: Calibration,
    /// What the checks came to.
    pub checks: Verdict,
    /// The figures that the experiment declares.
    pub figures: Vec<Figure>,
}

impl Manifest {
    /// The version of the formats that this program writes.
    pub const FORMAT: u32 = 1;

    /// The manifest of a run of `experiment`, read from `file`, on this host.
    pub fn new(experiment: &Experiment, file: String, build: Build, checks: Verdict) -> Self {
        let suites = experiment.blocks.iter().map(|block| &block.suite).map(|suite| SuiteHash {
            game: suite.game.name.clone(),
            name: suite.name.clone(),
            sha256: suite.hash.clone(),
            positions: suite.entries.len(),
        });
        Self {
            format: Self::FORMAT,
            title: experiment.title.clone(),
            build,
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            cpu: processor(),
            cores: plylab_parallel::cores(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            seed: experiment.seed,
            experiment: file,
            experiment_text: experiment.text.clone(),
            experiment_sha256: experiment.hash.clone(),
            runs_sha256: String::new(),
            suites: suites.collect::<IndexSet<_>>().into_iter().collect(),
            calibration: experiment.calibration.clone(),
            checks,
            figures: experiment.figures.clone(),
        }
    }

    /// The command that repeats the run.
    pub fn command(&self) -> String {
        format!("plylab run {}", self.experiment)
    }

    /// Where the results came from, as named facts for people.
    pub fn provenance(&self) -> Vec<(&'static str, String)> {
        let facts = [
            ("Program", format!("plylab {} {}", self.build.version, self.build.commit.as_deref().unwrap_or_default())),
            ("Date", self.date.clone()),
            ("Host", format!("{}, {} cores, {}", self.cpu, self.cores, self.system)),
            ("Seed", self.seed.to_string()),
            ("Experiment", format!("SHA-256 {}", self.experiment_sha256)),
        ];
        let suite = |suite: &SuiteHash| ("Suite", format!("{} ({}), SHA-256 {}", suite.name, suite.game, suite.sha256));
        facts.into_iter().chain(self.suites.iter().map(suite)).collect()
    }
}

/// The name of this host's processor.
pub(crate) fn processor() -> String {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system
        .ok()
        .and_then(|system| Some(system.cpus().first()?.brand().trim().to_owned()))
        .unwrap_or_else(|| "unknown".to_owned())
}
