//! The Bevy game of `docs/embedding.md`, made from the block on that page. It wants that page's `guard.brain` in its
//! folder of assets.

include!(concat!(env!("OUT_DIR"), "/guard.rs"));
