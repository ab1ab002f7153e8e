//! Means over positions, with seeded bootstrap intervals.

use plylab_core::Random;

const RESAMPLES: usize = 1000;
/// Past this many positions the bootstrap of a mean is normal, so its interval is worked out instead of drawn.
const LARGE_SAMPLE: usize = 200;
const NORMAL_QUANTILE: f64 = 1.959_964;

pub(super) fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

pub(super) fn median(mut samples: Vec<f64>) -> Option<f64> {
    samples.sort_by(f64::total_cmp);
    let upper = *samples.get(samples.len() / 2)?;
    Some(samples[(samples.len() - 1) / 2].midpoint(upper))
}

/// The 95% percentile-bootstrap interval of the mean; none for fewer than two samples.
pub(super) fn interval(samples: &[f64]) -> Option<(f64, f64)> {
    let count = samples.len();
    if count < 2 {
        return None;
    }
    if count > LARGE_SAMPLE {
        let centre = mean(samples);
        let spread = samples.iter().map(|sample| (sample - centre).powi(2)).sum::<f64>().sqrt() / count as f64;
        return Some((centre - NORMAL_QUANTILE * spread, centre + NORMAL_QUANTILE * spread));
    }
    let mut random = Random::new(0);
    let mut resample = || (0..count).map(|_| random.pick(samples)).sum::<f64>() / count as f64;
    let mut means: Vec<f64> = (0..RESAMPLES).map(|_| resample()).collect();
    means.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    Some((means[tail], means[RESAMPLES - 1 - tail]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_two_standard_errors_wide_either_side_of_the_size_at_which_it_is_worked_out() {
        for count in [LARGE_SAMPLE, LARGE_SAMPLE + 2] {
            // Plus and minus one in turn: mean 0, standard deviation 1.
            let samples: Vec<f64> = (0..count).map(|place| [1.0, -1.0][place % 2]).collect();
            let (low, high) = interval(&samples).unwrap();
            let expected = 1.96 / (count as f64).sqrt();
            assert!((high / expected - 1.0).abs() < 0.1 && (low / expected + 1.0).abs() < 0.1, "{low} {high}");
        }
        assert_eq!(interval(&[3.0]), None);
    }

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!(
            (median(vec![9.0, 1.0, 2.0]), median(vec![4.0, 1.0, 2.0, 9.0]), median(vec![])),
            (Some(2.0), Some(3.0), None)
        );
    }
}
