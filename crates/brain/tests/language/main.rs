//! The brain language, tested by running brains.

mod agent;
mod checking;
mod checking_by_force;
mod explaining;
mod mistakes;
mod random_brains;
mod rules;
mod switching;
mod timers;
mod values;
mod work;
