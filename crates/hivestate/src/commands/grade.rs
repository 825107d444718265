//! `hivestate grade`: marks a class against an assignment.

use std::io::{self, Write};

use hivestate_classroom::{Assignment, Grading, GradingOptions, Marks};
use hivestate_sim::InputError;

use crate::cli::{GradeArguments, limit_threads};
use crate::failure::{Failure, remark};
use crate::program::Program;
use crate::words::{counted, printable};
use crate::{interrupt, progress};

pub fn grade(program: Program, arguments: &GradeArguments) -> Result<(), Failure> {
    limit_threads(arguments.threads)?;
    let assignment = Assignment::read(&arguments.assignment, program.games, arguments.bots.options())?;
    // The database has to be closed, and the unpacked submissions removed.
    let marks = interrupt::wait_for(|| {
        let marks = mark(program, &assignment, arguments);
        if marks.is_err() && interrupt::has_come() {
            remark("Stopped. The same command resumes.");
        }
        marks
    })?;
    let out = &mut io::stdout().lock();
    if arguments.json {
        serde_json::to_writer(&mut *out, &marks).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        describe(&marks, out)?;
    }
    for line in &marks.remarks {
        remark(printable(line));
    }
    remark(format!("The report is {}.", arguments.out.join("report.html").display()));
    Ok(())
}

fn mark(program: Program, assignment: &Assignment, arguments: &GradeArguments) -> Result<Marks, InputError> {
    let mut options = GradingOptions::default();
    options.roster.clone_from(&arguments.roster);
    options.for_gradescope = arguments.gradescope;
    options.retries_forfeits = arguments.retry_forfeits;
    options.program_name = Some(program.name.into());
    let grading =
        Grading::open(assignment, &arguments.submissions, &arguments.out, options, &interrupt::has_come)?;
    let students = counted(grading.students_to_mark(), "student");
    remark(format!("{students} to mark, with {} to play.", counted(grading.tests_to_play(), "test")));
    let bar = progress::of_tests(grading.tests_to_play() as u64);
    grading.play(&|| bar.inc(1), &interrupt::has_come)?;
    bar.finish_and_clear();
    grading.finish()
}

/// The marks come first on each line, since names in some scripts would spoil any column after them.
fn describe(marks: &Marks, out: &mut impl Write) -> io::Result<()> {
    for student in &marks.students {
        let earned = if student.is_marked { student.marks.to_string() } else { "-".into() };
        writeln!(out, "{earned:>4} of {}  {}", student.out_of, student.name)?;
        for note in student.choice.iter().chain(&student.problem) {
            writeln!(out, "{:14}{}", "", printable(note))?;
        }
        if student.is_starter {
            writeln!(out, "{:14}it is a starter, with next to nothing added", "")?;
        }
    }
    let problems = marks.students.iter().filter(|student| student.problem.is_some()).count();
    writeln!(out, "\n{}, {problems} with a problem", counted(marks.students.len(), "student"))?;
    if !marks.similar.is_empty() {
        writeln!(out, "{} to look at for likeness, in the report", counted(marks.similar.len(), "pair"))?;
    }
    Ok(())
}
