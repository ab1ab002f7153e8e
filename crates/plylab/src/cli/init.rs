//! `init`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use plylab_lab::{Error, shell};

use super::{program, say};

pub(super) fn init(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::file(path))?;
    let written = File::create_new(path).and_then(|mut file| file.write_all(include_bytes!("starter.toml")));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::input(format!("{} exists, and is left alone; give another name", path.display()))
        }
        _ => Error::file(path)(error),
    })?;
    say(format_args!(
        "Wrote {}. Next: {}\n",
        path.display(),
        shell::command([&program(), "run", &shell::operand(path)])
    ))
}
