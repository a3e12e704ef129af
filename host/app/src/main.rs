//! The `gomoku` executable.

fn main() -> std::process::ExitCode {
    // The first build of scripts/gomoku has only what play needs. For anything else it runs that
    // script, which builds the rest.
    #[cfg(unix)]
    if let Some(script) = option_env!("GOMOKU_BUILD_SCRIPT") {
        use std::os::unix::process::CommandExt;
        let arguments: Vec<_> = std::env::args_os().skip(1).collect();
        let names_accel = arguments.iter().any(|it| it.to_string_lossy().contains("--accel"));
        if names_accel || arguments.first().is_some_and(|command| command != "play") {
            // This returns only if the script has gone; the command then runs on what is here.
            let _ = std::process::Command::new(script).args(arguments).exec();
        }
    }
    gomoku::run()
}
