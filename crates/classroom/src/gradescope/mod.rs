//! Gradescope's `results.json`, and the autograder that writes it there.

mod autograder;

use hivestate_sim::InputError;
use serde_json::{Value, json};

use crate::{Grading, LineMarks, Marks, write_file};

/// Gradescope shows the student the `output` of the whole and of each visible test, as plain text.
pub(crate) fn write_results(grading: &Grading, marks: &Marks) -> Result<(), InputError> {
    let ([candidate], [student]) = (&grading.candidates[..], &marks.students[..]) else {
        return Err(InputError::new("Gradescope's results are those of one student, so give one submission"));
    };
    let mut output = Vec::new();
    output.extend(student.file.iter().map(|file| format!("Your file: {file}")));
    output.extend(student.choice.iter().map(|choice| format!("The marking program {choice}")));
    output.extend(candidate.obstacle.iter().map(|obstacle| obstacle.in_full.clone()));
    let mut tests = Vec::new();
    for (line, line_marks) in grading.assignment.lines.iter().zip(&student.lines) {
        let mut lines = line_marks.reasons.clone();
        if candidate.mind().is_some()
            && let Some(evidence) = grading.store.evidence(candidate.key(line))?
        {
            lines.push(evidence.caption);
            lines.extend(evidence.printed);
        }
        tests.push(test(line_marks, lines.join("\n").trim()));
    }
    let results = json!({
        "score": student.marks,
        "output": output.join("\n"),
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    write_file(&grading.out.join("results.json"), |out| writeln!(out, "{results:#}"))
}

fn test(line: &LineMarks, output: &str) -> Value {
    json!({
        "name": line.name,
        "score": line.marks,
        "max_score": line.out_of,
        "output": output,
        "visibility": if line.hidden { "hidden" } else { "visible" },
    })
}
