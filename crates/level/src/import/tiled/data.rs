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
    let whole = layer.data.iter().filter(|_| !map.infinite).map(|data| Patch { corner: [0; 2], size, data });
    let chunks = layer.chunks.iter().map(|it| Patch {
        corner: [it.x.into(), it.y.into()],
        size: [it.width, it.height],
        data: &it.data,
    });
    whole.chain(chunks).collect()
}

/// Refuses layers that claim more tiles than the limit, before any is unpacked.
pub(super) fn check_sizes<'a>(map: &Map, layers: impl Iterator<Item = &'a Layer>) -> Result<(), LevelError> {
    let mut tiles = 0_u64;
    for (layer, Patch { size: [width, height], .. }) in
        layers.flat_map(|layer| patches(map, layer).into_iter().map(move |it| (layer, it)))
    {
        if !map.infinite && layer.chunks.is_empty() && [width, height] != [map.width, map.height] {
            return Err(error(
                layer,
                format!("it is {width} by {height}, but the map is {} by {}", map.width, map.height),
            ));
        }
        tiles = tiles.saturating_add(width.saturating_mul(height));
        if tiles > limits::TILES as u64 {
            return Err(error(
                layer,
                format!("the layers of a map may have at most {} tiles", limits::TILES),
            ));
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
            Data::Csv(text, start) => read_csv(text, *start, width as usize, count)?,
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
            visit([corner[0] + index % width as i64, corner[1] + index / width as i64], gid)
                .map_err(|cause| error(layer, cause))?;
        }
    }
    Ok(())
}

fn read_csv(text: &str, mut start: usize, width: usize, count: usize) -> Result<Vec<u32>, LevelError> {
    let (mut tiles, mut ragged) = (Vec::new(), None);
    for line in text.split_inclusive('\n') {
        let (row, before) = (start..start + line.trim_end().len(), tiles.len());
        for cell in line.split_inclusive(',') {
            let number = cell.trim_end_matches(',').trim();
            if !number.is_empty() {
                tiles.push(number.parse().map_err(|_| {
                    LevelError::at(
                        start..start + cell.trim_end().len(),
                        format!("`{number}` is not a tile's number"),
                    )
                })?);
            }
            start += cell.len();
        }
        let cells = tiles.len() - before;
        ragged = ragged.or((cells != 0 && cells != width).then_some((row, cells)));
    }
    // Rows need not be on lines of their own, so a line is blamed only if the sum is wrong.
    match ragged.filter(|&(_, cells)| tiles.len() != count && cells != tiles.len()) {
        Some((row, cells)) => {
            Err(LevelError::at(row, format!("this row has {cells} tiles, but the width is {width}")))
        }
        None => Ok(tiles),
    }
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
        "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..]).map_err(broken)?),
        other => return Err(format!("unknown compression `{other}`: Tiled writes zlib, gzip or zstd")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(broken)?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}

pub(super) fn error(layer: &Layer, cause: String) -> LevelError {
    LevelError::at(layer.span.clone(), format!("in the layer `{}`: {cause}", layer.name))
}
