//! `hivestate fmt`: gives brains the one layout.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use hivestate_arena::files::replace;
use hivestate_brain::analysis::format;
use hivestate_brain::limits;
use hivestate_sim::{InputError, Source};
use serde_json::{Map, Value, json};

use crate::cli::FmtArguments;
use crate::failure::{Failure, remark};
use crate::file_search::{error_about, search};
use crate::program::Program;
use crate::words::{counted, printable};
use crate::{brain_file, json, pipe};

const STANDARD_INPUT: &str = "standard input";
/// Room for the largest brain, saved as UTF-16 with the line ends of Windows.
const MOST_BYTES: usize = 4 * limits::SOURCE_BYTES + 2;

#[derive(Default)]
struct Report {
    changed: Vec<String>,
    unchanged: Vec<String>,
    errors: Vec<InputError>,
}

pub fn fmt(program: Program, arguments: &FmtArguments) -> Result<(), Failure> {
    let mut report = Report::default();
    if arguments.files.iter().any(|path| path == Path::new("-")) {
        if arguments.files.len() > 1 {
            return Err(Failure::new("`-` stands for standard input, and cannot be given with files"));
        }
        let before = read(STANDARD_INPUT, Ok(io::stdin()))?;
        let after = Source::rewrite_brain(STANDARD_INPUT, &before, format)?;
        if !arguments.check {
            return print_brain(&after, arguments.json);
        }
        report.add(STANDARD_INPUT, Ok(after != before));
    } else {
        format_files(program, arguments, &mut report);
    }

    let mut out = pipe::stdout();
    if arguments.json {
        writeln!(out, "{}", report.to_json())?;
    } else {
        report.describe(arguments.check, &mut out)?;
    }
    if !report.errors.is_empty() {
        return Err(Failure::PartlyRefused);
    }
    Failure::unless(!arguments.check || report.changed.is_empty())
}

fn print_brain(bytes: &[u8], as_json: bool) -> Result<(), Failure> {
    let mut out = io::stdout();
    if as_json {
        writeln!(out, "{}", json!({ "text": Source::from_bytes(STANDARD_INPUT, bytes)?.text() }))?;
    } else {
        out.write_all(bytes)?;
    }
    Ok(out.flush()?)
}

fn format_files(program: Program, arguments: &FmtArguments, report: &mut Report) {
    let mut seen = BTreeSet::new();
    for path in &arguments.files {
        match search(path, &["brain"]) {
            Ok(files) if files.is_empty() => {
                report.refuse(error_about(path, format!("{} has no .brain file in it", path.display())));
            }
            Ok(files) => {
                for file in files {
                    // One file may be reached by several paths.
                    if seen.insert(file.canonicalize().unwrap_or(file.clone())) {
                        report.add(&file.to_string_lossy(), format_file(program, &file, arguments.check));
                    }
                }
            }
            Err(error) => report.refuse(error),
        }
    }
}

/// Says whether the layout was another.
fn format_file(program: Program, path: &Path, only_checks: bool) -> Result<bool, InputError> {
    let name = path.to_string_lossy();
    if !path.is_file() {
        return Err(error_about(path, format!("{name} is not a file: give `-` to read standard input")));
    }
    let explain = |error| brain_file::other_kind_of_file(program, path).unwrap_or(error);
    let before = read(&name, File::open(path)).map_err(explain)?;
    let after = Source::rewrite_brain(&name, &before, format).map_err(explain)?;
    if after != before && !only_checks {
        let written = replace(path, |out| out.write_all(&after));
        written.map_err(|cause| error_about(path, format!("cannot write {name}: {cause}")))?;
    }
    Ok(after != before)
}

fn read(name: &str, opened: io::Result<impl Read>) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let cause = match opened.and_then(|input| input.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)) {
        Ok(length) if length <= MOST_BYTES => return Ok(bytes),
        Ok(_) => format!("a brain may have at most {} bytes", limits::SOURCE_BYTES),
        Err(cause) => cause.to_string(),
    };
    Err(InputError::new(format!("cannot read {name}: {cause}")).in_file(name))
}

impl Report {
    fn add(&mut self, name: &str, has_changed: Result<bool, InputError>) {
        match has_changed {
            Ok(true) => self.changed.push(name.into()),
            Ok(false) => self.unchanged.push(name.into()),
            Err(error) => self.refuse(error),
        }
    }

    fn refuse(&mut self, error: InputError) {
        remark(format!("{error}\n"));
        self.errors.push(error);
    }

    /// With errors, it also has the fields that any command's error has, for the first of them.
    fn to_json(&self) -> Value {
        let mut fields = self.errors.first().map_or_else(Map::new, json::error_fields);
        fields.insert("changed".into(), json!(self.changed));
        fields.insert("unchanged".into(), json!(self.unchanged));
        fields.insert("errors".into(), self.errors.iter().map(json::error_fields).collect());
        Value::Object(fields)
    }

    fn describe(&self, only_checks: bool, out: &mut impl Write) -> io::Result<()> {
        let verb = if only_checks { "would change" } else { "changed" };
        for name in &self.changed {
            writeln!(out, "{verb} {}", printable(name))?;
        }
        let brains = counted(self.changed.len() + self.unchanged.len(), "brain");
        write!(out, "{} of {brains} {verb}", self.changed.len())?;
        if !self.errors.is_empty() {
            write!(out, ", and {} more could not be done", self.errors.len())?;
        }
        writeln!(out)
    }
}
