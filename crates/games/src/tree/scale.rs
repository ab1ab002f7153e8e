//! Leaves of any size as scores.

use plylab_core::{NotationError, Score};

/// A map between a tree's leaves and scores that keeps order, sign and negation, which is all that minimax sees.
pub enum Scale {
    /// Every leaf is a score as it stands.
    Identity,
    /// A leaf's score is its sign times the index of its magnitude in this rising list, which starts with zero.
    Ranks(Vec<f64>),
}

impl Scale {
    pub fn fitting(leaves: Vec<f64>) -> Result<Self, NotationError> {
        if leaves.iter().all(|leaf| leaf.fract() == 0.0 && leaf.abs() <= Score::MAX_POINTS.into()) {
            return Ok(Self::Identity);
        }
        let mut magnitudes: Vec<f64> = leaves.into_iter().map(f64::abs).chain([0.0]).collect();
        magnitudes.sort_by(f64::total_cmp);
        magnitudes.dedup();
        if magnitudes.len() - 1 > Score::MAX_POINTS as usize {
            return Err(NotationError::new(format!("the leaves have over {} different magnitudes", Score::MAX_POINTS)));
        }
        Ok(Self::Ranks(magnitudes))
    }

    /// The score of one of the leaves that the scale was fitted to.
    pub fn score(&self, leaf: f64) -> Score {
        match self {
            Self::Identity => Score::new(leaf as i32),
            Self::Ranks(magnitudes) => {
                let rank = magnitudes.partition_point(|&magnitude| magnitude < leaf.abs());
                Score::new(rank as i32 * leaf.signum() as i32)
            }
        }
    }

    /// The inverse of [`Scale::score`]. Past the last rank, where only a bound can lie, it rises in proportion.
    pub fn value(&self, score: Score) -> f64 {
        let points = f64::from(score.points());
        let Self::Ranks(magnitudes) = self else { return points };
        let last = magnitudes.len() - 1;
        let beyond = || (magnitudes[last] * (points.abs() / last as f64)).min(f64::MAX);
        magnitudes.get(points.abs() as usize).copied().unwrap_or_else(beyond).copysign(points)
    }
}
