//! The options of a `best`, and the candidates of a choice among places, each with a bar.

use hivestate_brain::{BestVerdict, OptionVerdict, PlaceChoice, Type, Vocabulary};

use super::text::{Section, place};

/// In letters.
const LONGEST_BAR: usize = 10;

pub(super) fn best(best: &BestVerdict) -> Section {
    // Scores mostly lie between 0 and 1, and then a bar means the same on every tick.
    let full = best.options.iter().map(total).fold(1.0, f32::max);
    let width = best.options.iter().map(|option| sum_in_words(option).len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for option in &best.options {
        let target = option.target.as_ref().map_or(String::new(), |target| format!("-> {target}  "));
        let share = if option.counts { total(option) / full } else { 0.0 };
        let sum = sum_in_words(option);
        lines.push(format!("{:3}  {}  {sum:width$}  {target}{}", option.line, bar(share), standing(option)));
        for factor in &option.factors {
            let value = number(factor.value);
            // A plain number needs no working out.
            let is_plain = factor.text.parse().ok() == factor.value && factor.value.is_some();
            if !is_plain {
                lines.push(format!("{:indent$}{} = {value}", "", factor.text, indent = LONGEST_BAR + 9));
            } else if option.factors.len() > 1 {
                lines.push(format!("{:indent$}{value}", "", indent = LONGEST_BAR + 9));
            }
        }
    }
    let mut heading = format!("Scores of the `best` on line {}", best.line);
    if best.margin != 0.0 {
        heading += &format!(", whose margin is {}", best.margin);
    }
    Section::new(heading, lines)
}

pub(super) fn place_choice(choice: &PlaceChoice) -> Section {
    let width = choice.candidates.iter().map(|candidate| place(candidate.at).len()).max().unwrap_or(0);
    let mut lines = Vec::new();
    for candidate in &choice.candidates {
        let score = match candidate.score {
            Some(_) if candidate.is_chosen => format!("{}  chosen", number(candidate.score)),
            Some(_) => number(candidate.score),
            None => "ruled out".into(),
        };
        lines.push(format!(
            "{:width$}  {}  {score}",
            place(candidate.at),
            bar(candidate.merit.unwrap_or(0.0))
        ));
    }
    if lines.is_empty() {
        lines.push("There are none to choose from.".into());
    }
    Section::new(format!("Places on line {}: {}", choice.line, choice.text), lines)
}

fn total(option: &OptionVerdict) -> f32 {
    option.score.unwrap_or(0.0) + option.margin
}

/// As in `0.6 + 0.1 margin`.
fn sum_in_words(option: &OptionVerdict) -> String {
    if option.margin == 0.0 || !option.counts {
        return number(option.score);
    }
    format!("{} + {} margin", number(option.score), option.margin)
}

fn standing(option: &OptionVerdict) -> String {
    match &option.why_not {
        Some(reason) => format!("does not count: {reason}"),
        None if option.is_winner => "wins".into(),
        None => "loses".into(),
    }
}

/// With the digits that the inspector gives any other number.
fn number(number: Option<f32>) -> String {
    Vocabulary::default().spell(number.into(), Type::Number)
}

/// `share` goes from 0 to 1.
fn bar(share: f32) -> String {
    let filled = (share.clamp(0.0, 1.0) * LONGEST_BAR as f32).round() as usize;
    "█".repeat(filled) + &"·".repeat(LONGEST_BAR - filled)
}
