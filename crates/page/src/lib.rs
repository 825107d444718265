//! The Hivestate page, which draws a match in a browser and takes a person's input.
//!
//! Its TypeScript source is in `web/`. The build script bundles that with npm and Vite, and this crate
//! embeds the result, so that a server needs no files beside its binary.

use include_dir::{Dir, include_dir};

static BUILT_FILES: Dir = include_dir!("$OUT_DIR/dist");

/// The contents of one built file, compressed with gzip, or `None` if the page has no such file.
///
/// The path has no leading slash, and the page starts at `index.html`. The name of each file under
/// `assets/` includes a hash of its contents, so a browser may cache those for ever.
#[doc(hidden)]
pub fn gzipped_file(path: &str) -> Option<&'static [u8]> {
    BUILT_FILES.get_file(path).map(|file| file.contents())
}

#[cfg(test)]
mod tests {
    use super::gzipped_file;

    #[test]
    fn the_built_files_are_there_and_the_sources_are_not() {
        const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
        assert!(gzipped_file("index.html").unwrap().starts_with(&GZIP_MAGIC));
        assert!(gzipped_file("licenses.txt").unwrap().starts_with(&GZIP_MAGIC));
        assert_eq!(gzipped_file("src/main.tsx"), None);
        assert_eq!(gzipped_file("../package.json"), None);
    }
}
