//! Maps from other tools. Each becomes the text of a `.level` file, so that a match and its recording stand alone.

mod drawn;
mod foreign;
mod plan;
mod tiled;

use std::path::{Path, PathBuf};

use crate::formats::{self, USUAL_SCALE};
use crate::{LevelError, MarkerKind};
pub(crate) use tiled::markers::Kinds;

/// What the user has said about a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The layers of a Tiled map that are its walls. With none, they are what the map declares.
    pub walls: Vec<String>,
    /// The units to one cell or tile.
    pub scale: Option<f32>,
    /// The Tiled projects that define its classes, by their paths from its folder.
    pub projects: Vec<PathBuf>,
    /// The kinds of marker that the objects of a Tiled map can be, besides the standard ones.
    pub markers: Vec<MarkerKind>,
}

/// A map in our own format.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The text, for [`Level::parse`](crate::Level::parse).
    pub text: String,
    /// The name of the format that it was in.
    pub format: &'static str,
    /// What was taken for its walls, a phrase each.
    pub walls: Vec<String>,
    /// What was passed over or guessed at, a sentence each.
    pub warnings: Vec<String>,
}

/// Gives the text of a file that a map names, by its path from the map's folder, or says why not.
type ReadFile<'a> = &'a dyn Fn(&Path) -> Result<String, String>;

/// Converts a map, or gives `None` if the file may be in our own format.
/// Other files, such as tilesets, are got through `read` alone.
pub fn import(
    file: &Path,
    text: &str,
    options: &ImportOptions,
    read: &dyn Fn(&Path) -> Result<String, String>,
) -> Result<Option<Import>, LevelError> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_tiled = formats::TILED.contains(&&*extension);
    let (format, plan) = match &*extension {
        "tsx" | "tsj" | "tx" | "tj" => {
            return Err(LevelError::new("this is a part of a Tiled map: give the map itself"));
        }
        _ if is_tiled => ("Tiled", tiled::read(text, options, read)?),
        "map" => ("Moving AI", drawn::moving_ai(text)?),
        "lay" => ("Berkeley Pacman", drawn::maze(text, '%')?),
        "layout" => ("Pelita", drawn::maze(text, '#')?),
        _ => {
            foreign::check(&extension, text)?;
            refuse_layers(options)?;
            if options.scale.is_some() {
                return Err(LevelError::new("--scale is for maps from other tools: set `cell` in this one"));
            }
            return Ok(None);
        }
    };
    if !is_tiled {
        refuse_layers(options)?;
    }
    let title = file.file_stem().unwrap_or_default().to_string_lossy();
    Ok(Some(Import {
        text: plan.write(&title, options.scale.unwrap_or(USUAL_SCALE))?,
        format,
        walls: plan.sources,
        warnings: plan.warnings,
    }))
}

fn refuse_layers(options: &ImportOptions) -> Result<(), LevelError> {
    if !options.walls.is_empty() {
        return Err(LevelError::new("only a Tiled map has layers for --walls"));
    }
    Ok(())
}
