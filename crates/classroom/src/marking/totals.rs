//! From the stored verdicts to each student's marks.

use std::collections::BTreeMap;

use hivestate_sim::InputError;

use super::verdict::Verdict;
use super::{Candidate, Grading};
use crate::assignment::Line;
use crate::output::PageNames;
use crate::{LineMarks, Marks, StudentMarks, counted};

impl Grading<'_> {
    /// All but the similar pairs.
    pub(super) fn totals(&self) -> Result<Marks, InputError> {
        let mut marks = Marks {
            title: self.assignment.title.clone(),
            game: self.assignment.game.info.name,
            students: Vec::new(),
            similar: Vec::new(),
            remarks: self.remarks.clone(),
        };
        let mut page_names = PageNames::default();
        let mut opponents_faults = BTreeMap::new();
        for candidate in &self.candidates {
            let verdicts = self.verdicts_of(candidate)?;
            for (line, verdict) in self.assignment.lines.iter().zip(&verdicts) {
                if let Some(fault) = &verdict.opponents_fault {
                    opponents_faults.entry(&line.name).or_insert_with(|| fault.clone());
                }
            }
            marks.students.push(self.marks_of(candidate, verdicts, page_names.next(&candidate.student)));
        }
        for (line, fault) in opponents_faults {
            marks.remarks.push(format!(
                "In `{line}`, a mind of the assignment's own forfeited, so those marks may be wrong: {fault}."
            ));
        }
        marks.remarks.extend(tests_that_all_failed(&marks.students));
        let unmarked = marks.students.iter().filter(|student| !student.is_marked).count();
        if unmarked > 0 {
            marks.remarks.push(format!(
                "The sandbox cannot be had here, which leaves {} unmarked. Install bubblewrap on Linux or, if you \
                 trust them, give --no-sandbox.",
                counted(unmarked, "bot")
            ));
        }
        Ok(marks)
    }

    /// Stores the totals, and remarks on those that were higher for other work, as when late work is left out of a run.
    pub(super) fn compare_with_earlier_runs(&self, marks: &mut Marks) -> Result<(), InputError> {
        let students = self.candidates.iter().zip(&marks.students);
        for (candidate, student) in students.filter(|(_, student)| student.is_marked) {
            self.store.set_total(&student.name, candidate.fingerprint, student.marks)?;
            let best = self.store.best_total(&student.name)?;
            if best > student.marks {
                marks.remarks.push(format!(
                    "{} now has {}, and had {best} for other work in an earlier run. If that work should count, name \
                     it last among the submissions.",
                    student.name,
                    counted(student.marks, "mark")
                ));
            }
        }
        Ok(())
    }

    /// Work that was not played has failed every line.
    fn verdicts_of(&self, candidate: &Candidate) -> Result<Vec<Verdict>, InputError> {
        let verdict_on = |line: &Line| {
            if candidate.mind().is_none() {
                return Ok(Verdict::default());
            }
            let unplayed = || InputError::new(format!("{} has not been marked yet", candidate.student.name));
            self.store.verdict(candidate.key(line))?.ok_or_else(unplayed)
        };
        self.assignment.lines.iter().map(verdict_on).collect()
    }

    fn marks_of(&self, candidate: &Candidate, verdicts: Vec<Verdict>, page: String) -> StudentMarks {
        let Candidate { student, obstacle, .. } = candidate;
        let faults: Vec<_> = verdicts.iter().filter_map(|verdict| verdict.fault.as_ref()).collect();
        let forfeits = faults.first().map(|first| {
            format!(
                "it forfeited in {} of {}; in the first, {first}",
                faults.len(),
                counted(verdicts.len(), "test")
            )
        });
        let marks_on = |(line, verdict): (&Line, Verdict)| LineMarks {
            name: line.name.clone(),
            passed: verdict.passed,
            marks: if verdict.passed { line.marks } else { 0 },
            out_of: line.marks,
            hidden: line.is_hidden,
            reasons: verdict.reasons,
        };
        let lines: Vec<_> = self.assignment.lines.iter().zip(verdicts).map(marks_on).collect();
        StudentMarks {
            name: student.name.clone(),
            id: student.id.clone(),
            marks: lines.iter().map(|line| line.marks).sum(),
            out_of: self.assignment.full_marks(),
            file: student.file.clone(),
            choice: student.choice.clone(),
            problem: obstacle.as_ref().map(|obstacle| obstacle.in_short.clone()).or(forfeits),
            is_marked: obstacle.as_ref().is_none_or(|obstacle| !obstacle.is_ours),
            is_starter: false,
            page,
            lines,
        }
    }
}

/// A slip in a test, such as the wrong name for an agent, fails everybody.
fn tests_that_all_failed(students: &[StudentMarks]) -> Vec<String> {
    let sound: Vec<_> = students.iter().filter(|student| student.problem.is_none()).collect();
    let [first, _, _, ..] = sound[..] else { return Vec::new() };
    let failed_by_all =
        (0..first.lines.len()).filter(|&line| students.iter().all(|student| !student.lines[line].passed));
    let remark = |line: &LineMarks| {
        format!(
            "Nobody passed `{}`, so check that it can be. For {}: {}",
            line.name, first.name, line.reasons[0]
        )
    };
    failed_by_all.map(|line| remark(&first.lines[line])).collect()
}
