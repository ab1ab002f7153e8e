//! Records the commit that is being built, for manifests.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Outside our own checkout, git would describe whatever repository happens to surround the sources.
    let Some(commit) = git(&["ls-files", "--error-unmatch", "build.rs"]).and_then(|_| git(&["rev-parse", "HEAD"]))
    else {
        return;
    };
    let sources = ["..", "../../Cargo.toml", "../../Cargo.lock"];
    let is_modified =
        git(&[&["status", "--porcelain", "--"], &sources[..]].concat()).is_some_and(|changes| !changes.is_empty());
    println!("cargo::rustc-env=PLYLAB_COMMIT={commit}{}", if is_modified { "-modified" } else { "" });
    for path in sources.map(str::to_owned).into_iter().chain(git(&["rev-parse", "--git-path", "logs/HEAD"])) {
        println!("cargo::rerun-if-changed={path}");
    }
}
