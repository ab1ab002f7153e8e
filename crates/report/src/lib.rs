//! Figures fit for print: a [`Chart`] says what to show, and its [`Drawing`] is written as SVG, PDF or PNG.

mod canvas;
pub mod chart;
mod drawing;
mod text;

pub use chart::{Axis, Chart, Guide, Panel, Point, Scale, Series, Source, Width};
pub use drawing::{DrawError, Drawing};
