//! Charts, tables and drawings as files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use plylab_lab::{Error, Results};

use crate::table::markdown;
use crate::{Chart, DrawError, Drawing, Table, latex, text};

/// The folder, within a results folder, that holds the tables.
pub const TABLES: &str = "tables";
const LONGEST_STEM: usize = 200;

/// Files, by their paths within a results folder.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

impl Chart {
    /// `figures/NAME.{svg,pdf,png,tex}` and `tables/NAME.{csv,md,tex}`.
    pub fn files(&self, name: &str) -> Result<Files, Error> {
        self.files_with(name, &self.table())
    }

    /// The same, with another `table` for people.
    pub(crate) fn files_with(&self, name: &str, table: &Table) -> Result<Files, Error> {
        let tables = table_files(name, &self.exact_table(), table, &self.caption());
        let path = |format| path(Results::FIGURES, name, format);
        // A browser finds elsewhere the characters that the built-in font lacks. A PDF or PNG cannot.
        let spelled = self.abridged().spelled(text::has_glyph).draw();
        let (pdf, png) = spelled.pdf_and_png().map_err(undrawable(&path("png")))?;
        let figure = [("svg", self.draw().svg().into()), ("pdf", pdf), ("png", png), ("tex", self.pgfplots().into())];
        Ok(figure.into_iter().map(|(format, bytes)| (path(format), bytes)).chain(tables).collect())
    }

    /// What must be said with the chart's table: what it shows, how that was averaged, and what its marks mean.
    pub fn caption(&self) -> String {
        let parts = [Some(self.heading() + "."), self.note.clone(), self.limit_note()];
        itertools::join(parts.into_iter().flatten(), " ")
    }
}

impl Table {
    /// `tables/NAME.{csv,md,tex}`. The last two have the caption under them.
    pub fn files(&self, name: &str, caption: &str) -> Files {
        table_files(name, self, self, caption)
    }
}

impl Drawing {
    /// Writes the drawing to `path`: as PDF or PNG if its name ends so, and otherwise as SVG.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let bytes = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => self.pdf(),
            Some(extension) if extension == "png" => self.png(),
            _ => Ok(self.svg().into()),
        };
        fs::write(path, bytes.map_err(undrawable(path))?).map_err(Error::file(path))
    }
}

fn table_files(name: &str, exact: &Table, rounded: &Table, caption: &str) -> Files {
    let latex = format!(
        "% Written by plylab, to be \\input: in a table float if it fits on a page. The preamble needs:\n%   \\usepackage{{booktabs}}\n\
         \\begingroup\\footnotesize\\setlength{{\\tabcolsep}}{{4pt}}\n{}\\par\\smallskip\\raggedright\n{}\\par\n\\endgroup\n",
        rounded.latex(),
        latex::paragraph(caption)
    );
    let texts =
        [("csv", exact.csv()), ("md", format!("{}\n{}\n", rounded.markdown(), markdown(caption))), ("tex", latex)];
    texts.into_iter().map(|(format, text)| (path(TABLES, name, format), text.into())).collect()
}

/// The name with nothing in it that a file system or a shell would act on.
pub(crate) fn stem(name: &str) -> String {
    let plain = name.replace(|symbol: char| !symbol.is_alphanumeric() && symbol != '_', "-");
    let plain = plain.trim_start_matches('-');
    if plain.is_empty() { "unnamed" } else { &plain[..plain.floor_char_boundary(LONGEST_STEM)] }.to_owned()
}

fn path(folder: &str, name: &str, format: &str) -> PathBuf {
    Path::new(folder).join(format!("{}.{format}", stem(name)))
}

fn undrawable(path: &Path) -> impl Fn(DrawError) -> Error {
    move |cause| Error::file(path)(io::Error::other(cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_its_folder() {
        assert_eq!(["../a b", "/", "-é_1.x"].map(stem), ["a-b", "unnamed", "é_1-x"]);
        assert_eq!(stem(&"碁".repeat(100)).len(), 198);
    }
}
