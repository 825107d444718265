//! One student's feedback. It tells nothing of any other student, and of the hidden tests only their total.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use hivestate_sim::{InputError, Source};
use maud::{Markup, PreEscaped, html};

use super::diagram;
use super::html::{bar, listing, page, with_code};
use crate::marking::{Candidate, Evidence};
use crate::{Grading, LineMarks, StudentMarks, counted};

/// A page's recordings have at most so many bytes together.
const ROOM_FOR_RECORDINGS: usize = 8 << 20;
const MOST_FINDINGS: usize = 20;

pub(super) fn render(
    grading: &Grading,
    candidate: &Candidate,
    marks: &StudentMarks,
) -> Result<String, InputError> {
    let title = &grading.assignment.title;
    // Namesakes have their ids in their names already.
    let id = marks.id.as_ref().filter(|id| !marks.name.ends_with(&format!("({id})")));
    let body = html! {
        h1 { (title) }
        p.lead { bdi { (marks.name) } @if let Some(id) = id { " · " (id) } }
        @if marks.is_marked {
            p.total { b { (marks.marks) } " of " (marks.out_of) (bar(marks.marks as usize, marks.out_of as usize)) }
        }
        @if let Some(file) = &marks.file { p { "Your file: " code { (file) } } }
        @if let Some(choice) = &marks.choice { p { "The marking program " (with_code(choice)) } }
        @if let Some(obstacle) = &candidate.obstacle {
            h2 { "Why no test could be played" }
            @if marks.file.is_some() { pre { (obstacle.in_full) } } @else { p { (with_code(&obstacle.in_full)) } }
        }
        (summary(&marks.lines))
        @if candidate.mind().is_some() { (lost_marks(grading, candidate, &marks.lines)?) }
        @if let Some(mind) = candidate.mind().filter(|mind| mind.is_brain()) { (about_the_brain(grading, mind)?) }
    };
    Ok(page(&format!("{title}: {}", marks.name), body))
}

fn summary(lines: &[LineMarks]) -> Markup {
    let hidden = || lines.iter().filter(|line| line.hidden);
    html! {
        h2 { "Marks" }
        table.rubric {
            @for (number, line) in (1..).zip(lines.iter().filter(|line| !line.hidden)) {
                tr class=(if line.passed { "passed" } else { "failed" }) {
                    td.sign { @if line.passed { "✓" } @else { "✗" } }
                    td.text { @if line.reasons.is_empty() { (line.name) } @else { a href={ "#test-" (number) } { (line.name) } } }
                    td { (line.marks) " of " (line.out_of) }
                }
            }
            @if hidden().next().is_some() {
                tr {
                    td.sign {}
                    td.text { "Hidden tests, all together" }
                    td { (hidden().map(|line| line.marks).sum::<u32>()) " of " (hidden().map(|line| line.out_of).sum::<u32>()) }
                }
            }
        }
    }
}

fn lost_marks(grading: &Grading, candidate: &Candidate, marks: &[LineMarks]) -> Result<Markup, InputError> {
    let open = grading.assignment.lines.iter().zip(marks).filter(|(line, _)| !line.is_hidden);
    let mut sections = Vec::new();
    let mut printed_before = BTreeSet::new();
    let mut room = ROOM_FOR_RECORDINGS;
    for (number, (line, marks)) in (1..).zip(open).filter(|(_, (_, marks))| !marks.passed) {
        let mut evidence = grading.store.evidence(candidate.key(line))?.unwrap_or_default();
        // A bot that crashes mostly does so in the same way in every test.
        if !printed_before.insert(evidence.printed.last().cloned()) {
            evidence.printed.drain(..evidence.printed.len().saturating_sub(1));
        }
        sections.push(html! {
            section.lost #{ "test-" (number) } {
                h3 { (line.name) " " small { "0 of " (line.marks) } }
                ul { @for reason in &marks.reasons { li { (with_code(reason)) } } }
                (shown(&evidence))
                (download(grading, &evidence, number, &mut room))
            }
        });
    }
    let hidden_loss: u32 = marks.iter().filter(|line| line.hidden).map(|line| line.out_of - line.marks).sum();
    Ok(html! {
        @if !sections.is_empty() || hidden_loss > 0 { h2 { "Where marks were lost" } }
        @for section in sections { (section) }
        @if hidden_loss > 0 {
            p { "You lost " (counted(hidden_loss, "mark")) " in tests that are hidden, so this page cannot say how." }
        }
    })
}

fn shown(evidence: &Evidence) -> Markup {
    html! {
        @if !evidence.caption.is_empty() { p { (with_code(&evidence.caption)) } }
        @if !evidence.printed.is_empty() {
            p { "The last that your bot printed:" }
            pre { (evidence.printed.join("\n")) }
        }
        @if let Some(trails) = &evidence.trails {
            figure {
                (PreEscaped(trails))
                figcaption {
                    "Where " b.own { "your agents" } " went"
                    @if let Some((tick, _)) = &evidence.moment { (format!(", up to the dots at {:.1} s", tick.seconds())) }
                    "."
                    @if trails.contains("class=\"other\"") { " The other side is " b.other { "purple" } "." }
                }
            }
        }
    }
}

fn download(grading: &Grading, evidence: &Evidence, number: usize, room: &mut usize) -> Markup {
    let Some(recording) = &evidence.recording else { return html! {} };
    let Some(room_left) = room.checked_sub(recording.len()) else {
        return html! { p { "This page has no room for its recording." } };
    };
    *room = room_left;
    let file = format!("test-{number}.recording");
    let program = grading.options.program_name.as_deref().unwrap_or("hivestate");
    let mut command = format!("{program} replay {file}");
    if let Some((tick, agent)) = &evidence.moment {
        command += &format!(" --at {} --watch {}", tick.0, shlex::try_quote(agent).unwrap_or_default());
    }
    html! {
        p {
            a.button download=(file) href={ "data:application/octet-stream;base64," (BASE64_STANDARD.encode(recording)) } {
                "Save the recording"
            }
            " Then drop it on the game's page, or run:"
        }
        pre { (command) }
    }
}

fn about_the_brain(grading: &Grading, mind: &Source) -> Result<Markup, InputError> {
    let brain = grading.assignment.game.compile(mind)?;
    let findings = brain.check();
    let count = findings.with_advice().count();
    Ok(html! {
        h2 { "What the checker found" }
        @if count == 0 { p { "Nothing." } } @else { p { "These cost no marks by themselves." } }
        @for finding in findings.with_advice().take(MOST_FINDINGS) { pre { (mind.warning(finding)) } }
        @if count > MOST_FINDINGS { p { "There are " (count - MOST_FINDINGS) " more." } }
        h2 { "Your brain" }
        @if let Some(diagram) = diagram::draw(&brain) {
            p { "Each box is a state, with its rules and trees by their line numbers. A dot marks a state that is entered first." }
            div.wide { (diagram) }
        } @else {
            p { "It has no states, rules or trees to draw, or too many." }
        }
        details { summary { "The text that was marked" } (listing(mind, |_| false)) }
    })
}
