//! `hivestate grade` on a class of 40 and on one of 400, as a process on all cores.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Figures, Options, Outcome, measure};

/// The class hands these in by turns. None stands for the model answer. So half of the pages have failures to record.
const MINDS: [Option<&str>; 4] = [None, Some("classic"), None, Some("seeker")];

struct Run {
    seconds: f64,
    peak_megabytes: Option<f64>,
}

pub fn run(_: &Options) -> Outcome<Figures> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    program(folder)?.args(["new", "ctf", "assignment.toml"]).output()?;
    let small = grade(folder, 40, "small")?;
    let large = grade(folder, 400, "large")?;
    let late = grade(folder, 401, "large")?;
    let memory_ratio = large.peak_megabytes.zip(small.peak_megabytes).map(|(large, small)| large / small);
    Ok(vec![
        ("marking_40_seconds", Some(small.seconds)),
        ("marking_400_vs_40", Some(large.seconds / small.seconds)),
        ("marking_40_megabytes", small.peak_megabytes),
        ("marking_memory_400_vs_40", memory_ratio),
        ("marking_one_late_vs_400", Some(late.seconds / large.seconds)),
    ])
}

fn program(folder: &Path) -> Outcome<Command> {
    let mut command = Command::new(std::env::var_os("HIVESTATE").ok_or("HIVESTATE must name the program")?);
    command.current_dir(folder);
    Ok(command)
}

fn grade(folder: &Path, students: usize, out: &str) -> Outcome<Run> {
    write_export(folder, students)?;
    let mut command = program(folder)?;
    command.args(["grade", "assignment.toml", "export.zip", "--json", "--out", out]);
    let start = Instant::now();
    let mut process =
        command.stdout(File::create(folder.join("marks.json"))?).stdin(Stdio::null()).spawn()?;
    let mut peak_megabytes = None;
    while process.try_wait()?.is_none() {
        peak_megabytes = measure::process_megabytes(process.id(), "VmHWM").or(peak_megabytes);
        thread::sleep(Duration::from_millis(5));
    }
    let seconds = start.elapsed().as_secs_f64();

    let marks: Value = serde_json::from_slice(&fs::read(folder.join("marks.json"))?)?;
    let rows = marks["students"].as_array().ok_or("nobody was marked")?;
    let full_marks = rows.iter().filter(|row| row["marks"] == row["out_of"]).count();
    if rows.len() != students || full_marks != students.div_ceil(2) {
        return Err(
            format!("{} of {students} were marked, and {full_marks} have full marks", rows.len()).into()
        );
    }
    eprintln!("{students} students: {seconds:.1} s, {:.0} MB", peak_megabytes.unwrap_or(f64::NAN));
    Ok(Run { seconds, peak_megabytes })
}

/// As Moodle would. Each file has a comment of its own, so that no two students share their verdicts.
fn write_export(folder: &Path, students: usize) -> Outcome {
    let answer = fs::read_to_string(folder.join("answer.brain"))?;
    let mut zip = ZipWriter::new(File::create(folder.join("export.zip"))?);
    for (number, mind) in MINDS.into_iter().cycle().take(students).enumerate() {
        let mut built_in = hivestate_games::GAMES[0].info.brains.iter();
        let text = built_in.find(|brain| Some(brain.name) == mind).map_or(&*answer, |brain| brain.text);
        let name = format!("Student {number}_{}_assignsubmission_file/mine.brain", 1000 + number);
        zip.start_file(name, SimpleFileOptions::default())?;
        writeln!(zip, "{text}\n# {number}")?;
    }
    zip.finish()?;
    Ok(())
}
