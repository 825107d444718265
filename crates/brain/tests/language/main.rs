//! The brain language, tested by running brains.

mod agent;
mod analysis;
mod behaviours;
mod binding;
mod checking;
mod checking_by_force;
mod checking_names;
mod checking_scores;
mod checking_trees;
mod checking_trees_by_force;
mod explaining;
mod explaining_trees;
mod functions;
mod game_words;
mod hints;
mod layout;
mod limits;
mod mistakes;
mod places;
mod random_brains;
mod rules;
#[cfg(feature = "serde")]
mod saving;
mod scores;
mod switching;
mod switching_trees;
mod team;
mod timers;
mod tree_timers;
mod trees;
mod values;
mod work;
