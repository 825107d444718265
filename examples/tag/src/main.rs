//! A game of one's own, with every command that `hivestate` has. Try `cargo run -p tag -- play`.

mod game;

fn main() -> std::process::ExitCode {
    hivestate::main(&[hivestate::sim::GameEntry::of::<game::Tag>()])
}
