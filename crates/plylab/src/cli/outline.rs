//! `run --dry-run`.

use std::path::Path;

use plylab_lab::{Outline, Tally};
use plylab_report::{Table, grouped};

use super::printable;

pub(super) fn describe(outline: &Outline, folder: &Path) -> String {
    let count = |count: usize| grouped(count as u64);
    let line = |names: [String; 3], tally: &Tally| [names, [tally.rows, tally.timed, tally.stored].map(count)].concat();
    let groups = outline.groups.iter();
    let table = Table {
        header: ["game", "algorithm", "machine", "rows", "timed", "stored"].map(str::to_owned).to_vec(),
        rows: groups
            .map(|((game, algorithm, machine), tally)| {
                line([game.clone(), algorithm.clone(), machine.to_string()], tally)
            })
            .collect(),
    };
    let Tally { rows, timed, stored } = outline.total;
    let moved = if outline.has_other_build { "Another build's results there would move to earlier/.\n" } else { "" };
    printable(&format!(
        "{}\n\n{table}\nRows: {} ({} timed). Positions: {}. Timelines: {}.\nStored in {}: {}. To run: {}.\n{moved}",
        outline.title,
        count(rows),
        count(timed),
        count(outline.positions),
        count(outline.timelines),
        folder.display(),
        count(stored),
        count(rows - stored),
    ))
}
