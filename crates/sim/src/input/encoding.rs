//! The encodings that editors save text in.
//!
//! `encoding_rs` would bring its tables for East Asian scripts, an eighth of the site's download.

use yore::code_pages::CP1252;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
    Windows1252,
}

impl Encoding {
    /// The one that a file's byte order mark names, or else the likely one.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Self::Utf8,
            [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Self::Utf16LittleEndian,
            [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Self::Utf16BigEndian,
            _ if str::from_utf8(bytes).is_ok() => Self::Utf8,
            _ => Self::Windows1252,
        }
    }

    /// The text, with its byte order mark if it has one. If the bytes are damaged, the error is what can be read.
    pub fn decode(self, bytes: &[u8]) -> Result<String, String> {
        match self {
            Self::Utf8 => String::from_utf8(bytes.into()).map_err(|_| String::from_utf8_lossy(bytes).into()),
            Self::Utf16LittleEndian => decode_utf16(bytes, u16::from_le_bytes),
            Self::Utf16BigEndian => decode_utf16(bytes, u16::from_be_bytes),
            Self::Windows1252 => Ok(CP1252.decode(bytes).into()),
        }
    }

    /// There are no bytes if it lacks one of the characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf16LittleEndian => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16BigEndian => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Windows1252 => CP1252.encode(text).ok().map(Vec::from),
        }
    }
}

fn decode_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit_of).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err(String::from_utf16_lossy(&units)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_1252_is_read_and_written_as_the_web_does() {
        let bytes: Vec<u8> = (0..=u8::MAX).collect();
        let (text, _) = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes);
        assert_eq!(Encoding::Windows1252.decode(&bytes).unwrap(), text);
        assert_eq!(Encoding::Windows1252.encode(&text), Some(bytes));
        assert_eq!(Encoding::Windows1252.encode("ż"), None);
    }

    #[test]
    fn damage_is_noticed_whatever_the_mark() {
        let half_a_unit = &b"\xFF\xFEa\0b"[..];
        let half_a_pair = &b"\xFE\xFF\xD8\x3D\0a"[..];
        let not_utf8 = &b"\xEF\xBB\xBFa\xE9"[..];
        for bytes in [half_a_unit, half_a_pair, not_utf8] {
            assert!(Encoding::of(bytes).decode(bytes).is_err(), "{bytes:?}");
        }
    }
}
