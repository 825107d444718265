//! The tiles of a layer, in every encoding.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::model::{Data, Layer, Map};
use crate::{LevelError, limits};

/// The top bits of a tile's number say how it is flipped.
pub(super) const FLAGS: u32 = 0xf000_0000;

/// A rectangle of tiles.
struct Patch<'a> {
    corner: [i64; 2],
    size: [u64; 2],
    data: &'a Data,
}

fn patches<'a>(map: &Map, layer: &'a Layer) -> Vec<Patch<'a>> {
    let size = if layer.width == 0 { [map.width, map.height] } else { [layer.width, layer.height] };
    let mut patches = Vec::new();
    if let Some(data) = &layer.data
        && !map.infinite
    {
        patches.push(Patch { corner: [0; 2], size, data });
    }
    for chunk in &layer.chunks {
        patches.push(Patch {
            corner: [chunk.x.into(), chunk.y.into()],
            size: [chunk.width, chunk.height],
            data: &chunk.data,
        });
    }
    patches
}

/// Refuses layers that claim more tiles than the limit, before any is unpacked.
pub(super) fn check_sizes<'a>(map: &Map, layers: impl Iterator<Item = &'a Layer>) -> Result<(), LevelError> {
    let mut tiles = 0_u64;
    for layer in layers {
        let must_match_map = !map.infinite && layer.chunks.is_empty();
        for Patch { size: [width, height], .. } in patches(map, layer) {
            if must_match_map && [width, height] != [map.width, map.height] {
                let cause =
                    format!("it is {width} by {height}, but the map is {} by {}", map.width, map.height);
                return Err(error(layer, cause));
            }
            tiles = tiles.saturating_add(width.saturating_mul(height));
            if tiles > limits::TILES as u64 {
                let cause = format!("the layers of a map may have at most {} tiles", limits::TILES);
                return Err(error(layer, cause));
            }
        }
    }
    Ok(())
}

/// Shows each tile that is not empty, with its cell.
pub(super) fn for_each_tile(
    map: &Map,
    layer: &Layer,
    mut visit: impl FnMut([i64; 2], u32) -> Result<(), String>,
) -> Result<(), LevelError> {
    for Patch { corner, size: [width, height], data } in patches(map, layer) {
        let count = (width * height) as usize;
        let tiles = match data {
            Data::Numbers(tiles) => tiles.clone(),
            Data::Csv { text, start } => read_csv(text, *start, width as usize, count)?,
            Data::Base64(text) => {
                unpack(text, &layer.compression, count).map_err(|cause| error(layer, cause))?
            }
        };
        if tiles.len() != count {
            let found = if tiles.len() > count { "more".into() } else { tiles.len().to_string() };
            return Err(error(
                layer,
                format!("a size of {width} by {height} needs {count} tiles, but there are {found}"),
            ));
        }
        for (index, gid) in (0..).zip(tiles).filter(|&(_, gid)| gid & !FLAGS != 0) {
            let cell = [corner[0] + index % width as i64, corner[1] + index / width as i64];
            visit(cell, gid).map_err(|cause| error(layer, cause))?;
        }
    }
    Ok(())
}

fn read_csv(text: &str, mut start: usize, width: usize, count: usize) -> Result<Vec<u32>, LevelError> {
    let mut tiles = Vec::new();
    let mut first_ragged_row = None;
    for line in text.split_inclusive('\n') {
        let row = start..start + line.trim_end().len();
        let tiles_before = tiles.len();
        for cell in line.split_inclusive(',') {
            let number = cell.trim_end_matches(',').trim();
            if !number.is_empty() {
                let Ok(gid) = number.parse() else {
                    let span = start..start + cell.trim_end().len();
                    return Err(LevelError::at(span, format!("`{number}` is not a tile's number")));
                };
                tiles.push(gid);
            }
            start += cell.len();
        }
        let cells = tiles.len() - tiles_before;
        if first_ragged_row.is_none() && cells != 0 && cells != width {
            first_ragged_row = Some((row, cells));
        }
    }
    // Rows need not be on lines of their own, so a line is blamed only if the sum is wrong.
    if let Some((row, cells)) = first_ragged_row
        && tiles.len() != count
        && cells != tiles.len()
    {
        return Err(LevelError::at(row, format!("this row has {cells} tiles, but the width is {width}")));
    }
    Ok(tiles)
}

/// It stops one tile past `count`, however much the data would unpack to.
fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = BASE64_STANDARD
        .decode(text.split_whitespace().collect::<String>())
        .map_err(|error| format!("its base64 is broken: {error}"))?;
    let broken = |error| format!("its {compression} data is broken: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(crate::zstandard::unpacker(&packed[..]).map_err(broken)?),
        other => return Err(format!("unknown compression `{other}`: Tiled writes zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(broken)?;
    let (tiles, _) = bytes.as_chunks();
    Ok(tiles.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}

pub(super) fn error(layer: &Layer, cause: String) -> LevelError {
    LevelError::at(layer.span.clone(), format!("in the layer `{}`: {cause}", layer.name))
}
