//! The instructions that the hot paths execute, counted by Callgrind. `scripts/count-instructions` runs it.
//!
//! Only the functions marked as benchmarks are counted: not the making of their arguments, nor the dropping of their
//! results. Callgrind counts one thread, and a lone worker and the simulator both run on the caller's.
// The macros make public modules of their own.
#![allow(missing_docs)]

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use gungraun::{library_benchmark, library_benchmark_group};
use plylab::lab::{Calibration, Suite};
use plylab::search::{Budget, Table};
use plylab::{Algorithm, AnyPosition, Depth, Limits, Placement, Yardstick};

const POSITIONS: usize = 3;

/// The first positions of a shipped suite, and all that it takes to search them.
struct Work {
    positions: Vec<Arc<dyn AnyPosition>>,
    depth: Depth,
    algorithm: Algorithm,
    placement: Placement,
    spare: Option<Table>,
}

impl Work {
    fn new(game: &str, depth: u8) -> Self {
        let suite =
            Suite::find(&plylab::catalogue().game(game).unwrap(), Path::new(""), Path::new("built-in:middlegame"));
        let positions = suite.unwrap().entries.into_iter().take(POSITIONS).map(|entry| entry.position).collect();
        let (algorithm, placement) = (Algorithm::built_in("pvs"), Placement::Threads(1));
        // A shallow search maps the table, and fills whatever else is made on first use.
        let warm = Self { positions, depth: Depth::new(1), algorithm, placement, spare: None }.search();
        Self { depth: Depth::new(depth), ..warm }
    }

    fn by(self, algorithm: &str) -> Self {
        Self { algorithm: Algorithm::built_in(algorithm), ..self }
    }

    fn simulated(game: &str, depth: u8, workers: usize) -> Self {
        let costs = Calibration::shipped().costs(&plylab::catalogue().game(game).unwrap());
        Self { placement: Placement::Simulated { workers, costs, seed: 1 }, ..Self::new(game, depth).by("ybwc") }
    }

    fn search(mut self) -> Self {
        for position in &self.positions {
            black_box(
                position.search(&self.algorithm, Limits::depth(self.depth), self.placement, &mut self.spare).unwrap(),
            );
        }
        self
    }
}

#[library_benchmark]
#[bench::chess(Work::new("chess", 5))]
#[bench::othello(Work::new("othello", 7))]
#[bench::checkers(Work::new("checkers", 11))]
#[bench::connect4(Work::new("connect4", 11))]
fn pvs(work: Work) -> Work {
    work.search()
}

#[library_benchmark]
#[bench::othello(Work::new("othello", 6).by("alpha-beta"))]
fn alpha_beta(work: Work) -> Work {
    work.search()
}

#[library_benchmark]
#[bench::chess(Work::new("chess", 4))]
#[bench::othello(Work::new("othello", 6))]
#[bench::checkers(Work::new("checkers", 8))]
#[bench::connect4(Work::new("connect4", 7))]
fn perft(work: Work) -> Work {
    black_box(work.positions.iter().map(|position| position.perft(work.depth)).sum::<u64>());
    work
}

#[library_benchmark]
#[bench::othello(Work::simulated("othello", 7, 16))]
fn simulated_ybwc(work: Work) -> Work {
    work.search()
}

#[library_benchmark]
#[bench::othello(Work::new("othello", 6), "exact-tree".parse().unwrap())]
fn minimal_tree(mut work: Work, yardstick: Yardstick) -> Work {
    for position in &work.positions {
        black_box(position.measure(yardstick, work.depth, Budget::default(), &mut work.spare).unwrap());
    }
    work
}

library_benchmark_group!(name = paths, benchmarks = [pvs, alpha_beta, perft, simulated_ybwc, minimal_tree]);
gungraun::main!(library_benchmark_groups = paths);
