//! The build script of the examples whose `readme` is a guide. It takes their files from that page, so that what a
//! guide shows is what is built and tested.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::var("CARGO_PKG_README")?;
    println!("cargo::rerun-if-changed={path}");
    let guide = fs::read_to_string(path)?;
    let mut files: BTreeMap<&str, String> = BTreeMap::new();
    // Every second piece lies between a fence that opens and one that closes.
    for block in guide.split("```").skip(1).step_by(2) {
        // A block is part of a file if its fence names one after the language.
        if let Some((fence, text)) = block.split_once('\n')
            && let Some((_language, name)) = fence.split_once(' ')
        {
            files.entry(name.trim()).or_default().push_str(text);
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for (name, text) in files {
        fs::write(out.join(name), text)?;
    }
    Ok(())
}
