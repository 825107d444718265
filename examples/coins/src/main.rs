//! The game of `docs/your-own-game.md`, made from the blocks on that page: `cargo run -p coins -- play`.

include!(concat!(env!("OUT_DIR"), "/main.rs"));
