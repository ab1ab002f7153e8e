//! Rows on standard output.

use plylab_lab::{Error, Kind, MachineKind, Row, Status, write_csv};
use plylab_report::{Table, grouped};

use super::arguments::Format;
use super::{output, say};

pub(super) fn rows(rows: &[Row], format: Format) -> Result<(), Error> {
    match format {
        Format::Csv => output(|stdout| write_csv(stdout, rows)),
        Format::Json => output(|stdout| {
            serde_json::to_writer_pretty(&mut *stdout, rows)?;
            writeln!(stdout)
        }),
        Format::Text => say(format_args!("{}\n{}", rows.first().map(heading).unwrap_or_default(), table(rows))),
    }
}

fn heading(row: &Row) -> String {
    let plural = if row.workers == 1 { "" } else { "s" };
    let machine = match row.machine {
        MachineKind::Sequential => String::new(),
        MachineKind::Threads if row.oversubscribed => format!(", {} threads (more than there are cores)", row.workers),
        MachineKind::Threads => format!(", {} thread{plural}", row.workers),
        MachineKind::Simulated => format!(", {} simulated worker{plural}", row.workers),
    };
    format!("{}, {}{}{machine}", row.game, row.algorithm, if row.exact { "" } else { " (inexact)" })
}

/// The columns that a person wants, less those that no row fills.
fn table(rows: &[Row]) -> Table {
    type Cell = fn(&Row) -> Option<String>;
    let columns: [(&str, Cell); 14] = [
        ("position", |row| Some(row.position.0.clone())),
        ("depth", |row| row.depth.map(|depth| depth.to_string())),
        ("value", |row| row.value.map(|value| value.to_string())),
        ("result", |row| {
            Some(format!("{} in {} plies", if row.value?.0 > 0.0 { "win" } else { "loss" }, row.plies_to_end?))
        }),
        ("move", |row| row.best_move.clone()),
        ("known answer", |row| row.solved.map(|solved| if solved { "met" } else { "missed" }.to_owned())),
        ("nodes", |row| row.nodes.map(grouped)),
        ("leaves", |row| row.leaves.map(grouped)),
        ("quiescence", |row| row.quiescence_nodes.filter(|&count| count > 0).map(grouped)),
        ("width", |row| row.branching_factor.filter(|_| row.kind == Kind::Yardstick).map(|width| width.to_string())),
        ("seconds", |row| Some(format!("{:.3}", row.seconds))),
        ("virtual seconds", |row| row.virtual_time.map(|time| format!("{time:.6}"))),
        ("status", |row| (row.status != Status::Done).then(|| row.status.to_string())),
        ("line", |row| row.line.clone()),
    ];
    let columns: Vec<_> = columns.into_iter().filter(|(_, cell)| rows.iter().any(|row| cell(row).is_some())).collect();
    Table {
        header: columns.iter().map(|&(name, _)| name.to_owned()).collect(),
        rows: rows.iter().map(|row| columns.iter().map(|(_, cell)| cell(row).unwrap_or_default()).collect()).collect(),
    }
}
