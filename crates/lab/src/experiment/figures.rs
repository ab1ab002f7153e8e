//! A `[[figure]]` block.

use plylab_core::unknown_name;

use super::section::{Section, Value};
use crate::{Dimension, Error, Figure, Measure, Scale};

const KEYS: [&str; 9] = ["name", "y", "x", "series", "panels", "filter", "x_scale", "y_scale", "width"];

pub(super) fn read(section: &Section) -> Result<Figure, Error> {
    section.allow(&KEYS)?;
    let dimension = |value: Value| value.parse(str::parse::<Dimension>);
    let measures = section.list("y", |value| value.parse(str::parse::<Measure>))?;
    let first = *measures.first().ok_or_else(|| section.error("a figure needs a measure, such as y = \"leaves\""))?;
    let mut figure =
        Figure::new(&first.to_string(), measures, section.optional("x", dimension)?.unwrap_or(Dimension::Depth));
    if let Some(name) = section.optional("name", |value| value.parse(file_name))? {
        figure.name = name;
    }
    for (key, dimensions) in [("series", &mut figure.series), ("panels", &mut figure.panels)] {
        *dimensions = section.list(key, dimension)?;
    }
    for (key, value) in section.optional("filter", Value::section)?.iter().flat_map(Section::entries) {
        let allowed = value.items().into_iter().map(|item| item.literal().to_owned()).collect();
        figure.filter.push((key.parse().map_err(|cause| value.error(cause))?, allowed));
    }
    let scale = |value: Value| choose(value, [("linear", Scale::Linear), ("log", Scale::Log)]);
    (figure.x_scale, figure.y_scale) = (section.optional("x_scale", scale)?, section.optional("y_scale", scale)?);
    figure.single_column = section.optional("width", |value| choose(value, [("single", true), ("double", false)]))?;
    Ok(figure)
}

fn choose<T: Copy>(value: Value, choices: [(&str, T); 2]) -> Result<T, Error> {
    value.parse(|text| {
        let found = choices.iter().find(|(name, _)| *name == text);
        found.map(|&(_, chosen)| chosen).ok_or_else(|| unknown_name("value", text, choices.map(|(name, _)| name)))
    })
}

fn file_name(text: &str) -> Result<String, &'static str> {
    let is_plain =
        (1..=100).contains(&text.len()) && text.chars().all(|symbol| symbol.is_alphanumeric() || "-_".contains(symbol));
    is_plain
        .then(|| text.to_owned())
        .ok_or("a figure's name becomes a file name: use up to 100 letters, digits, - and _")
}
