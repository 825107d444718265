//! The second game of `docs/embedding.md`, made from the blocks on that page. It wants that page's `sentry.brain` in the
//! folder that it is run in.

include!(concat!(env!("OUT_DIR"), "/sentry.rs"));
