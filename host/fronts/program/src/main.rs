//! The `gomoku` executable.

fn main() -> std::process::ExitCode {
    gomoku::run()
}
