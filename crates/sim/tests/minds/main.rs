//! Minds of every kind in a small game of the tests' own: how they are named, run, ranked, rewound and recorded.

mod errors;
mod lexicon;
mod names;
mod race;
mod refusals;
mod running;
mod rust_minds;
