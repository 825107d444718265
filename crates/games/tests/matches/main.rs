//! Whole matches of the built-in games, in one binary, since a release build optimises each binary anew.

mod asking;
mod balance;
mod budgets;
mod built_in;
mod docs;
mod editing;
mod events;
mod furnishing;
mod golden;
mod help;
mod history;
mod layout;
mod links;
mod maps;
mod recordings;
mod soak;
mod totals;
mod withheld_brains;
