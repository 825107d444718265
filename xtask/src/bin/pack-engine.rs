//! A step of `cargo xtask site`. From the compiled WebAssembly, it writes `engine.js` and `engine.wasm.xz`.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

type Outcome = Result<(), Box<dyn Error>>;

/// Its window of 8 MiB spans the whole file. Generic code has many near copies, too far apart for gzip to notice.
const XZ_PRESET: u32 = 6;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: pack-engine MODULE.wasm FOLDER".into());
    };
    let folder = Path::new(folder);
    write_bindings(Path::new(module), folder)?;
    compress(&folder.join("engine_bg.wasm"), &folder.join("engine.wasm.xz"))
}

/// It does what the command `wasm-bindgen` would, at the version in `Cargo.lock`.
fn write_bindings(module: &Path, folder: &Path) -> Outcome {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    // The page fetches the module itself.
    bindgen.omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}

fn compress(from: &Path, to: &Path) -> Outcome {
    let mut options = XzOptions::with_preset(XZ_PRESET);
    // Every decoder knows this one.
    options.set_check_sum_type(CheckType::Crc32);
    // By default it expects data in words of four bytes, which WebAssembly's code is not.
    options.lzma_options.pb = 0;
    // These save a few kilobytes more: the most context for each byte, and the longest search for a match.
    options.lzma_options.lc = 4;
    options.lzma_options.nice_len = 273;
    let mut writer = XzWriter::new(File::create(to)?, options)?;
    writer.write_all(&fs::read(from)?)?;
    writer.finish()?;
    Ok(())
}
