//! Compiles a `best`. Each option becomes a rule, whose guard is that it wins. So it fires, holds and is beaten as any
//! `when` is.

use super::{Compiled, Compiler};
use crate::notes::{Condition, OptionNote};
use crate::program::{Best, BestOption, Comparison, Node, NodeId};
use crate::syntax::ast::{self, Expr, Trigger};
use crate::{Problem, Type, Value};

/// What the rule of an option needs.
pub(super) struct CompiledOption {
    pub wins: Condition,
    pub note: OptionNote,
}

/// The position in the file of the `best` that a rule is an option of.
pub(super) fn best_of(rule: &ast::Rule) -> Option<usize> {
    if let Trigger::Score { best, .. } = rule.trigger { Some(best) } else { None }
}

impl<'a> Compiler<'a, '_> {
    /// It gives nothing if these rules are no options, or if they have a mistake.
    pub(super) fn compile_best(&mut self, rules: &[ast::Rule<'a>]) -> Vec<CompiledOption> {
        let Some(written) = best_of(&rules[0]).map(|best| &self.file.bests[best]) else { return Vec::new() };
        let margin = written.margin.as_ref().map(|margin| self.margin(margin)).transpose();
        let mut options = Vec::new();
        let mut scored = Vec::new();
        for rule in rules {
            if let Trigger::Score { score, guard, .. } = &rule.trigger {
                options.push(self.option(rule, score, guard.as_ref()));
                scored.push((score, guard));
            }
        }
        let (Ok(margin), Ok(options)) = (margin, options.into_iter().collect()) else { return Vec::new() };
        let best = self.program.bests.len();
        self.program.bests.push(Best { line: written.keyword.line, margin, options });

        let winner = self.node(Node::Winner(best as u32));
        let mut compiled = Vec::new();
        for (position, (score, guard)) in scored.into_iter().enumerate() {
            let this_option = self.constant(Value::Choice(position as u16));
            let node = self.node(Node::Compare(Comparison::Equal, winner, this_option));
            let wins = match guard.as_ref().and_then(|guard| self.note_condition(guard)) {
                Some(condition) => Condition { node, ..condition },
                None => Condition { span: score.span.clone(), node, tests: Vec::new() },
            };
            compiled.push(CompiledOption {
                wins,
                note: OptionNote { best, position, factors: self.note_factors(score) },
            });
        }
        compiled
    }

    fn margin(&mut self, margin: &Expr<'a>) -> Compiled<NodeId> {
        let node = self.typed_and_charged(margin, Type::Number)?;
        if self.constant_of(node).is_some_and(|value| value.number().is_none_or(|number| number < 0.0)) {
            return Err(self.report(Problem::new(&margin.span, "a margin must be 0 or more")));
        }
        Ok(node)
    }

    fn option(
        &mut self,
        rule: &ast::Rule,
        score: &Expr<'a>,
        guard: Option<&Expr<'a>>,
    ) -> Compiled<BestOption> {
        let score = self.typed_and_charged(score, Type::Number);
        let condition = guard.map(|guard| self.typed_and_charged(guard, Type::Bool)).transpose();
        // An unknown target is reported with the rule.
        let target = rule.target.as_ref().and_then(|(_, name)| self.states.get(name.text).copied());
        Ok(BestOption { line: rule.line, score: score?, condition: condition?, target })
    }
}
