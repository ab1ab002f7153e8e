//! Commands as a shell reads them.

use std::path::Path;

/// `words` as one command, each quoted if it needs to be.
pub fn command<Word: AsRef<str>>(words: impl IntoIterator<Item = Word>) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quoted = |word: Word| quoter.quote(word.as_ref()).expect("only a NUL is refused").into_owned();
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// A path that no command takes for an option.
pub fn operand(path: impl AsRef<Path>) -> String {
    let path = path.as_ref().display().to_string();
    if path.starts_with('-') { format!("./{path}") } else { path }
}
