//! Levels, from every format.

mod drawn;
mod format;
mod furnishing;
mod markers;
mod mazes;
mod passages;
mod reading;
mod seams;
mod tiled;
mod tiled_passages;
