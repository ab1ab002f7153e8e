//! The geometry of a board.
//!
//! Cells are numbered up each column from the bottom left. Above each column lies a spare bit that never holds a
//! stone: it takes the carry from a full column, and breaks any line that would wrap round.

use std::array::from_fn;

use super::word::Word;

#[derive(Clone, Copy, Debug)]
pub struct Board<W> {
    pub width: u8,
    pub height: u8,
    pub cells: W,
    pub bottom_row: W,
    /// The middle column, or the middle two.
    pub centre: W,
    /// The middle column or two, and one to either side.
    pub inner_columns: W,
    /// All but the top and bottom rows.
    pub inner_rows: W,
    /// The rows that fall to the first player when the other columns have filled: the odd ones, on an even height.
    pub first_players_rows: W,
    /// The top row and every second one below it: those that a player gets who always answers on top of a move.
    pub followers_rows: W,
    /// The columns up to the middle one.
    pub left_half: W,
    /// For each bit, how soon a solver tries it, other things equal: central, high and on the follower's rows.
    pub appeal: [i8; u128::BITS as usize],
    /// For each bit, how many columns it lies from the centre.
    pub off_centre: [u8; u128::BITS as usize],
}

impl<W: Word> Board<W> {
    /// The board must fit the word.
    pub fn new(width: u8, height: u8) -> Self {
        let select = |wanted: &dyn Fn(u8, u8) -> bool| {
            let places = (0..width).flat_map(|column| (0..height).map(move |row| (column, row)));
            let selected = places.filter(|&(column, row)| wanted(column, row));
            selected.fold(W::ZERO, |cells, (column, row)| cells | cell_at(height, column, row))
        };
        let from_centre = |column: u8| (2 * column).abs_diff(width - 1) / 2;
        Self {
            width,
            height,
            cells: select(&|_, _| true),
            bottom_row: select(&|_, row| row == 0),
            centre: select(&|column, _| from_centre(column) == 0),
            inner_columns: select(&|column, _| from_centre(column) <= 1),
            inner_rows: select(&|_, row| row != 0 && row != height - 1),
            first_players_rows: select(&|_, row| ((width - 1) * height + row).is_multiple_of(2)),
            followers_rows: select(&|_, row| (height - row) % 2 == 1),
            left_half: select(&|column, _| 2 * column < width),
            appeal: from_fn(|index| {
                let (column, row) = (index as u8 / (height + 1), index as u8 % (height + 1));
                (5 * row + 16 * ((height - row) % 2)) as i8 - 10 * from_centre(column).min(4) as i8
            }),
            off_centre: from_fn(|index| from_centre(index as u8 / (height + 1))),
        }
    }

    #[inline(always)]
    pub fn size(&self) -> u8 {
        self.width * self.height
    }

    pub fn cell(&self, column: u8, row: u8) -> W {
        cell_at(self.height, column, row)
    }

    #[inline(always)]
    pub fn column_of(&self, index: u8) -> u8 {
        index / (self.height + 1)
    }

    #[inline(always)]
    pub fn column(&self, column: u8) -> W {
        ((W::ONE << self.height) - W::ONE) << (column * (self.height + 1))
    }

    /// The bit above each column's stones, which for a full column is the spare one.
    #[inline(always)]
    pub fn above(&self, occupied: W) -> W {
        occupied + self.bottom_row
    }

    /// The cells that a stone can drop into.
    #[inline(always)]
    pub fn playable(&self, occupied: W) -> W {
        self.above(occupied) & self.cells
    }

    /// The cells, empty or not, that make four with three of `stones`.
    #[inline(always)]
    pub fn completions(&self, stones: W) -> W {
        // Nothing lies above an empty cell, so a column can be completed only from the top.
        let mut found = (stones << 1) & (stones << 2) & (stones << 3);
        for &step in &self.steps()[1..] {
            let (left, right) = (stones << step, stones >> step);
            let (two_left, two_right) = (left & (left << step), right & (right >> step));
            found = found | (two_left & (right | (two_left << step))) | (two_right & (left | (two_right >> step)));
        }
        found & self.cells
    }

    /// The `empty` cells that would make three of `stones` in a line whose fourth cell is empty too: those that do so
    /// in some direction, and those that do so in two.
    #[inline(always)]
    pub fn threat_makers(&self, stones: W, empty: W) -> [W; 2] {
        let (mut once, mut twice) = ((stones << 1) & (stones << 2) & empty & (empty >> 1), W::ZERO);
        let open = stones | empty;
        for step in [self.height, self.height + 1, self.height + 2] {
            // Each mask marks a line of four by its first cell. Half a line holds one stone or two.
            let (one, two, clear) = (stones ^ (stones >> step), stones & (stones >> step), open & (open >> step));
            let lines = clear & (clear >> (2 * step)) & ((one & (one >> (2 * step))) | two | (two >> (2 * step)));
            let halves = lines | (lines << step);
            let found = (halves | (halves << (2 * step))) & empty;
            (once, twice) = (once | found, twice | (once & found));
        }
        [once, twice]
    }

    /// The distance between neighbours along each kind of line.
    #[inline(always)]
    fn steps(&self) -> [u8; 4] {
        [1, self.height, self.height + 1, self.height + 2]
    }

    /// The first cell of each line of four that lies within `cells`.
    #[inline(always)]
    pub fn lines(&self, cells: W) -> W {
        self.steps().into_iter().fold(W::ZERO, |found, step| found | firsts(cells, step))
    }

    /// In each column, the cells below the lowest of `cells`: all, if it has none.
    #[inline(always)]
    pub fn below_lowest(&self, cells: W) -> W {
        // The spare bit stops a column's borrow.
        let stops = cells | (self.cells + self.bottom_row);
        (stops - self.bottom_row) & !stops
    }

    pub fn is_symmetric(&self, cells: W) -> bool {
        let column = |column: u8| (cells & self.column(column)) >> (column * (self.height + 1));
        (0..self.width / 2).all(|left| column(left) == column(self.width - 1 - left))
    }

    pub fn has_four(&self, stones: W) -> bool {
        self.lines(stones) != W::ZERO
    }
}

/// The first of every four of `cells` that lie `step` apart.
#[inline(always)]
fn firsts<W: Word>(cells: W, step: u8) -> W {
    let pairs = cells & (cells >> step);
    pairs & (pairs >> (2 * step))
}

fn cell_at<W: Word>(height: u8, column: u8, row: u8) -> W {
    W::ONE << (column * (height + 1) + row)
}
