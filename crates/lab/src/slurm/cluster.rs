//! What Slurm says of itself and of its queue.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use super::job::LAST;
use crate::Error;

/// The settings that shape a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    /// `MaxArraySize`: every index of an array is below it.
    pub array_size: usize,
    /// Whether it allots memory. One that does not may know nothing of its nodes' memory, and refuse any request.
    pub allots_memory: bool,
}

impl Cluster {
    /// What most clusters have.
    pub const USUAL: Self = Self { array_size: 1001, allots_memory: true };

    /// Asks `scontrol`.
    pub fn ask() -> Result<Self, Error> {
        let settings = call("scontrol", &["show", "config"], "")?;
        let setting = |name| {
            let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
            pairs.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
        };
        let array_size = setting("MaxArraySize").and_then(|size| size.parse().ok()).filter(|&size| size > 0);
        Ok(Self {
            array_size: array_size.ok_or_else(|| Error::input("this cluster allows no job arrays (MaxArraySize)"))?,
            allots_memory: setting("SelectTypeParameters").is_some_and(|value| value.to_uppercase().contains("MEMORY")),
        })
    }
}

/// The jobs of a batch that are queued or running. All of it is read from their names, so no record can go stale.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue {
    steps: BTreeSet<usize>,
    /// The ids of the arrays.
    pub(super) arrays: BTreeSet<String>,
    /// The ids of jobs for the last step.
    pub(super) last: Vec<String>,
}

impl Queue {
    pub(super) fn ask(family: &str, name: &str) -> Result<Self, Error> {
        let options = ["--me", "--all", "--array", "--noheader", "--format=%F %K %j"];
        let (mut queue, mut others) = (Self::default(), BTreeSet::new());
        for line in call("squeue", &options, "")?.lines() {
            let [id, index, job] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
            let Some((batch, part)) = job.strip_prefix(family).and_then(|rest| rest.rsplit_once('.')) else { continue };
            if batch != name {
                others.insert(id.to_owned());
            } else if part == LAST {
                queue.last.push(id.to_owned());
            } else {
                queue.arrays.insert(id.to_owned());
                queue.steps.extend(
                    part.parse::<usize>().ok().zip(index.parse::<usize>().ok()).map(|(base, index)| base + index),
                );
            }
        }
        refuse(others.iter())?;
        Ok(queue)
    }

    /// Whether the step of this number is among them.
    pub fn holds(&self, number: usize) -> bool {
        self.steps.contains(&number)
    }

    /// Fails if there are any.
    pub fn expect_empty(&self) -> Result<(), Error> {
        refuse(self.arrays.iter().chain(&self.last))
    }
}

fn refuse<'ids>(ids: impl Iterator<Item = &'ids String>) -> Result<(), Error> {
    let ids: Vec<&str> = ids.map(String::as_str).collect();
    if ids.is_empty() {
        return Ok(());
    }
    Err(Error::input(format!(
        "jobs of an earlier submission for this folder are still in the queue; wait for them, or run: scancel {}",
        ids.join(" ")
    )))
}

/// Runs one of Slurm's commands on `input`, and returns what it prints.
pub(super) fn call(program: &str, arguments: &[impl AsRef<str>], input: &str) -> Result<String, Error> {
    let mut command = Command::new(program);
    command
        .args(arguments.iter().map(AsRef::as_ref))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    // A user's defaults for `squeue` could hide jobs, which would then be submitted twice.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
        command.env_remove(name);
    }
    let output = command.spawn().and_then(|mut child| {
        // One that refuses its options reads nothing, and says why itself.
        let _ = child.stdin.take().expect("it is piped").write_all(input.as_bytes());
        child.wait_with_output()
    });
    let output =
        output.map_err(|error| Error::input(format!("cannot run {program}: {error}; is this a Slurm login node?")))?;
    if !output.status.success() {
        return Err(Error::input(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
