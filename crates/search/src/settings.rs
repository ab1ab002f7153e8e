//! The switches of the node routine.

use std::fmt;
use std::str::FromStr;

use plylab_core::{Depth, NameError, Options};

/// Which enhancements a search uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Try each move after the first with a null window, as PVS does.
    pub scout: bool,
    /// Search depth 1, 2, 3 and so on, each iteration ordering the next.
    pub iterative: bool,
    /// Let the table answer positions that were searched before.
    pub table: bool,
    /// The table's memory.
    pub table_size: Bytes,
    /// Try the table's move first.
    pub table_move: bool,
    /// Try early the two moves that last cut off at the same ply.
    pub killers: bool,
    /// Rank moves by how often they have cut off.
    pub history: bool,
    /// Rank moves by the game's own priorities.
    pub game_order: bool,
    /// Try early the move that last cut off in reply to the move just played.
    pub countermoves: bool,
    /// Rank moves by evaluating the positions after them, in games where that pays.
    pub lookahead: bool,
    /// Enhanced transposition cutoffs: before searching any move, look for a child that the table already refutes.
    pub etc: bool,
    /// The least depth at which that is done, at least 2. Near the horizon it costs more time than it saves.
    pub etc_depth: Depth,
    /// Return the best bound found, though it lie outside the window.
    pub fail_soft: bool,
    /// Cut off if a shallower search fails high after a pass. Inexact.
    pub null_move: bool,
    /// Search late moves one ply shallower at first. Inexact.
    pub reductions: bool,
    /// Take the results that a game which is being solved can foresee.
    pub foresight: bool,
    /// Whether these began as [`Settings::SOLVING`]. The root is then searched with null windows, as by MTD(f), unless
    /// the algorithm chooses windows itself.
    pub solving: bool,
    /// Record every node, which only the simulated machine does.
    pub trace: bool,
    /// Record what each worker does when.
    pub timeline: bool,
    /// Let deeper entries answer too, as engines do. The value is then not that of the fixed depth.
    pub graft: bool,
}

impl Settings {
    /// Nothing on: the node routine then visits the nodes of textbook alpha-beta.
    pub const PLAIN: Self = Self {
        scout: false,
        iterative: false,
        table: false,
        table_size: Bytes(32 << 20),
        table_move: false,
        killers: false,
        history: false,
        game_order: false,
        countermoves: false,
        lookahead: false,
        etc: false,
        etc_depth: Depth::new(5),
        fail_soft: false,
        null_move: false,
        reductions: false,
        foresight: false,
        solving: false,
        trace: false,
        timeline: false,
        graft: false,
    };

    /// The default `pvs`: every enhancement that keeps the value.
    pub const PVS: Self = Self {
        scout: true,
        iterative: true,
        table: true,
        table_move: true,
        killers: true,
        history: true,
        game_order: true,
        countermoves: true,
        lookahead: true,
        etc: true,
        fail_soft: true,
        ..Self::PLAIN
    };

    /// For a search to the end of the game. There is no shallower search to learn from, and the game's own order of
    /// moves is better than one that is learnt.
    pub const SOLVING: Self = Self {
        iterative: false,
        table_size: Bytes(64 << 20),
        killers: false,
        history: false,
        countermoves: false,
        etc_depth: Depth::new(15),
        foresight: true,
        solving: true,
        ..Self::PVS
    };

    /// Reads the switches of `pvs`, whose defaults depend on the first.
    pub fn read_pvs(options: &mut Options) -> Result<Self, NameError> {
        let settings = if Self::read_solving(options)? { Self::SOLVING } else { Self::PVS }.read(options)?;
        if settings.solving && !settings.fail_soft {
            return Err(NameError(
                "a solver must fail soft, or its null windows would move one point a pass".to_owned(),
            ));
        }
        Ok(settings)
    }

    /// Reads the switch that a scheme's defaults depend on too.
    pub fn read_solving(options: &mut Options) -> Result<bool, NameError> {
        options.flag("solving", false, "take the defaults for solving, and null windows at the root")
    }

