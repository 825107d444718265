//! Zips for tests, sound and otherwise.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::program::Folder;

/// A path and its contents.
pub type File = (String, Vec<u8>);

pub fn file(path: &str, contents: impl AsRef<[u8]>) -> File {
    (path.into(), contents.as_ref().into())
}

pub fn zip(files: &[File]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (path, contents) in files {
        writer.start_file(path, options).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Writes what unpacking a zip of these files would.
pub fn unpack(files: &[File], folder: &Folder, place: &str) {
    for (path, contents) in files {
        folder.write(&format!("{place}/{path}"), contents);
    }
}

pub fn zip_with_link(path: &str, target: &str) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink(path, target, SimpleFileOptions::default()).unwrap();
    writer.finish().unwrap().into_inner()
}

/// Changes a field of the last file, in both of its headers. `offset` is that in the first of them.
fn patched(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    for (signature, shift) in [(b"PK\x03\x04", 0), (b"PK\x01\x02", 2)] {
        let header = zip.windows(4).rposition(|window| window == signature).unwrap();
        zip[header + offset + shift..][..bytes.len()].copy_from_slice(bytes);
    }
    zip
}

/// Bit 0 says that the last file is encrypted, and bit 11 that its name is UTF-8.
pub fn with_flags(zip: Vec<u8>, flags: u16) -> Vec<u8> {
    patched(zip, 6, &flags.to_le_bytes())
}

/// It says that its last file unpacks to this size.
pub fn claiming(zip: Vec<u8>, size: u32) -> Vec<u8> {
    patched(zip, 22, &size.to_le_bytes())
}
