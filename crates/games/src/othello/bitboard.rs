//! Sets of squares as words: a1 is bit 0, h1 bit 7 and h8 bit 63.
//!
//! The four lines through a square are handled side by side and without branches, so that the compiler can keep
//! them in one vector register.

pub const SQUARES: u8 = 64;
pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
pub const RANK_1: u64 = 0xff;
pub const RANK_8: u64 = RANK_1 << 56;
pub const CORNERS: u64 = (FILE_A | FILE_H) & (RANK_1 | RANK_8);

/// A rank, a file and two diagonals cross at a square.
const LINES: usize = 4;
/// A word for each line.
type Lanes = [u64; LINES];

/// The distance between neighbours along each line.
const STEPS: Lanes = [1, 8, 7, 9];
/// The squares with a neighbour on both sides along each line. Only these can be flipped, so no run wraps round.
const INNER: Lanes = {
    let (files, ranks) = (!(FILE_A | FILE_H), !(RANK_1 | RANK_8));
    [files, ranks, files & ranks, files & ranks]
};

/// For each square and a pass, the squares that lie above it and those that lie below it along each line.
const RAYS: &[[Lanes; 2]; SQUARES as usize + 1] = &{
    let mut rays = [[[0; LINES]; 2]; _];
    let mut index = 0;
    while index < SQUARES as usize * LINES {
        let (square, line) = (index / LINES, index % LINES);
        let step = STEPS[line] as usize;
        let mut next = square + step;
        while next < SQUARES as usize && (next % 8).abs_diff((next - step) % 8) <= 1 {
            rays[square][0][line] |= 1 << next;
            rays[next][1][line] |= 1 << square;
            next += step;
        }
        index += 1;
    }
    rays
};

/// A step towards h8.
#[inline(always)]
pub fn up(squares: u64, step: u64) -> u64 {
    squares << step
}

/// A step towards a1.
#[inline(always)]
pub fn down(squares: u64, step: u64) -> u64 {
    squares >> step
}

/// The unbroken runs of up to six `discs` that start next to one of `origins` and lead away from it by `shift`.
#[inline(always)]
pub fn runs(origins: u64, discs: u64, step: u64, shift: impl Fn(u64, u64) -> u64) -> u64 {
    let pairs = discs & shift(discs, step);
    let mut run = discs & shift(origins, step);
    run |= discs & shift(run, step);
    run |= pairs & shift(run, 2 * step);
    run | (pairs & shift(run, 2 * step))
}

/// Where `mover` may play.
#[inline(always)]
pub fn legal_squares(mover: u64, opponent: u64) -> u64 {
    let mut beyond_runs = 0;
    for line in 0..LINES {
        let (discs, step) = (opponent & INNER[line], STEPS[line]);
        beyond_runs |= up(runs(mover, discs, step, up), step) | down(runs(mover, discs, step, down), step);
    }
    beyond_runs & !(mover | opponent)
}

/// The discs that `mover` flips by playing on `square`: none for [`SQUARES`], which stands for a pass.
#[inline(always)]
pub fn flips(mover: u64, opponent: u64, square: u8) -> u64 {
    // Each ray flips all that comes before its nearest square without an opposing disc, if the mover holds that.
    let [upward, downward] = &RAYS[usize::from(square)];
    let mut flipped = 0;
    for line in 0..LINES {
        let (stops, step) = (upward[line] & !opponent, STEPS[line]);
        let anchor = stops & stops.wrapping_neg() & mover;
        let above = upward[line] & anchor.wrapping_sub(1) & u64::from(anchor != 0).wrapping_neg();
        // No vector instruction finds a highest bit, so all from the nearest stop on is smeared out instead.
        let mut beyond = downward[line] & !opponent;
        beyond |= down(beyond, step);
        beyond |= down(beyond, 2 * step);
        beyond |= down(beyond, 4 * step);
        let run = downward[line] & !beyond;
        flipped |= above | run & u64::from(down(run, step) & downward[line] & mover != 0).wrapping_neg();
    }
    flipped
}

/// Some of `discs` that can never be flipped: along each line through one, every square is taken, or it has the edge
/// or another such disc beside it.
#[inline(always)]
pub fn stable_discs(discs: u64, others: u64) -> u64 {
    const ACROSS: [Lanes; 2] = [[!FILE_A, !0, !FILE_H, !FILE_A], [!FILE_H, !0, !FILE_A, !FILE_H]];
    let safe: Lanes = std::array::from_fn(|line| {
        // The empty squares, smeared along the line in both directions.
        let (mut open, [mut upward, mut downward]) = (!(discs | others), [ACROSS[0][line], ACROSS[1][line]]);
        for reach in [1, 2, 4].map(|squares| squares * STEPS[line]) {
            open |= up(open, reach) & upward | down(open, reach) & downward;
            (upward, downward) = (upward & up(upward, reach), downward & down(downward, reach));
        }
        !open | !INNER[line]
    });
    let mut stable = 0;
    loop {
        let shielded = |line: usize| safe[line] | up(stable, STEPS[line]) | down(stable, STEPS[line]);
        let more = (0..LINES).fold(discs, |more, line| more & shielded(line));
        if std::mem::replace(&mut stable, more) == more {
            return stable;
        }
    }
}

/// `squares` and all that touch them.
#[inline(always)]
pub fn surroundings(squares: u64) -> u64 {
    let widened = squares | ((squares & !FILE_H) << 1) | ((squares & !FILE_A) >> 1);
    widened | (widened << 8) | (widened >> 8)
}
