//! Imports a map at a scale of 1, and looks at what came of it.

use std::path::Path;

use hivestate_level::{Import, ImportOptions, Level, LevelError, import};
use hivestate_nav::NavMesh;

/// The first file is the map.
pub fn convert(files: &[(&str, &str)], walls: &[&str]) -> Result<Import, LevelError> {
    let mut options = ImportOptions::default();
    options.walls = walls.iter().map(|&layer| layer.into()).collect();
    options.scale = Some(1.0);
    let read = |path: &Path| match files.iter().find(|(name, _)| path == Path::new(name)) {
        Some(&(_, text)) => Ok(text.into()),
        None => Err("absent".into()),
    };
    let (name, text) = files[0];
    import(Path::new(name), text, &options, &read).map(Option::unwrap)
}

pub fn read(files: &[(&str, &str)]) -> Level {
    Level::parse(&convert(files, &[]).unwrap().text).unwrap()
}

/// Each cell by its middle, with a `/` between the rows.
pub fn picture(level: &Level) -> String {
    let mesh = NavMesh::new(&level.walkable(), 0.0).unwrap();
    let [_, [width, height]] = level.bounds();
    let cell = |x: u32, y: u32| if mesh.contains([x as f32 + 0.5, y as f32 + 0.5]) { '.' } else { '#' };
    let row = |y| (0..width as u32).map(|x| cell(x, y)).collect::<String>();
    (0..height as u32).map(row).collect::<Vec<_>>().join("/")
}

pub fn places(level: &Level) -> Vec<String> {
    level
        .markers
        .iter()
        .map(|marker| format!("{} {} {:?}", marker.kind, marker.side.as_deref().unwrap_or("-"), marker.at))
        .collect()
}

/// Asserts the cause of a map's error, and the text at its place.
pub fn assert_refused(name: &str, text: &str, place: &str, cause: &str) {
    let error = convert(&[(name, text)], &[]).unwrap_err();
    assert!(error.message.contains(cause), "{text}: {error}");
    assert!(text[error.span.clone().unwrap()].starts_with(place), "{text}: {error:?}");
}
