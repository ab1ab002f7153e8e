//! plylab beside its peers. Each line is one run of both, turn about, on the same positions, and checks that they
//! give the same answers.

mod floors;
mod generic;
mod solvers;

use std::time::{Duration, Instant};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["generic"] => generic::compare(),
        ["floors"] => floors::compare(),
        ["connect4", program, threads, suite, count] => {
            solvers::connect_four(program, number(threads), suite, number(count))
        }
        ["othello", program, threads, suite, count] => solvers::othello(program, number(threads), suite, number(count)),
        _ => {
            eprintln!("usage: peers generic | floors | (connect4 | othello) PROGRAM THREADS SUITE COUNT");
            std::process::exit(2);
        }
    }
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("`{text}` is not a number"))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (std::hint::black_box(work()), started.elapsed())
}

fn print(work: &str, ours: Duration, peer: Duration) {
    let (ours, peer) = (ours.as_secs_f64(), peer.as_secs_f64());
    println!("{work:<64} plylab {ours:7.3} s   peer {peer:7.3} s   {:5.2}x", peer / ours);
}
