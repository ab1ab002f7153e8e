//! The key, which lists only what the tree shows.

use plylab_lab::explanation::Node;

use super::style::{CUTOFF, PRINCIPAL, PROOF, PRUNED, SEARCHED};
use super::{paint, wording};
use crate::canvas::{Anchor, Canvas, PAPER, Pen, Spot};
use crate::text::{BODY_SIZE, Label};

const ROW_HEIGHT: f64 = 12.0;
const SAMPLE_SIDE: f64 = 8.0;
/// From the left of a sample to its text.
const SAMPLE_ROOM: f64 = 14.0;
const ENTRY_GAP: f64 = 11.0;

#[derive(Clone, Copy)]
enum Sample {
    Shape { is_max: bool },
    Line(Pen),
    Cutoff,
}

pub struct Key {
    marks: Vec<(Option<Sample>, &'static str)>,
    glossary: Vec<(Option<Sample>, &'static str)>,
}

impl Key {
    pub fn of(root: &Node) -> Self {
        let marks = [
            (true, Sample::Shape { is_max: true }, "MAX"),
            (true, Sample::Shape { is_max: false }, "MIN"),
            (true, Sample::Line(PRINCIPAL), "principal variation"),
            (true, Sample::Line(PROOF), "minimal proof"),
            (root.walk().any(|node| node.is_cut_off), Sample::Cutoff, "cutoff"),
            (root.walk().any(Node::is_pruned), Sample::Line(PRUNED), "pruned"),
        ];
        Self {
            marks: marks
                .into_iter()
                .filter_map(|(is_used, sample, text)| is_used.then_some((Some(sample), text)))
                .collect(),
            glossary: wording::glossary(root).into_iter().map(|text| (None, text)).collect(),
        }
    }

    /// Paints it in rows no longer than `width`, and returns where it ends below.
    pub fn paint(&self, canvas: &mut Canvas, (left, mut top): Spot, width: f64) -> f64 {
        for entries in [&self.marks, &self.glossary] {
            let mut x = left;
            for &(sample, text) in entries {
                let (label, room) = (Label::new(text, BODY_SIZE), sample.map_or(0.0, |_| SAMPLE_ROOM));
                if x + room + label.width() > left + width {
                    (x, top) = (left, top + ROW_HEIGHT);
                }
                let y = top + ROW_HEIGHT / 2.0;
                if let Some(sample) = sample {
                    sample.paint(canvas, (x, y));
                }
                canvas.write(&label, (x + room, y), Anchor::Start);
                x += room + label.width() + ENTRY_GAP;
            }
            top += ROW_HEIGHT;
        }
        top
    }
}

impl Sample {
    fn paint(self, canvas: &mut Canvas, (x, y): Spot) {
        match self {
            Self::Shape { is_max } => {
                paint::shape(canvas, (x, y - SAMPLE_SIDE / 2.0), (SAMPLE_SIDE, SAMPLE_SIDE), is_max, PAPER, SEARCHED);
            }
            Self::Line(pen) => canvas.line(&[(x, y), (x + SAMPLE_SIDE, y)], pen),
            Self::Cutoff => {
                let half = SAMPLE_SIDE / 2.0;
                canvas.line(&[(x + half, y - half), (x + half, y + half)], PRUNED);
                Self::Line(CUTOFF).paint(canvas, (x, y));
            }
        }
    }
}
