//! The progress bar. It shows only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plylab_lab::Progress;

use super::tell;

/// It is redrawn only between steps: a ticking thread would take a core from a timed search.
pub(super) struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:>11} [{bar:32}] {pos}/{len}, {eta} left")
            .expect("the template is valid");
        Self(ProgressBar::no_length().with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear))
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &'static str, steps: usize) {
        self.0.set_length(steps as u64);
        self.0.reset();
        self.0.set_message(stage);
    }

    fn step(&self) {
        self.0.inc(1);
    }

    fn note(&self, text: &str) {
        self.0.suspend(|| tell(text));
    }
}
