//! The `hivestate` command, with the built-in games.

fn main() -> std::process::ExitCode {
    hivestate::main(hivestate_games::GAMES)
}
