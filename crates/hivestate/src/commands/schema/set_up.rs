//! `schema --set-up`: writes the schemas into a folder, with the files that tell TOML editors which is for what.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::files;
use crate::failure::{Failure, remark};
use crate::output_file;
use crate::program::Program;

/// All that is in it is ours, and is rewritten.
const SCHEMAS: &str = ".hivestate";

struct SchemaFile {
    /// From the folder that is set up, with `/` on any system.
    path: String,
    /// The files that it is for.
    patterns: Vec<String>,
    schema: Value,
}

/// The configuration of a TOML language server.
struct Configuration {
    /// The names under which the server looks for it. A new one gets the first.
    names: [&'static str; 2],
    text: String,
}

/// A configuration of the user's own, which is left as it is.
struct Kept {
    file: PathBuf,
    /// Has the lines to add to it.
    lines_in: PathBuf,
}

pub fn set_up(program: Program, folder: &Path, wants_json: bool) -> Result<(), Failure> {
    let own_folder = folder.join(SCHEMAS);
    if !own_folder.is_dir() {
        fs::create_dir(&own_folder).map_err(|error| {
            Failure::about(folder, format!("cannot write in {}: {error}", folder.display()))
        })?;
    }
    let schemas = all_schemas(program);
    let mut written = Vec::new();
    let mut kept = Vec::new();
    for SchemaFile { path, schema, .. } in &schemas {
        let path = folder.join(path);
        output_file::write(&path, |out| writeln!(out, "{schema:#}"))?;
        written.push(path);
    }
    for Configuration { names, text } in [for_taplo(&schemas), for_tombi(&schemas)] {
        let mut path = folder.join(names[0]);
        if let Some(file) = names.iter().map(|name| folder.join(name)).find(|file| file.exists()) {
            if fs::read(&file).is_ok_and(|bytes| bytes == text.as_bytes()) {
                continue;
            }
            path = own_folder.join(format!("add-to-{}", names[0].trim_start_matches('.')));
            kept.push(Kept { file, lines_in: path.clone() });
        }
        output_file::write(&path, |out| out.write_all(text.as_bytes()))?;
        written.push(path);
    }
    report(&written, &kept, wants_json)
}

fn report(written: &[PathBuf], kept: &[Kept], wants_json: bool) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    if wants_json {
        let files: Vec<_> = written.iter().map(|file| file.to_string_lossy()).collect();
        let kept: Vec<_> = kept
            .iter()
            .map(|kept| json!({ "file": kept.file.to_string_lossy(), "lines_in": kept.lines_in.to_string_lossy() }))
            .collect();
        writeln!(out, "{}", json!({ "files": files, "kept": kept }))?;
        return Ok(());
    }
    for file in written {
        writeln!(out, "Wrote {}", file.display())?;
    }
    for Kept { file, lines_in } in kept {
        remark(format!(
            "{} is left as it is: see that it has the lines of {}.",
            file.display(),
            lines_in.display()
        ));
    }
    Ok(())
}

fn all_schemas(program: Program) -> Vec<SchemaFile> {
    let file = |name: &str, patterns: &[&str], schema| SchemaFile {
        path: format!("{SCHEMAS}/{name}.schema.json"),
        patterns: patterns.iter().map(|pattern| format!("**/{pattern}")).collect(),
        schema,
    };
    let mut schemas = vec![
        file("level", &["*.level"], files::level(program.games)),
        file("scenario", &["*.scenario"], files::scenario(program.games)),
        file("assignment", &["assignment.toml", "*.assignment.toml"], files::assignment(program.games)),
    ];
    for game in program.games {
        let name = game.info.name;
        schemas.push(file(&format!("{name}.settings"), &[&format!("*.{name}.toml")], files::settings(game)));
    }
    schemas
}

/// Both servers pass over a file that is not called `.toml`, unless it is included.
const INCLUDE: &str = r#"include = ["**/*.toml", "**/*.level", "**/*.scenario"]"#;

// JSON writes a text, or a list of texts, as TOML does.
fn for_taplo(schemas: &[SchemaFile]) -> Configuration {
    let mut text =
        format!("# Gives Taplo and Even Better TOML the schemas of Hivestate's files.\n{INCLUDE}\n");
    for SchemaFile { path, patterns, .. } in schemas {
        text += &format!("\n[[rule]]\ninclude = {}\nschema.path = {}\n", json!(patterns), json!(path));
    }
    Configuration { names: [".taplo.toml", "taplo.toml"], text }
}

fn for_tombi(schemas: &[SchemaFile]) -> Configuration {
    let mut text = format!("# Gives Tombi the schemas of Hivestate's files.\n[files]\n{INCLUDE}\n");
    for SchemaFile { path, patterns, .. } in schemas {
        text += &format!("\n[[schemas]]\npath = {}\ninclude = {}\n", json!(path), json!(patterns));
    }
    Configuration { names: ["tombi.toml", ".tombi.toml"], text }
}
