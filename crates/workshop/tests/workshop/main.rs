//! The workshop through its real entry points, with no socket, clock, thread or file.

mod any_request;
mod choosing;
mod completion;
mod courses;
mod editing;
mod files;
mod host;
mod judging;
mod links;
mod minds;
mod node_breaks;
mod own_brains;
mod pace;
mod race;
mod recordings;
mod rewinding;
mod trees;
