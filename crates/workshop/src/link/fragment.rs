//! The text of a link, as in `m1.412.eNqF…Qx0.z`: the version, the length of the body, the body and a last letter.
//!
//! The body is MessagePack, packed with zlib and written in Base64 for addresses. It may end in `-` or `_`, which chat
//! programs take for punctuation, so a letter follows it.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

const VERSION: u32 = 1;
/// In characters. Browsers take longer addresses, but few mail programs do.
const LONGEST_BODY: usize = 64_000;
const MOST_UNPACKED: usize = 4 << 20;

pub(super) const DAMAGED: &str =
    "This link is damaged: some of its characters have been changed. Ask for it again.";
const CUT_SHORT: &str = "Some chat and mail programs cut long links. Ask for it again, or for a recording.";

pub(super) fn write(contents: &impl Serialize) -> Result<String, String> {
    let plain = rmp_serde::to_vec_named(contents).map_err(|error| error.to_string())?;
    if plain.len() > MOST_UNPACKED {
        return Err(format!(
            "This match has over {} MiB of brains and inputs, too much for a link.",
            MOST_UNPACKED >> 20
        ));
    }
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed =
        packer.write_all(&plain).and_then(|()| packer.finish()).map_err(|error| error.to_string())?;
    let body = URL_SAFE_NO_PAD.encode(packed);
    let length = body.len();
    if length > LONGEST_BODY {
        return Err(format!("This link would have {length} characters, and the limit is {LONGEST_BODY}."));
    }
    Ok(format!("m{VERSION}.{length}.{body}.z"))
}

pub(super) fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut parts = text.strip_prefix('m').ok_or(DAMAGED)?.split('.');
    let version: u32 = parts.next().unwrap_or_default().parse().map_err(|_| DAMAGED)?;
    if version != VERSION {
        return Err(format!(
            "This link is in format {version}, and this release reads only format {VERSION}."
        ));
    }
    let (Some(length), Some(body)) = (parts.next(), parts.next()) else {
        return Err(format!("This link has been cut short. {CUT_SHORT}"));
    };
    let length: usize = length.parse().map_err(|_| DAMAGED)?;
    if length > LONGEST_BODY {
        return Err(format!("This link has {length} characters, and the limit is {LONGEST_BODY}."));
    }
    if body.len() < length {
        let left = body.len();
        return Err(format!(
            "This link has been cut short: {left} of its {length} characters are there. {CUT_SHORT}"
        ));
    }
    let packed = URL_SAFE_NO_PAD.decode(&body.as_bytes()[..length]).map_err(|_| DAMAGED)?;
    let mut plain = Vec::new();
    let mut unpacker = ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED as u64 + 1);
    if unpacker.read_to_end(&mut plain).is_err() || plain.len() > MOST_UNPACKED {
        return Err(DAMAGED.into());
    }
    rmp_serde::from_slice(&plain).map_err(|_| DAMAGED.into())
}
