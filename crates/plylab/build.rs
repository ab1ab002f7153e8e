//! Records plylab's own commit, if that is known, for manifests.

use std::fs;
use std::path::Path;
use std::process::Command;

/// What the binary is made of, from this crate's folder.
const SOURCES: [&str; 3] = ["..", "../../Cargo.toml", "../../Cargo.lock"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Some((commit, is_modified)) = packaged().or_else(checked_out) {
        println!("cargo::rustc-env=PLYLAB_COMMIT={commit}{}", if is_modified { "-modified" } else { "" });
    }
}

/// The commit that `cargo package` noted, and whether the sources differed from it.
fn packaged() -> Option<(String, bool)> {
    let note: serde_json::Value = serde_json::from_slice(&fs::read(".cargo_vcs_info.json").ok()?).ok()?;
    Some((note["git"]["sha1"].as_str()?.to_owned(), note["git"]["dirty"] == true))
}

/// The same for a checkout: a developer's, or the one that cargo makes of a git dependency.
fn checked_out() -> Option<(String, bool)> {
    // Anywhere else, git would describe the repository that surrounds the sources, as a user's does a vendored copy.
    git(&["ls-files", "--full-name", "build.rs"]).filter(|path| path == "crates/plylab/build.rs")?;
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"]);
    // Cargo takes a missing file for a changed one, and would compile the crate at every build.
    for path in SOURCES.into_iter().chain(log.as_deref()).filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
    }
    let changes = git(&[&["--no-optional-locks", "status", "--porcelain", "--"], &SOURCES[..]].concat())?;
    Some((git(&["rev-parse", "HEAD"])?, !changes.is_empty()))
}

fn git(arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    // In a hook of the user's repository, these name that one.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    let output = command.args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
