//! `cargo xtask fuzz`: runs cargo-fuzz on our parsers and on thinking brains, starting from the repository's own files.

use std::fs;

use crate::Outcome;
use crate::shell::{self, root, run, works};

struct Target {
    name: &'static str,
    /// Git's patterns for the files that it starts from. A `.jsonl` file gives one seed for each line.
    seeds: &'static str,
    /// Whether its input has brains in it, so that the fuzzer is given the words of the language.
    reads_brains: bool,
}

const TARGETS: [Target; 7] = [
    Target { name: "brain", seeds: "*.brain", reads_brains: true },
    Target { name: "think", seeds: "*.brain", reads_brains: true },
    Target { name: "level", seeds: "*.level *.tmx *.tmj *.map *.lay *.layout", reads_brains: false },
    Target { name: "scenario", seeds: "*.scenario", reads_brains: false },
    Target { name: "recording", seeds: "*.recording", reads_brains: false },
    Target { name: "bot_line", seeds: "*/answers.jsonl", reads_brains: false },
    Target { name: "workshop", seeds: "*/requests.jsonl", reads_brains: true },
];
const SECONDS: u32 = 300;

pub fn fuzz(wanted: &[&str]) -> Outcome {
    let names = TARGETS.map(|target| target.name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(name)) {
        return Err(format!("`{unknown}` is none of {}", names.join(", ")).into());
    }
    if !works("cargo fuzz --version") {
        run("cargo install --locked cargo-fuzz")?;
    }
    for target in &TARGETS {
        let name = target.name;
        if !wanted.is_empty() && !wanted.contains(&name) {
            continue;
        }
        write_seeds(target)?;
        let dictionary = if target.reads_brains { " -dict=fuzz/brain.dict" } else { "" };
        // Our code has nothing unsafe for a sanitizer to find, and with none it builds on stable Rust.
        run(&format!(
            "cargo fuzz run --sanitizer none --codegen-units 16 {name} -- -max_total_time={SECONDS} -timeout=30 -verbosity=0 -print_funcs=0 -print_final_stats=1{dictionary}"
        ))?;
    }
    Ok(())
}

fn write_seeds(target: &Target) -> Outcome {
    let mut seeds = Vec::new();
    for file in shell::read(&format!("git ls-files {}", target.seeds))?.lines() {
        let bytes = fs::read(root().join(file))?;
        if file.ends_with(".jsonl") {
            seeds.extend(bytes.split(|&byte| byte == b'\n').map(Vec::from));
        } else {
            seeds.push(bytes);
        }
    }
    let corpus = root().join("fuzz/corpus").join(target.name);
    fs::create_dir_all(&corpus)?;
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed)?;
    }
    Ok(())
}
