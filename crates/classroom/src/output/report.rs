//! The teacher's report: what needs attention, which tests were hard, who is alike, and everybody's marks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::html::{bar, page, shortened, with_code};
use super::pair_page::CAUTION;
use crate::{LineMarks, Marks, StudentMarks, counted};

const BANDS: usize = 10;

/// `played` are the students whose work could be played. The statistics are of those alone.
pub(super) fn render(marks: &Marks, played: &[&StudentMarks]) -> String {
    let body = html! {
        h1 { (marks.title) }
        p.lead { "For the teacher only: it names students and hidden tests." }
        (overview(marks, played))
        (attention(marks))
        (hard_tests(played))
        (similar(marks))
        (students(&marks.students))
    };
    page(&format!("{}: report", marks.title), body)
}

fn link(student: &StudentMarks) -> Markup {
    html! { a href=(student.page) { bdi { (student.name) } } }
}

fn overview(marks: &Marks, played: &[&StudentMarks]) -> Markup {
    let mut totals: Vec<_> = played.iter().map(|student| f64::from(student.marks)).collect();
    totals.sort_by(f64::total_cmp);
    let mut bands = [0; BANDS];
    for student in played {
        bands[(BANDS * student.marks as usize / student.out_of.max(1) as usize).min(BANDS - 1)] += 1;
    }
    let tallest = bands.into_iter().max().unwrap_or(0).max(1);
    html! {
        p {
            (counted(marks.students.len(), "student")) ", of whom " (played.len()) " handed in work that could be played."
            @if let Some(first) = played.first() {
                @let mean = totals.iter().sum::<f64>() / totals.len() as f64;
                @let median = (totals[(totals.len() - 1) / 2] + totals[totals.len() / 2]) / 2.0;
                (format!(" Their mean is {mean:.1} of {}, and their median {median}.", first.out_of))
            }
        }
        div.histogram {
            @for (band, count) in bands.into_iter().enumerate() {
                div { (count) i style={ "height:" (80 * count / tallest) "px" } {} small { (100 * band / BANDS) "%" } }
            }
        }
    }
}

fn attention(marks: &Marks) -> Markup {
    let notes = |note: fn(&StudentMarks) -> &Option<String>| {
        let noted = marks.students.iter().filter_map(|student| Some((student, note(student).as_ref()?)));
        noted
            .map(|(student, note)| html! { li { (link(student)) ": " (with_code(note)) } })
            .collect::<Vec<_>>()
    };
    let problems = notes(|student| &student.problem);
    let starters = marks.students.iter().filter(|student| student.is_starter);
    let starters: Vec<_> = starters
        .map(|student| html! { li { (link(student)) ", with " (counted(student.marks, "mark")) } })
        .collect();
    let copies = marks.similar.iter().filter(|pair| pair.built_in);
    let copies: Vec<_> = copies
        .map(|pair| html! { li { bdi { (pair.a) } " is like " a href="#similar" { (pair.b) } } })
        .collect();
    let choices = notes(|student| &student.choice);
    let sections = [
        ("Problems", problems),
        ("A starter, with next to nothing added", starters),
        ("Much like a built-in mind", copies),
        ("Where one of several files was chosen", choices),
    ];
    html! {
        h2 #attention { "Needs a look" }
        @if sections.iter().all(|(_, items)| items.is_empty()) && marks.remarks.is_empty() { p { "Nothing." } }
        @for remark in &marks.remarks { p { (with_code(remark)) } }
        @for (heading, items) in sections {
            @if !items.is_empty() { h3 { (heading) } ul { @for item in items { (item) } } }
        }
    }
}

fn hard_tests(played: &[&StudentMarks]) -> Markup {
    let Some(first) = played.first() else { return html! {} };
    let results = |line: usize| played.iter().map(move |student| &student.lines[line]);
    let mut passes: Vec<_> = (0..first.lines.len())
        .map(|line| (results(line).filter(|result| result.passed).count(), line))
        .collect();
    passes.sort_unstable();
    html! {
        h2 #tests { "The tests, hardest first" }
        div.wide { table.rubric {
            tr { th { "#" } th.text { "Test" } th { "Marks" } th colspan="2" { "Passed" } }
            @for (passed, line) in passes {
                @let test = &first.lines[line];
                tr {
                    td { (line + 1) }
                    td.text {
                        (test.name) @if test.hidden { " " span.tag { "hidden" } }
                        @if let Some((reason, count)) = commonest_reason(results(line)) {
                            br; small { (counted(count, "student")) " missed this: " (with_code(reason)) }
                        }
                    }
                    td { (test.out_of) }
                    td { (passed) " of " (played.len()) }
                    td.roomy { (bar(passed, played.len())) }
                }
            }
        } }
    }
}

/// The expectation that the most students failed. A reason starts with that, and a colon.
fn commonest_reason<'a>(results: impl Iterator<Item = &'a LineMarks>) -> Option<(&'a str, usize)> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for (expectation, _) in
        results.flat_map(|result| &result.reasons).filter_map(|reason| reason.split_once(": "))
    {
        *counts.entry(expectation).or_default() += 1;
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count))
}

fn similar(marks: &Marks) -> Markup {
    html! {
        h2 #similar { "Submissions that are alike" }
        @if marks.similar.is_empty() { p { "None, apart from what comes from the starter." } } @else {
            p { (CAUTION) }
            div.wide { table.rubric.pairs {
                tr { th.text { "Student" } th.text { "Is like" } th { "Share of each" } th {} }
                @for pair in &marks.similar {
                    tr {
                        td.text { bdi { (pair.a) } }
                        td.text { bdi { (pair.b) } @if pair.built_in { " " span.tag { "built in" } } }
                        td { (format!("{:.0}% and {:.0}%", 100.0 * pair.shares[0], 100.0 * pair.shares[1])) }
                        td { @if let Some(page) = &pair.page { a href=(page) { "side by side" } } }
                    }
                }
            } }
        }
    }
}

fn students(students: &[StudentMarks]) -> Markup {
    let Some(first) = students.first() else { return html! {} };
    html! {
        h2 #students { "Students" }
        p { "A name leads to the page that the student gets. The reasons for hidden tests are here alone." }
        div.wide { table.grid {
            tr {
                th.text { "Student" } th { "Marks" }
                @for (number, line) in (1..).zip(&first.lines) { th title=(line.name) { (number) } }
            }
            @for student in students {
                tr {
                    th.text { (link(student)) (hidden_failures(student)) }
                    td { @if student.is_marked { b { (student.marks) } } @else { "not marked" } }
                    @for line in &student.lines {
                        @if line.passed { td.passed { "✓" } } @else if line.reasons.is_empty() { td {} } @else { td.failed { "✗" } }
                    }
                }
            }
        } }
    }
}

fn hidden_failures(student: &StudentMarks) -> Markup {
    let lost: Vec<_> = student.lines.iter().filter(|line| line.hidden && !line.reasons.is_empty()).collect();
    html! {
        @if !lost.is_empty() {
            details {
                summary { (counted(lost.len(), "hidden test")) " failed" }
                ul { @for line in lost { li { b { (line.name) } ". " (with_code(&shortened(&line.reasons[0], 200))) } } }
            }
        }
    }
}
