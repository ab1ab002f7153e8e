//! `explain`: a small search as a picture.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use plylab_core::Depth;
use plylab_lab::explanation::{Explanation, Pruned};
use plylab_lab::{Catalogue, Error};
use plylab_report::tree;

use super::arguments::Input;
use super::{positions, say};

/// The game whose pruned branches the user wrote, and so expects to see.
const TYPED_TREE: &str = "tree";

#[derive(Args)]
pub(super) struct ExplainArguments {
    /// The game, as NAME or NAME:key=value,key=value; see `plylab list`
    #[arg(long)]
    game: String,
    /// The position in the game's notation [default: the start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// A sequential algorithm that prunes, as NAME or NAME:key=value,key=value
    #[arg(long, default_value = "alpha-beta")]
    algorithm: String,
    /// Plies; a small game or a typed tree needs none
    #[arg(long, allow_negative_numbers = true)]
    depth: Option<Depth>,
    /// The language of the picture [default: svg, or as the name of --out says]
    #[arg(long, value_enum)]
    format: Option<Language>,
    /// Write to a file ending in .svg, .pdf, .png or .dot, instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Language {
    /// A finished figure
    Svg,
    /// A graph for Graphviz to lay out
    Dot,
}

pub(super) fn explain(catalogue: &Catalogue, arguments: ExplainArguments) -> Result<(), Error> {
    let ExplainArguments { game, position, algorithm, depth, format, out } = arguments;
    let language = out.as_deref().map_or(Ok(format.unwrap_or(Language::Svg)), |path| language_of(path, format))?;
    let algorithm = catalogue.algorithm(&algorithm)?;
    let suite = positions::suite(catalogue, &Input { game, position, suite: None })?;
    let pruned = if suite.game.options.name() == TYPED_TREE { Pruned::InFull } else { Pruned::Collapsed };
    let explanation = Explanation::new(&suite.game, &*suite.entries[0].position, &algorithm, depth, pruned)?;
    match (language, out) {
        (Language::Svg, Some(path)) => tree::draw(&explanation).save(&path),
        (Language::Svg, None) => say(tree::draw(&explanation).svg()),
        (Language::Dot, Some(path)) => fs::write(&path, tree::dot(&explanation)).map_err(Error::file(&path)),
        (Language::Dot, None) => say(tree::dot(&explanation)),
    }
}

/// The language that a file's name calls for. PDF and PNG are made from SVG.
fn language_of(path: &Path, asked: Option<Language>) -> Result<Language, Error> {
    let fault = |cause| Err(Error::input(format!("--out {}: {cause}", path.display())));
    let language = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg" | "pdf" | "png") => Language::Svg,
        Some("dot") => Language::Dot,
        _ => return fault("the name must end in .svg, .pdf, .png or .dot"),
    };
    if asked.is_some_and(|asked| asked != language) {
        return fault("the extension contradicts --format; leave --format out");
    }
    Ok(language)
}
