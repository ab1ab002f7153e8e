//! Drivers: the windows with which an iteration searches the root.

mod aspiration;
mod mtd;

use plylab_core::{Score, Window};

pub use self::aspiration::Aspiration;
pub use self::mtd::Mtd;
use crate::{Line, Stopped};

/// Searches the root with a window, to the depth of the iteration in hand.
pub type Root<'root> = dyn FnMut(Window) -> Result<Line, Stopped> + 'root;

/// Finds the root's value by one search of it, or several.
pub trait Driver: Send + Sync {
    /// The exact value, with a line whose first move achieves it. The `guess` comes from an earlier iteration.
    fn iteration(&self, root: &mut Root, guess: Option<Score>) -> Result<Line, Stopped>;
}

/// One search, with an infinite window.
pub struct FullWindow;

impl Driver for FullWindow {
    fn iteration(&self, root: &mut Root, _guess: Option<Score>) -> Result<Line, Stopped> {
        root(Window::FULL)
    }
}
