//! The whole plylab command line, with two games and two algorithms more.

mod kalah;
mod mobility;
mod pool;
mod scout;

fn main() -> std::process::ExitCode {
    let mut catalogue = plylab::catalogue();
    catalogue.games.extend([kalah::KALAH, mobility::OTHELLO_MOBILITY]);
    catalogue.algorithms.extend([pool::POOL, scout::SCOUT]);
    plylab::main(&catalogue)
}
