//! The note under a figure.

use indexmap::IndexSet;
use itertools::Itertools;
use plylab_lab::{Average, Measure, Summary};

use super::layout::Layout;

impl Layout<'_> {
    /// How the points were averaged, and what is missing from them.
    pub fn note(&self) -> String {
        let measure = self.figure.y[0];
        let mean =
            if matches!(measure.average(), Average::Ratio | Average::Excess) { "Geometric means" } else { "Means" };
        let (fewest, most) = self.all().map(|summary| summary.n).minmax().into_option().unwrap_or_default();
        let intervals = if self.figure.stacked { "" } else { ", with 95% intervals" };
        let mut note = match (fewest, most) {
            (_, 0) => "No row fits this figure.".to_owned(),
            (_, 1) => "One position.".to_owned(),
            _ if fewest == most => format!("{mean} over {most} positions{intervals}."),
            _ => format!("{mean} over {fewest} to {most} positions{intervals}."),
        };
        let against: IndexSet<&str> = self.all().filter_map(|summary| summary.against.as_deref()).collect();
        match measure {
            Measure::LeavesOverMinimal | Measure::NodesOverMinimal => {
                note += " A search's count is that of its last iteration.";
                if self.all().any(|summary| summary.value < Some(1.0)) {
                    note += " It can be below a yardstick that is no lower bound, or that ignores transpositions.";
                }
            }
            _ if measure.is_against_baseline() => {
                note += " Against sequential pvs with the same settings, to the same depth."
            }
            _ if !against.is_empty() => note += &format!(" Against {}.", against.iter().join(", ")),
            _ => {}
        }
        // The parts of a bar all come from the same positions.
        let is_counted = |summary: &&&Summary| !self.figure.stacked || summary.measure == measure;
        let counted = self.chosen.iter().filter(is_counted);
        // A mean over only the positions that stayed within a limit would flatter the slower search.
        match counted.clone().filter(|summary| summary.limited > 0).count() {
            0 => {}
            limited => note += &format!(" Points left out because a position met a limit: {limited}."),
        }
        match counted.map(|summary| summary.forced).sum::<usize>() {
            0 => {}
            forced => note += &format!(" Searches left out because a forced win has no distance in points: {forced}."),
        }
        if self.chosen.iter().any(|summary| summary.oversubscribed) {
            note += " Rows with more threads than cores are left out.";
        }
        note
    }
}
