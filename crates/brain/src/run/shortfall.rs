//! Works out a condition that stands by itself, and how near it came to being true.

use super::machine::Think;
use super::meter::{Budget, Meter};
use crate::program::{Node, NodeId, Unary};
use crate::{Effect, Machine, OverBudget, Senses, Value};

/// The shortfall of a test that compares no numbers. It outweighs any distance in a game.
const FAR: f64 = 1e6;

fn no_effect(_: Effect) {}

impl Machine {
    pub(crate) fn shortfall(
        &mut self,
        condition: NodeId,
        senses: &dyn Senses,
        budget: u64,
    ) -> Result<f64, OverBudget> {
        let mut think = self.new_think(senses, Budget::new(budget), no_effect);
        let is_true = think.word(condition).is_true();
        think.meter.result()?;
        if is_true {
            return Ok(0.0);
        }
        // The verdict is in, so measuring has a budget of its own, and may run out.
        think.meter = Budget::new(budget);
        Ok(think.shortfall(condition, true).max(f64::MIN_POSITIVE))
    }

    /// The values of these expressions, as far as the budget goes.
    pub(crate) fn values_of(
        &mut self,
        nodes: impl Iterator<Item = NodeId>,
        senses: &dyn Senses,
        budget: u64,
    ) -> Vec<Value> {
        let mut think = self.new_think(senses, Budget::new(budget), no_effect);
        let mut values = Vec::new();
        for node in nodes {
            let value = think.present(node).unwrap_or_default();
            if think.meter.has_run_out() {
                break;
            }
            values.push(value);
        }
        values
    }
}

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    fn shortfall(&mut self, node: NodeId, wanted: bool) -> f64 {
        match (self.program.node(node), wanted) {
            (Node::Unary(Unary::Not, inner), _) => self.shortfall(inner, !wanted),
            (Node::And(left, right), true) | (Node::Or(left, right), false) => {
                self.shortfall(left, wanted) + self.shortfall(right, wanted)
            }
            (Node::And(left, right) | Node::Or(left, right), _) => {
                self.shortfall(left, wanted).min(self.shortfall(right, wanted))
            }
            _ if self.word(node).is_true() == wanted => 0.0,
            (Node::Compare(_, left, right), _) => match (self.word(left).number(), self.word(right).number())
            {
                (Some(left), Some(right)) => (f64::from(left) - f64::from(right)).abs(),
                _ => FAR,
            },
            _ => FAR,
        }
    }
}
