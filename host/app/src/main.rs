//! The `gomoku` executable.

fn main() -> std::process::ExitCode {
    // The first build of scripts/gomoku has only what play needs. Started by anything but that
    // script, it hands over to it, and the script builds the rest if the command needs it.
    #[cfg(unix)]
    if let Some(script) = option_env!("GOMOKU_BUILD_SCRIPT")
        && std::env::var_os("GOMOKU_BUILD_SCRIPT").is_none()
    {
        use std::os::unix::process::CommandExt;
        // This returns only if the script has gone; the command then runs on what is here.
        let _ = std::process::Command::new(script).args(std::env::args_os().skip(1)).exec();
    }
    gomoku::run()
}
