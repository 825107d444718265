//! The arguments of `schema`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct SchemaArguments {
    /// The kind of file
    #[arg(value_enum, required_unless_present = "set_up")]
    pub kind: Option<FileKind>,
    /// Allow only the names of this game: {games}. Settings need one
    pub game: Option<String>,
    /// Write all the schemas under this folder, with the files that point Taplo and Tombi at them
    #[arg(long, value_name = "DIR", conflicts_with = "kind")]
    pub set_up: Option<PathBuf>,
    /// Print the schema on one line, or say what was written as one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FileKind {
    Level,
    Scenario,
    Settings,
    Assignment,
}
