//! Node rates of `pvs`, and the time that YBWC takes on two threads, over the shipped suites.
//!
//! Run with `cargo bench`. The throughput is in nodes a second, quiescence nodes included. YBWC's is in the nodes of
//! `pvs`, so the ratio of the two throughputs is the speedup.

use std::path::Path;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use plylab::lab::Suite;
use plylab::{Algorithm, Depth, Limits, Placement};

const DEPTHS: [(&str, u8); 4] = [("connect4", 15), ("checkers", 13), ("othello", 9), ("chess", 6)];

fn main() {
    let mut criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1)).configure_from_args();
    for (game, depth) in DEPTHS {
        let rules = plylab::catalogue().game(game).unwrap();
        let suite = Suite::find(&rules, Path::new(""), Path::new("built-in:middlegame")).unwrap();
        let mut spare = None;
        let mut search_all = |algorithm: &Algorithm, threads| {
            suite.entries.iter().fold((Duration::ZERO, 0), |(time, nodes), entry| {
                let (limits, placement) = (Limits::depth(Depth::new(depth)), Placement::Threads(threads));
                let report = entry.position.search(algorithm, limits, placement, &mut spare).unwrap().report;
                (time + report.elapsed, nodes + report.work.counters.nodes + report.work.counters.quiescence_nodes)
            })
        };
        let mut group = criterion.benchmark_group(game);
        group
            .sampling_mode(SamplingMode::Flat)
            .throughput(Throughput::Elements(search_all(&Algorithm::built_in("pvs"), 1).1));
        for (name, threads) in [("pvs", 1), ("ybwc", 2)] {
            let algorithm = Algorithm::built_in(name);
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|runs| (0..runs).map(|_| search_all(&algorithm, threads).0).sum())
            });
        }
    }
    criterion.final_summary();
}
