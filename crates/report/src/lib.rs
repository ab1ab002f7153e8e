//! Figures fit for print: a [`Drawing`] is written as SVG, PDF or PNG.

mod drawing;
mod text;

pub use drawing::{DrawError, Drawing};
