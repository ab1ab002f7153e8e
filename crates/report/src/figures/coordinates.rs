//! Where a summary lies along each dimension.

use plylab_core::Options;
use plylab_lab::{Average, Dimension, Figure, Summary};
use plylab_search::Bytes;

/// Reads summaries for one figure.
pub(super) struct Coordinates<'figure>(pub &'figure Figure);

impl Coordinates<'_> {
    /// The value as a filter would give it.
    pub fn value(&self, summary: &Summary, dimension: &Dimension) -> Option<String> {
        Some(match dimension {
            Dimension::Game => summary.game.clone(),
            Dimension::Suite => summary.suite.0.clone(),
            Dimension::Algorithm => summary.algorithm.clone(),
            Dimension::Depth => summary.depth?.to_string(),
            Dimension::Workers => summary.workers.to_string(),
            Dimension::Machine => summary.machine.to_string(),
            Dimension::Limit => summary.limit.clone()?,
            Dimension::Measure => summary.measure.to_string(),
            Dimension::Against => summary.against.clone()?,
            Dimension::Ply => summary.ply?.to_string(),
            Dimension::GameOption(key) => option(&summary.game_variant, key)?,
            Dimension::AlgorithmOption(key) => option(&summary.variant, key)?,
        })
    }

    /// Whether the summary passes the filter. A name there may leave out the options that the figure shows apart.
    pub fn is_allowed(&self, summary: &Summary) -> bool {
        self.0.filter.iter().all(|(dimension, allowed)| {
            let (full, shown) = (self.value(summary, dimension), self.name(summary, dimension));
            allowed.iter().any(|allowed| [&full, &shown].iter().any(|value| value.as_ref() == Some(allowed)))
        })
    }

    /// The value, less any option that the figure shows as a dimension of its own.
    pub fn name(&self, summary: &Summary, dimension: &Dimension) -> Option<String> {
        let value = self.value(summary, dimension)?;
        let as_option: fn(String) -> Dimension = match dimension {
            Dimension::Game => Dimension::GameOption,
            Dimension::Algorithm => Dimension::AlgorithmOption,
            _ => return Some(value),
        };
        let options = Options::parse(&value).ok()?;
        let kept = options.given().filter(|&(key, _)| !self.is_shown(&as_option(key.to_owned())));
        let kept: Vec<String> = kept.map(|(key, value)| format!("{key}={value}")).collect();
        Some(if kept.is_empty() { options.name().to_owned() } else { format!("{}:{}", options.name(), kept.join(",")) })
    }

    /// The value as a legend or a title gives it.
    pub fn label(&self, summary: &Summary, dimension: &Dimension) -> Option<String> {
        let name = self.name(summary, dimension)?;
        Some(match dimension {
            Dimension::Algorithm if !summary.exact => format!("{name} (inexact)"),
            Dimension::Depth | Dimension::Ply => format!("{dimension} {name}"),
            Dimension::Workers if summary.workers == 1 => "1 worker".to_owned(),
            Dimension::Workers => format!("{name} workers"),
            Dimension::Measure => summary.measure.label().to_owned(),
            Dimension::Against if summary.measure.average() == Average::Ratio => format!("÷ {name}"),
            Dimension::Against => format!("against {name}"),
            Dimension::GameOption(key) | Dimension::AlgorithmOption(key) => format!("{key}={name}"),
            _ => name,
        })
    }

    /// The place along a numeric axis; sizes are in kilobytes.
    pub fn number(&self, summary: &Summary, dimension: &Dimension) -> Option<f64> {
        let value = self.value(summary, dimension)?;
        value.parse().ok().or_else(|| Some(value.parse::<Bytes>().ok()?.0 as f64 / 1024.0))
    }

    /// Whether the figure itself gives `dimension` a place.
    pub fn is_shown(&self, dimension: &Dimension) -> bool {
        self.0.x == *dimension || self.0.series.contains(dimension) || self.0.panels.contains(dimension)
    }
}

fn option(variant: &str, key: &str) -> Option<String> {
    Options::parse(variant).ok()?.given().find(|&(given, _)| given == key).map(|(_, value)| value.to_owned())
}
