//! The `plylab` command.

fn main() -> std::process::ExitCode {
    plylab::main(&plylab::catalogue())
}
