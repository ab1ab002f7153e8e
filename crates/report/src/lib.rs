//! Figures, tables and a web page from stored results. Nothing here runs a search.
//!
//! A [`Report`] turns summaries into [`Chart`]s, and a chart's [`Drawing`] is written as SVG, PDF or PNG.

mod canvas;
pub mod chart;
mod drawing;
mod figures;
mod findings;
mod page;
mod report;
mod table;
mod text;
pub mod tree;

pub use chart::{Axis, Chart, Guide, Lanes, Marks, Panel, Point, Scale, Series, Source, Width};
pub use drawing::{DrawError, Drawing};
pub use figures::timeline::timeline_chart;
pub use report::Report;
pub use table::{Table, grouped};
