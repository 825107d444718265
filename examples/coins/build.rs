//! Takes the game's files from the guide, so that what the guide shows is what is built and tested.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GUIDE: &str = "../../docs/your-own-game.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GUIDE}");
    let guide = fs::read_to_string(GUIDE)?;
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
