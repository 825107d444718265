//! The assignments that `new` writes, as `grade` marks them.

mod rubrics;
mod writing;
