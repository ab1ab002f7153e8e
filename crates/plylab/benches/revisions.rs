//! Times two plylab binaries in turns, and fails if the second is slower. `scripts/compare-revisions` runs it.
//!
//! The sample is a round: one process of each binary, back to back. Positions would not do, since those of one process
//! share its luck with the machine, and their interval would be too narrow.

use std::error::Error;
use std::process::{Command, ExitCode};

use plylab::lab::{Change, Comparison, Measure, Row, Text};

const DEPTHS: [(&str, u8); 4] = [("chess", 5), ("othello", 7), ("checkers", 11), ("connect4", 12)];
/// Allows for where the linker happens to put the code, which no number of rounds averages out.
const LIMIT: f64 = 1.03;
/// Of an error; 1 says that the new binary is slower.
const TROUBLE: u8 = 2;

fn main() -> ExitCode {
    compare().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(TROUBLE)
    })
}

fn compare() -> Result<ExitCode, Box<dyn Error>> {
    // Cargo adds `--bench` at the end.
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [old, new, rounds, ..] = &arguments[..] else { return Err("give two plylab binaries and the rounds".into()) };
    let rounds: usize = rounds.parse().ok().filter(|&rounds| rounds > 1).ok_or("give at least 2 rounds")?;
    let (binaries, mut rows) = ([old, new], [Vec::new(), Vec::new()]);
    for round in 0..=rounds {
        for (game, depth) in DEPTHS {
            // Each goes first in every other round, so that a drift in the machine's speed favours neither.
            for side in [round % 2, 1 - round % 2] {
                let row = Row { setup: Text(round.to_string()), ..search(binaries[side], game, depth)? };
                // The first round only loads the binaries.
                rows[side].extend((round > 0).then_some(row));
            }
        }
    }
    let changes = Comparison::new(&rows[0], &rows[1]).changes;
    println!("game      old (s)  new (s)  new / old  95% interval    nodes");
    let mut status = ExitCode::SUCCESS;
    for (game, _) in DEPTHS {
        let find = |measure| changes.iter().find(|change| change.game == game && change.measure == measure);
        let (
            Some(&Change { a: Some(old), b: Some(new), change: Some(ratio), low: Some(low), high: Some(high), .. }),
            Some(&Change { change: Some(nodes), .. }),
        ) = (find(Measure::Seconds), find(Measure::Nodes))
        else {
            return Err(format!("{game} has no times to compare").into());
        };
        let verdict = if low > LIMIT {
            status = ExitCode::FAILURE;
            "  slower"
        } else if high < LIMIT.recip() {
            "  faster"
        } else if high > LIMIT {
            "  too noisy to tell"
        } else {
            ""
        };
        println!("{game:8} {old:8.3} {new:8.3} {ratio:10.3}  {low:.3} to {high:.3}  {nodes:.3}{verdict}");
    }
    Ok(status)
}

/// The totals of `pvs` over a shipped suite. The time is the binary's own, which leaves out its start and its table.
fn search(binary: &str, game: &str, depth: u8) -> Result<Row, Box<dyn Error>> {
    let arguments = format!("search --game {game} --suite built-in:middlegame --depth {depth} --format csv");
    let output =
        Command::new(binary).args(arguments.split(' ')).output().map_err(|error| format!("{binary}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{binary} {arguments}: {}", String::from_utf8_lossy(&output.stderr).trim()).into());
    }
    let mut reader = csv::Reader::from_reader(&output.stdout[..]);
    let header = reader.headers()?.clone();
    let records = reader.records().collect::<Result<Vec<_>, _>>()?;
    // By name, since the other columns may differ between revisions.
    let total = |name: &str| -> Result<f64, Box<dyn Error>> {
        let column = header.iter().position(|heading| heading == name).ok_or(format!("{binary} gives no {name}"))?;
        Ok(records.iter().map(|record| record[column].parse::<f64>()).sum::<Result<f64, _>>()?)
    };
    let (seconds, nodes) = (total("seconds")?, Some(total("nodes")? as u64));
    Ok(Row { game: game.to_owned(), seconds, nodes, alone: true, ..Row::default() })
}
