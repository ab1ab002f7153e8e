//! An explained search as a picture.

mod dot;
mod key;
mod layout;
mod paint;
mod style;
mod wording;

use plylab_lab::explanation::Explanation;

pub use self::dot::dot;
use self::key::Key;
use self::layout::Layout;
use crate::Drawing;
use crate::canvas::{Anchor, Canvas};
use crate::text::{BODY_SIZE, Label, TITLE_SIZE};

const MARGIN: f64 = 10.0;
/// Between the tree, the caption and the key.
const GAP: f64 = 8.0;
/// Under a narrow tree, the caption and the key still get this much room.
const LEAST_WIDTH: f64 = 335.0;

/// The tree, above its caption and key.
pub fn draw(explanation: &Explanation) -> Drawing {
    let layout = Layout::new(&explanation.root);
    let width = layout.width.max(LEAST_WIDTH);
    let mut canvas = Canvas::default();
    paint::tree(&mut canvas, &layout, (MARGIN + (width - layout.width) / 2.0, MARGIN));

    let mut top = MARGIN + layout.height + 2.0 * GAP;
    for (line, text) in wording::caption(explanation).iter().enumerate() {
        let label = Label::wrapped(text, if line == 0 { TITLE_SIZE } else { BODY_SIZE }, width);
        canvas.write(&label, (MARGIN, top + label.height() / 2.0), Anchor::Start);
        top += label.height() + GAP / 4.0;
    }
    let bottom = Key::of(&explanation.root).paint(&mut canvas, (MARGIN, top + GAP / 2.0), width);
    canvas.finish(width + 2.0 * MARGIN, bottom + MARGIN)
}
