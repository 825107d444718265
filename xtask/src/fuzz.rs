//! `cargo xtask fuzz`: runs cargo-fuzz on our parsers, starting from the repository's own files.

use std::fs;

use crate::Outcome;
use crate::shell::{self, root, run, works};

/// Each with the patterns of the files that it starts from. A `.jsonl` gives one for each line.
const TARGETS: [(&str, &str); 6] = [
    ("brain", "*.brain"),
    ("level", "*.level *.tmx *.tmj *.map *.lay *.layout"),
    ("scenario", "*.scenario"),
    ("recording", "*.recording"),
    ("bot_line", "*.jsonl"),
    ("socket_message", "*.jsonl"),
];
const SECONDS: u32 = 300;

pub fn fuzz(wanted: &[&str]) -> Outcome {
    if let Some(unknown) = wanted.iter().find(|&name| TARGETS.iter().all(|it| it.0 != *name)) {
        return Err(format!("`{unknown}` is none of {}", TARGETS.map(|it| it.0).join(", ")).into());
    }
    if !works("cargo fuzz --version") {
        run("cargo install --locked cargo-fuzz")?;
    }
    for (target, patterns) in TARGETS.into_iter().filter(|it| wanted.is_empty() || wanted.contains(&it.0)) {
        sow(target, patterns)?;
        // Our code has nothing unsafe for a sanitizer to find, and with none it builds on stable Rust.
        run(&format!(
            "cargo fuzz run --sanitizer none --codegen-units 16 {target} -- -max_total_time={SECONDS} -timeout=30 -verbosity=0 -print_funcs=0 -print_final_stats=1"
        ))?;
    }
    Ok(())
}

fn sow(target: &str, patterns: &str) -> Outcome {
    let (corpus, mut seeds) = (root().join("fuzz/corpus").join(target), Vec::new());
    for file in shell::output(&mut shell::command(&format!("git ls-files {patterns}"))?, "")?.lines() {
        let bytes = fs::read(root().join(file))?;
        seeds.extend(bytes.split(|&byte| file.ends_with(".jsonl") && byte == b'\n').map(Vec::from));
    }
    fs::create_dir_all(&corpus)?;
    Ok(seeds
        .iter()
        .enumerate()
        .try_for_each(|(number, seed)| fs::write(corpus.join(format!("seed-{number}")), seed))?)
}
