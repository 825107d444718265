//! What the minds of this round sense.

use hivestate_brain::Value;
use hivestate_brain::binding::Link;
use hivestate_sim::InputError;

use super::Row;
use super::complaints::{Cause, Complaints};
use super::turns::Turns;
use crate::library::BoundBrain;
use crate::values::Context;
use crate::words::{Reading, Sense, Wanted};

/// A column for each of the game's senses, with a cell for each seat. Options are numbered as in the mind's brain.
#[derive(Default)]
pub(super) struct Sensed {
    /// The columns lie end to end. A think's branches are hard to predict, so each load on the way to a value is dear.
    pub values: Vec<Value>,
    /// For each of the round's brains, where the column of each of its senses starts.
    pub columns: Vec<Vec<usize>>,
    pub lists: Vec<Vec<Vec<Value>>>,
}

impl Sensed {
    /// Reads each sense for those minds whose turn it is, and whose brains declare it.
    pub fn read(
        &mut self,
        senses: &mut [Sense],
        context: Context,
        rows: &[Row],
        turns: &Turns,
        complaints: &mut Complaints,
    ) {
        let seats = rows.len();
        self.values.resize(senses.len() * seats, Value::Absent);
        self.lists.resize_with(senses.len(), Vec::new);
        self.columns.resize_with(turns.brains.len(), Vec::new);
        for (columns, bound) in self.columns.iter_mut().zip(&turns.brains) {
            columns.clear();
            columns.extend(bound.table.senses().iter().map(|link| link.index() * seats));
        }
        let mut links = Vec::new();
        for (column, sense) in senses.iter_mut().enumerate() {
            links.clear();
            links.extend(turns.brains.iter().map(|bound| bound.link_to(column)));
            if links.iter().all(Option::is_none) {
                continue;
            }
            let is_everyone = !turns.is_any_waiting && links.iter().all(Option::is_some);
            let mut reading = Reading {
                context,
                rows,
                wanted: Wanted { brains: &turns.by_seat, links: &links, is_everyone },
                values: &mut self.values[column * seats..][..seats],
                lists: &mut self.lists[column],
                lacking: Vec::new(),
            };
            (sense.read)(&mut reading);
            for seat in reading.lacking {
                if let Some(bound) = turns.brain_at(seat)
                    && let Some(link) = bound.link_to(column)
                {
                    let describe = || unreadable(bound, link, &sense.origin);
                    complaints.add(bound, Some(rows[seat].entity), Cause::Sense(column), describe);
                }
            }
        }
    }
}

fn unreadable(bound: &BoundBrain, link: &Link, origin: &str) -> InputError {
    let source = bound.asset.source();
    let text = format!("the sense `{}` is read from {origin}, which is missing", &source.text()[link.span()]);
    InputError::at(&source, link.span(), &text, Some("insert it; until then the sense has no value"))
}
