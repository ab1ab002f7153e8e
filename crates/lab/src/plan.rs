//! From an experiment to the tasks that it needs, baselines and references included.

use std::sync::Arc;

use indexmap::IndexMap;
use plylab_core::Depth;
use plylab_parallel::{Algorithm, Placement};
use plylab_search::Limits;

use crate::experiment::Block;
use crate::{Error, Experiment, Job, Reference, Task, free_name};

const MAX_TASKS: usize = 5_000_000;

/// The tasks of an experiment, each once, in the order of their rows.
pub struct Plan {
    /// The tasks. A position's timed ones follow each other, with each repeat's baseline among them.
    pub tasks: Vec<Task>,
    /// The searches whose timelines are wanted, by name. Recording takes time, so they give no rows.
    pub timelines: IndexMap<String, Task>,
}

/// What makes two tasks the same, their references aside.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    game: String,
    suite: String,
    position: (String, String),
    job: (String, Option<Placement>),
    limits: Limits,
    repeat: usize,
}

struct Planner<'plan> {
    experiment: &'plan Experiment,
    tasks: IndexMap<Identity, Vec<Task>>,
    timelines: IndexMap<String, Task>,
}

impl Plan {
    /// Plans `experiment`.
    pub fn new(experiment: &Experiment) -> Result<Self, Error> {
        let size = experiment.blocks.iter().map(size).fold(0, usize::saturating_add);
        if size > MAX_TASKS {
            return Err(Error::input(format!("the experiment has about {size} rows, and the limit is {MAX_TASKS}")));
        }
        let mut planner = Planner { experiment, tasks: IndexMap::new(), timelines: IndexMap::new() };
        for block in &experiment.blocks {
            let depths: Vec<Option<Depth>> = or_else(block.depths.iter().copied().map(Some).collect(), None);
            for index in 0..block.count {
                depths.iter().try_for_each(|&depth| planner.position(block, index, depth))?;
            }
            if block.timeline {
                planner.timelines(block)?;
            }
        }
        Ok(Self { tasks: planner.tasks.into_values().flatten().collect(), timelines: planner.timelines })
    }
}

/// The seed of the simulated schedule for one repeat of an experiment with `seed`.
pub fn schedule_seed(seed: u64, repeat: usize) -> u64 {
    seed.wrapping_add(repeat as u64 - 1)
}

fn or_else<T>(items: Vec<T>, otherwise: T) -> Vec<T> {
    if items.is_empty() { vec![otherwise] } else { items }
}

/// Roughly how many tasks a block makes.
fn size(block: &Block) -> usize {
    let placements = block.threads.len().max(1) * block.repeats + block.simulate.len() * block.schedules;
    let jobs = block.algorithms.len().saturating_mul(placements) + block.yardsticks.len();
    jobs.saturating_mul(block.depths.len().max(1)).saturating_mul(block.count)
}

