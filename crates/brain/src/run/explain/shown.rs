//! What a think shows as it goes: its logs and marks, its choices among places, and the values in the nodes that it ticks.

use crate::program::{Action, Fold, List, ListId, LogPart, Source};
use crate::run::Word;
use crate::run::lists::Gathered;
use crate::run::machine::Think;
use crate::run::meter::Meter;
use crate::{Candidate, Effect, LogLine, Mark, PlaceChoice, Senses, TreeNodeId, Type, Vocabulary};

use super::terms::Spelled;

/// A longer text is cut short where it is used as a label.
const LONGEST_LABEL: usize = 80;

pub(super) fn shorten(text: &str) -> String {
    shorten_to(LONGEST_LABEL, text)
}

pub(super) fn shorten_to(letters: usize, text: &str) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// As in `[(1.0, 2.0), (3.0, 4.0)]`.
pub(super) fn spell_list<S: Senses + ?Sized>(
    words: &Vocabulary,
    senses: &S,
    items: impl Iterator<Item = Word>,
    ty: Type,
) -> String {
    let items: Vec<_> = items.map(|item| words.spell_for(senses, item.value(), ty)).collect();
    format!("[{}]", items.join(", "))
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// Notes the values in a node that is about to be ticked.
    pub(in crate::run) fn show_node(&mut self, node: TreeNodeId) {
        if self.meter.has_run_out() {
            return;
        }
        let spelled = self.spell_node(node);
        if let Some(witness) = self.meter.witness() {
            witness.nodes.insert(node, spelled);
        }
    }

    pub(super) fn spell_node(&mut self, node: TreeNodeId) -> Spelled {
        let note = &self.program.notes.nodes[node.index()];
        self.aside(|think| think.spell(note.head.clone(), &note.operands, note.guard.as_ref()))
    }

    /// Does a `log` or a `mark`.
    pub(in crate::run) fn show(&mut self, action: &Action, line: u32) {
        let mut logs = Vec::new();
        let mut marks = Vec::new();
        match action {
            Action::Log(parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| self.aside(|think| think.spell_part(part))).collect();
                let text = parts.join(" ");
                self.meter.spend(text.len());
                logs.push(LogLine { line, text });
            }
            Action::Mark { places, text } => {
                let mut gathered = Gathered::new();
                self.gather(*places, &mut gathered);
                self.meter.spend(text.len());
                let label = shorten(&self.program.notes.excerpt(text.clone()));
                let places = gathered.iter().filter_map(|place| place.point());
                marks.extend(places.map(|at| Mark { line, at, label: label.clone() }));
            }
            _ => {}
        }
        if let Some(witness) = self.meter.witness().filter(|witness| !witness.has_run_out()) {
            witness.logs.append(&mut logs);
            witness.marks.append(&mut marks);
        }
    }

    fn spell_part(&mut self, part: &LogPart) -> String {
        let words = &self.program.vocabulary;
        let senses = self.senses;
        match *part {
            LogPart::Text(ref text) => text.clone(),
            LogPart::Value(node, ty) => words.spell_for(senses, self.present(node).unwrap_or_default(), ty),
            LogPart::List(List { source, filter }) => {
                let mut places = Gathered::new();
                let items = self.items_of(source, &mut places).filter(|&item| self.passes(filter, item));
                spell_list(
                    words,
                    senses,
                    items,
                    if let Source::Things(_) = source { Type::Thing } else { Type::Point },
                )
            }
        }
    }

    /// Picks the lowest or the highest of some places, and notes how each scored.
    pub(in crate::run) fn choose_place_in_view(
        &mut self,
        fold: Fold,
        list: ListId,
        places: impl Iterator<Item = Word>,
    ) -> Word {
        let program = self.program;
        let mut ranked = Vec::new();
        let chosen = self.search(fold, program.list(list).filter, places, |place, rank| {
            ranked.extend(place.point().map(|at| (at, rank)));
        });
        let Some(call) = program.notes.place_choices.get(&list.0) else { return chosen };
        self.meter.spend(call.span.len());
        if let Some(witness) =
            self.meter.witness().filter(|witness| !witness.is_aside && !witness.has_run_out())
        {
            let prefers_lowest = matches!(fold, Fold::Lowest(_));
            let text = shorten(&program.notes.excerpt(call.span.clone()));
            let candidates = candidates(&ranked, prefers_lowest);
            witness
                .place_choices
                .insert(list.0, PlaceChoice { line: call.line, text, prefers_lowest, candidates });
        }
        chosen
    }
}

/// Each place comes with its rank, of which the lowest wins. That is its score, or else its score negated.
fn candidates(ranked: &[([f32; 2], Option<f32>)], prefers_lowest: bool) -> Vec<Candidate> {
    let ranks = || ranked.iter().filter_map(|&(_, rank)| rank).map(f64::from);
    let best = ranks().fold(f64::INFINITY, f64::min);
    let worst = ranks().fold(f64::NEG_INFINITY, f64::max);
    let merit =
        |rank: f32| if best == worst { 1.0 } else { ((worst - f64::from(rank)) / (worst - best)) as f32 };
    let chosen = ranked.iter().position(|&(_, rank)| rank.map(f64::from) == Some(best));
    let mut candidates = Vec::new();
    for (position, &(at, rank)) in ranked.iter().enumerate() {
        let score = rank.map(|rank| if prefers_lowest { rank } else { -rank });
        candidates.push(Candidate { at, score, merit: rank.map(merit), is_chosen: chosen == Some(position) });
    }
    candidates
}
