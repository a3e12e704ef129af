//! `gomoku brain` under the name that Gomocup managers look for.

fn main() -> std::process::ExitCode {
    gomoku::run_brain()
}