impl Planner<'_> {
    fn position(&mut self, block: &Block, index: usize, depth: Option<Depth>) -> Result<(), Error> {
        let limits = Limits { depth, time: block.time, nodes: block.nodes };
        for repeat in 1..=block.repeats.max(block.schedules) {
            for algorithm in &block.algorithms {
                for placement in self.placements(block, algorithm, repeat) {
                    let on_threads = matches!(placement, Placement::Threads(_));
                    let alone = on_threads && (algorithm.is_parallel() || block.timed || block.time.is_some());
                    let runs = if alone {
                        block.repeats
                    } else if placement.workers() > 1 {
                        block.schedules
                    } else {
                        1
                    };
                    if repeat <= runs {
                        let task =
                            Task::new(&block.suite, index, Job::Search(Arc::clone(algorithm), placement), limits)?;
                        self.search(block, Task { repeat, alone, ..task }, algorithm, placement);
                    }
                }
            }
        }
        for &yardstick in &block.yardsticks {
            let task = Task::new(
                &block.suite,
                index,
                Job::Yardstick(yardstick, block.memory),
                Limits { nodes: None, ..limits },
            )?;
            self.add(Task { alone: false, ..task });
        }
        Ok(())
    }

    /// Adds a recording of each scheme: on the first position, at the last depth, with the most workers.
    fn timelines(&mut self, block: &Block) -> Result<(), Error> {
        let limits = Limits { depth: block.depths.last().copied(), time: block.time, nodes: block.nodes };
        let placement = match block.simulate.iter().max() {
            Some(&workers) => self.simulated(block, workers, 1),
            None => Placement::Threads(block.threads.iter().copied().max().unwrap_or(1)),
        };
        for algorithm in block.algorithms.iter().filter_map(|algorithm| algorithm.with_timeline()) {
            let stem = format!("{}-{}", block.suite.game.options.name(), algorithm.options().name());
            let stem = stem.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "-");
            let name = free_name(&stem, |name| self.timelines.contains_key(name));
            self.timelines
                .insert(name, Task::new(&block.suite, 0, Job::Search(Arc::new(algorithm), placement), limits)?);
        }
        Ok(())
    }

    fn placements(&self, block: &Block, algorithm: &Algorithm, repeat: usize) -> Vec<Placement> {
        let simulated = |&workers: &usize| self.simulated(block, workers, repeat);
        if algorithm.is_parallel() {
            let threads = block.threads.iter().map(|&workers| Placement::Threads(workers));
            return or_else(threads.chain(block.simulate.iter().map(simulated)).collect(), Placement::Threads(1));
        }
        std::iter::once(Placement::Threads(1))
            .chain(block.simulate.iter().find(|&&workers| workers == 1).map(simulated))
            .collect()
    }

    fn simulated(&self, block: &Block, workers: usize, repeat: usize) -> Placement {
        let costs = self.experiment.calibration.costs(&block.suite.game);
        Placement::Simulated { workers, costs, seed: schedule_seed(self.experiment.seed, repeat) }
    }

    /// Adds a search, after the searches that it will be measured against.
    fn search(&mut self, block: &Block, mut task: Task, algorithm: &Algorithm, placement: Placement) {
        if let Some(baseline) = algorithm.baseline() {
            let (placement, repeat) = match placement {
                Placement::Threads(_) => (Placement::Threads(1), task.repeat),
                Placement::Simulated { .. } => (self.simulated(block, 1, 1), 1),
            };
            self.add(Task { job: Job::Search(Arc::new(baseline), placement), repeat, ..task.clone() });
        }
        // An inexact search is always set beside the exact one.
        let comparison = block.reference.clone().or_else(|| (!algorithm.is_exact()).then(Default::default));
        task.reference = comparison.and_then(|comparison| {
            Some(Reference {
                suite: comparison.suite.unwrap_or_else(|| Arc::clone(&block.suite)),
                algorithm: comparison.algorithm.unwrap_or_else(|| Arc::new(Algorithm::built_in("pvs"))),
                depth: comparison.depth.or(task.limits.depth)?,
            })
        });
        if let Some(Reference { suite, algorithm, depth }) = task.reference.clone() {
            let (job, limits) = (Job::Search(algorithm, Placement::Threads(1)), Limits::depth(depth));
            let (repeat, alone) = if block.timed { (task.repeat.min(block.repeats), true) } else { (1, false) };
            self.add(Task { suite, index: task.index, job, limits, repeat, alone, reference: None });
        }
        self.add(task);
    }

    /// Adds `task`, unless one that is already there can serve for both.
    fn add(&mut self, task: Task) {
        let job = match &task.job {
            Job::Search(algorithm, placement) => (algorithm.name(), Some(*placement)),
            Job::Yardstick(yardstick, _) => (yardstick.to_string(), None),
            Job::Perft => (String::new(), None),
        };
        let (game, suite) = (task.suite.game.name.clone(), task.suite.name.clone());
        let position = (task.entry().id.clone(), task.entry().position.text());
        let twins = self
            .tasks
            .entry(Identity { game, suite, position, job, limits: task.limits, repeat: task.repeat })
            .or_default();
        let named =
            |task: &Task| task.reference.as_ref().map(|to| (to.suite.game.name.clone(), to.algorithm.name(), to.depth));
        match twins.iter_mut().find(|twin| named(twin).zip(named(&task)).is_none_or(|(one, other)| one == other)) {
            Some(twin) => {
                twin.alone |= task.alone;
                if let (Job::Yardstick(_, memory), Job::Yardstick(_, more)) = (&mut twin.job, task.job) {
                    *memory = more.max(*memory);
                }
                twin.reference = twin.reference.take().or(task.reference);
            }
            None => twins.push(task),
        }
    }
}
