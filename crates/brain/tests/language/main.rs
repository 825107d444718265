//! The brain language, tested by running brains.

mod agent;
mod mistakes;
mod random_brains;
mod rules;
mod timers;
mod values;
