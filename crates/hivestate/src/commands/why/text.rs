//! The answer as lines for a terminal.

use std::collections::VecDeque;

use hivestate_brain::{Brain, Explanation, Fate, Term, Verdict};
use hivestate_sim::{BotThought, Inspection, Ticks};

use super::answer::Answer;
use super::{scores, trees};

/// A heading and what stands under it. One with no lines is left out.
pub(super) struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Section {
    pub fn new(heading: impl Into<String>, lines: impl IntoIterator<Item = String>) -> Self {
        Self { heading: heading.into(), lines: lines.into_iter().collect() }
    }
}

pub(super) fn lines(answer: &Answer, with_senses: bool) -> Vec<String> {
    let inspection = &answer.inspection;
    let mut sections = Vec::new();
    if let Some(explanation) = &inspection.explanation {
        sections.extend(of_brain(explanation, answer.brain.as_ref()));
    }
    if let Some(thought) = &inspection.bot {
        sections.extend(of_bot(thought));
    }
    sections.push(logged_earlier(inspection));
    sections.push(with_ticks("Refused", &inspection.refused));
    sections.push(with_ticks("Heard", &inspection.heard));
    if let Some(explanation) = &inspection.explanation {
        sections.push(values("Variables", &explanation.variables));
        sections.push(values("Its own names", &explanation.lets));
    }
    if with_senses {
        sections.push(values("Senses", &inspection.senses));
        sections.push(things(inspection));
    }

    let mut lines = introduction(answer);
    for section in sections.into_iter().filter(|section| !section.lines.is_empty()) {
        lines.push(String::new());
        lines.push(section.heading);
        lines.extend(section.lines.iter().map(|line| format!("  {line}")));
    }
    lines
}

/// As in `✓ hp 42 < 50 and not ✗ has_flag`. A mark after a test would seem to be about a `not` before it too.
pub(super) fn with_truths(terms: &[Term]) -> String {
    let spell = |term: &Term| match term.truth {
        Some(true) => format!("✓ {term}"),
        Some(false) => format!("✗ {term}"),
        None => term.to_string(),
    };
    terms.iter().map(spell).collect()
}

pub(super) fn definition((name, terms): &(String, Vec<Term>)) -> String {
    format!("{name} = {}", with_truths(terms))
}

pub(super) fn place([x, y]: [f32; 2]) -> String {
    format!("({x:.1}, {y:.1})")
}

fn introduction(answer: &Answer) -> Vec<String> {
    let now = answer.now();
    let seed = answer.take.setup().seed;
    let mut lines = vec![format!("{} at tick {} ({}), seed {seed}", answer.agent_name, now.0, now.clock())];
    lines.push(format!("mind: {}", answer.mind.name()));
    match &answer.inspection.explanation {
        Some(explanation) if !explanation.active.is_empty() => {
            lines.push(format!("active: {}", explanation.active.join(", ")));
        }
        _ if !answer.state.is_empty() => lines.push(format!("active: {}", answer.state)),
        _ => {}
    }
    if let Some(tick) = answer.inspection.tick {
        let is_stale = Ticks(tick + 1) < now;
        let remark = if is_stale { ", since it does not think on every tick" } else { "" };
        lines.push(format!("last think: on tick {tick}{remark}"));
    }
    lines.extend(answer.notes.iter().cloned());
    lines
}

fn of_brain(explanation: &Explanation, brain: Option<&Brain>) -> Vec<Section> {
    let mut sections = vec![rules(&explanation.verdicts)];
    sections.extend(explanation.bests.iter().map(scores::best));
    sections.extend(trees::draw(explanation, brain));
    sections.extend(explanation.place_choices.iter().map(scores::place_choice));

    let mut done = actions(&explanation.actions);
    for line in &explanation.skipped {
        done.lines.push(format!("(line {line} is left out, because an argument is absent)"));
    }
    sections.push(done);
    let logs = explanation.logs.iter().map(|log| format!("{:3}  {}", log.line, log.text));
    sections.push(Section::new("Log", logs));
    let marks =
        explanation.marks.iter().map(|mark| format!("{:3}  {}  {}", mark.line, place(mark.at), mark.label));
    sections.push(Section::new("Marks", marks));
    sections
}

/// As in the page, the rules that wait for a message come last.
fn rules(verdicts: &[Verdict]) -> Section {
    let mut in_order: Vec<_> = verdicts.iter().collect();
    in_order.sort_by_key(|verdict| verdict.fate == Fate::Unheard);
    let width = verdicts.iter().map(|verdict| fate_in_words(verdict.fate).len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    let mut defined = Vec::new();
    for Verdict { line, fate, terms, definitions, .. } in in_order {
        lines.push(format!("{line:3}  {:width$}  {}", fate_in_words(*fate), with_truths(terms)));
        for text in definitions.iter().map(definition) {
            if !defined.contains(&text) {
                lines.push(format!("{:3}  {:width$}    {text}", "", ""));
                defined.push(text);
            }
        }
    }
    Section::new("Rules", lines)
}

fn fate_in_words(fate: Fate) -> String {
    match fate {
        Fate::Fired => "fired".into(),
        Fate::Held => "held".into(),
        Fate::Unheard => "no message".into(),
        Fate::Waiting { seconds } => format!("{seconds:.1} s to go"),
        Fate::Beaten { line } => format!("beaten by line {line}"),
        Fate::Unscored => "no score".into(),
        Fate::Outscored { line } => format!("outscored by line {line}"),
        _ => "false".into(),
    }
}

fn of_bot(thought: &BotThought) -> [Section; 3] {
    let reason = thought.reason.as_deref().unwrap_or("The bot gave none.");
    [
        Section::new("Its reason", [reason.into()]),
        actions(&thought.actions),
        Section::new("Printed on this tick", thought.log.clone()),
    ]
}

fn actions(actions: &[String]) -> Section {
    let lines = if actions.is_empty() { vec!["nothing".into()] } else { actions.into() };
    Section::new("So it did", lines)
}

fn logged_earlier(inspection: &Inspection) -> Section {
    let earlier = inspection.logged.iter().filter(|log| Some(log.tick) != inspection.tick);
    let lines = earlier.map(|log| format!("{:3}  on tick {}: {}", log.line, log.tick, log.text));
    Section::new("Logged earlier", lines)
}

fn with_ticks(heading: &str, entries: &VecDeque<(u32, String)>) -> Section {
    Section::new(heading, entries.iter().map(|(tick, text)| format!("on tick {tick}: {text}")))
}

fn values(heading: &str, values: &[(String, String)]) -> Section {
    Section::new(heading, values.iter().map(|(name, value)| format!("{name} = {value}")))
}

fn things(inspection: &Inspection) -> Section {
    let mut lines = Vec::new();
    for (thing, fields) in &inspection.things {
        let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name} {value}")).collect();
        lines.push(format!("{thing}: {}", fields.join(", ")));
    }
    Section::new("Seen and remembered", lines)
}
