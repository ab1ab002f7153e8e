//! A timeline as JSON in the Trace Event Format, which Perfetto opens: one process, with a thread for each worker.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use plylab_parallel::MAX_WORKERS;
use plylab_search::{Activity, Span};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Recorded, Timeline};
use crate::Error;

const PROCESS: usize = 1;
/// The thread of worker 0. Viewers take thread 0 for the kernel's idle task.
const FIRST_THREAD: usize = 1;
const NANOSECONDS_A_MICROSECOND: f64 = 1e3;
const ACTIVITIES: [(Activity, Name); 3] =
    [(Activity::Searching, Name::Searching), (Activity::Scheduling, Name::Scheduling), (Activity::Idle, Name::Idle)];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Trace {
    trace_events: Vec<Event>,
    other_data: About,
}

#[derive(Serialize, Deserialize)]
struct About {
    #[serde(flatten)]
    subject: Recorded,
    microseconds: f64,
}

/// Times are in microseconds.
#[derive(Serialize, Deserialize)]
struct Event {
    name: Name,
    #[serde(rename = "ph")]
    phase: Phase,
    #[serde(rename = "pid")]
    process: usize,
    #[serde(rename = "tid")]
    thread: usize,
    #[serde(rename = "ts")]
    start: f64,
    #[serde(rename = "dur", skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(rename = "args", skip_serializing_if = "Option::is_none")]
    arguments: Option<Box<Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Name {
    Searching,
    Scheduling,
    Idle,
    #[serde(rename = "process_name")]
    Process,
    #[serde(rename = "thread_name")]
    Thread,
}

#[derive(Serialize, Deserialize)]
enum Phase {
    #[serde(rename = "X")]
    Complete,
    #[serde(rename = "M")]
    Metadata,
}

impl Event {
    fn naming(name: Name, worker: usize, text: String) -> Self {
        let (thread, arguments) = (FIRST_THREAD + worker, Some(Box::new(json!({ "name": text }))));
        Self { name, phase: Phase::Metadata, process: PROCESS, thread, start: 0.0, length: None, arguments }
    }

    fn of(span: &Span) -> Self {
        let (_, name) = ACTIVITIES.into_iter().find(|known| known.0 == span.activity).expect("each has a name");
        Self {
            name,
            phase: Phase::Complete,
            process: PROCESS,
            thread: FIRST_THREAD + span.worker,
            start: microseconds(span.from),
            length: Some(microseconds(span.to - span.from)),
            arguments: None,
        }
    }

    fn span(&self) -> Option<Span> {
        let (activity, _) = ACTIVITIES.into_iter().find(|known| known.1 == self.name)?;
        let (worker, from) = (self.thread.checked_sub(FIRST_THREAD)?, duration(self.start));
        Some(Span { worker, activity, from, to: from + duration(self.length?) })
    }
}

fn microseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / NANOSECONDS_A_MICROSECOND
}

fn duration(microseconds: f64) -> Duration {
    Duration::from_nanos((microseconds * NANOSECONDS_A_MICROSECOND).round() as u64)
}

impl Timeline {
    /// Writes the trace to `path`.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let title = Event::naming(Name::Process, 0, self.subject.to_string());
        let tracks =
            (0..self.subject.workers).map(|worker| Event::naming(Name::Thread, worker, format!("worker {worker}")));
        let trace = Trace {
            trace_events: std::iter::once(title).chain(tracks).chain(self.spans.iter().map(Event::of)).collect(),
            other_data: About { subject: self.subject.clone(), microseconds: microseconds(self.duration) },
        };
        let mut file = BufWriter::new(fs::File::create(path).map_err(Error::file(path))?);
        serde_json::to_writer(&mut file, &trace).map_err(Error::file(path))?;
        file.flush().map_err(Error::file(path))
    }

    /// Reads a trace that [`Timeline::write`] wrote, to the nanosecond.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = fs::read(path).map_err(Error::file(path))?;
        let Trace { trace_events, other_data } = serde_json::from_slice(&bytes).map_err(Error::file(path))?;
        let (subject, duration) = (other_data.subject, duration(other_data.microseconds));
        let spans = trace_events
            .iter()
            .filter(|event| matches!(event.phase, Phase::Complete))
            .map(|event| event.span().filter(|span| span.worker < subject.workers && span.to <= duration));
        let spans = spans.collect::<Option<_>>().filter(|_| (1..=MAX_WORKERS).contains(&subject.workers));
        let damaged =
            || Error::input(format!("{}: the events do not fit the search that the trace describes", path.display()));
        Ok(Self { spans: spans.ok_or_else(damaged)?, subject, duration })
    }
}
