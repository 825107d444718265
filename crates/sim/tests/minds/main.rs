//! Minds of every kind in a small game of the tests' own: how they are named, run, ranked, rewound and recorded.

mod cart;
mod errors;
mod lasting_orders;
mod leaves;
mod lexicon;
mod names;
mod past_logs;
mod race;
mod refusals;
mod running;
mod rust_minds;