    /// Reads the switches from `options`, with these settings as the defaults.
    pub fn read(self, options: &mut Options) -> Result<Self, NameError> {
        let table = options.flag("table", self.table, "let the transposition table answer repeated positions")?;
        Ok(Self {
            scout: self.scout,
            table,
            table_size: options.read("table_size", self.table_size, "the table's memory", str::parse)?,
            // It follows `table`, so that `table=false` means no table at all.
            table_move: options.flag("table_move", table, "try the table's move first; follows `table`")?,
            iterative: options.flag("iterative", self.iterative, "deepen one ply at a time")?,
            killers: options.flag("killers", self.killers, "try early the moves that last cut off at this ply")?,
            history: options.flag("history", self.history, "rank moves by how often they have cut off")?,
            game_order: options.flag("game_order", self.game_order, "rank moves by the game's own priorities")?,
            countermoves: options.flag(
                "countermoves",
                self.countermoves,
                "try early the last refutation of the move just played",
            )?,
            lookahead: options.flag(
                "lookahead",
                self.lookahead,
                "rank moves by evaluating their children, where that pays",
            )?,
            etc: options.flag("etc", self.etc, "enhanced transposition cutoffs; needs `table`")?,
            etc_depth: Depth::new(options.number(
                "etc_depth",
                self.etc_depth.plies(),
                2..=Depth::MAX.plies(),
                "the least depth for `etc`",
            )?),
            fail_soft: options.flag(
                "fail_soft",
                self.fail_soft,
                "return bounds beyond the window; false is fail-hard",
            )?,
            null_move: options.flag("null_move", self.null_move, "null-move pruning, in chess (inexact)")?,
            reductions: options.flag("reductions", self.reductions, "late-move reductions (inexact)")?,
            foresight: options.flag("foresight", self.foresight, "in solving, use the game's bounds and kernels")?,
            solving: self.solving,
            trace: self.trace,
            timeline: self.timeline,
            graft: options.flag("graft", self.graft, "let deeper table entries answer too (inexact)")?,
        })
    }

    /// Whether the search returns the minimax value of its depth.
    pub fn is_exact(&self) -> bool {
        !(self.graft || self.null_move || self.reductions)
    }

    /// Whether the search needs a table.
    pub fn uses_table(&self) -> bool {
        self.table || self.table_move
    }
}

/// A table's size, written as in `64KB`, `32MB` or `2GB`, in powers of 1,024.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bytes(pub u64);

impl Bytes {
    const UNITS: [(&'static str, u32); 4] = [("GB", 30), ("MB", 20), ("KB", 10), ("B", 0)];
    /// One bucket.
    const MIN: Self = Self(64);
    const MAX: Self = Self(1 << 40);
}

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_uppercase().replace("IB", "B");
        let bytes = Self::UNITS.iter().find_map(|&(unit, shift)| {
            text.strip_suffix(unit)?.trim().parse::<u64>().ok()?.checked_mul(1 << shift).map(Self)
        });
        bytes.filter(|bytes| (Self::MIN..=Self::MAX).contains(bytes)).ok_or_else(|| {
            format!("write a whole size with its unit, from {} to {}, such as 64MB", Self::MIN, Self::MAX)
        })
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, shift) =
            Self::UNITS.into_iter().find(|&(_, shift)| self.0.trailing_zeros() >= shift).unwrap_or(("B", 0));
        write!(formatter, "{}{unit}", self.0 >> shift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_read_in_any_unit_and_print_in_the_largest() {
        for (text, bytes, printed) in [("64b", 64, "64B"), ("2048 KiB", 2 << 20, "2MB"), ("3GB", 3 << 30, "3GB")] {
            assert_eq!(text.parse(), Ok(Bytes(bytes)));
            assert_eq!(Bytes(bytes).to_string(), printed);
        }
        for text in ["64", "1B", "1.5MB", "-1MB", "99999999999GB", ""] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
    }
}
