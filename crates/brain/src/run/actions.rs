//! Does actions.

use super::machine::Think;
use super::meter::Meter;
use crate::program::{Action, ActionLine, NodeId, Owner};
use crate::{Effect, Message, Senses, StateId, Value, limits};

impl<S: Senses + ?Sized, E: FnMut(Effect), M: Meter> Think<'_, S, E, M> {
    /// Does the lines of a state or a rule. An action with an absent argument is left out, and the others are done.
    pub(super) fn perform(&mut self, lines: &[ActionLine], state: StateId) {
        for line in lines {
            if !self.meter.afford_line(line.line) {
                return;
            }
            if self.test(line.condition) {
                for action in &line.actions {
                    if self.act(action, line.line, Owner { state, leaf: None }).is_err() {
                        self.report_skipped(line.line);
                    }
                }
            }
        }
    }

    /// If an argument is absent, it does nothing and gives that argument's position.
    #[inline(always)]
    pub(super) fn act(&mut self, action: &Action, line: u32, owner: Owner) -> Result<(), usize> {
        let (Action::Tell { arguments, .. } | Action::Game { arguments, .. }) = action else {
            self.act_within(action, line);
            return Ok(());
        };
        let mut values = [Value::Absent; limits::ARGUMENTS];
        self.work_out_arguments(arguments, &mut values)?;
        self.hand_over(action, &values, owner);
        Ok(())
    }

    /// Does an action that the game does not hear of.
    #[inline]
    pub(super) fn act_within(&mut self, action: &Action, line: u32) {
        match *action {
            Action::Set { variable, value } => self.set(variable, value),
            Action::SetPlaces { variable, store, value } => self.set_places(variable, store, value),
            // Only an explanation works their values out, so a `log` or a `mark` cannot use up a think's budget.
            _ if M::IS_WATCHED => self.show(action, line),
            _ => self.meter.spend(1),
        }
    }

    /// Works the arguments out into `values`, or gives the position of the first that is absent.
    #[inline(always)]
    pub(super) fn work_out_arguments(
        &mut self,
        arguments: &[NodeId],
        values: &mut [Value],
    ) -> Result<(), usize> {
        for (position, (value, &argument)) in values.iter_mut().zip(arguments).enumerate() {
            *value = self.present(argument).ok_or(position)?;
        }
        Ok(())
    }

    /// Passes an action or a message to the game.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, action: &Action, values: &[Value; limits::ARGUMENTS], owner: Owner) {
        if self.meter.has_run_out() {
            return;
        }
        match *action {
            Action::Tell { message, .. } => self.report(Effect::Tell(Message::new(message, values))),
            Action::Game { action, ref arguments } => {
                let arguments = &values[..arguments.len()];
                self.report(Effect::Action { action, arguments, owner: owner.state, leaf: owner.leaf });
            }
            _ => {}
        }
    }

    pub(super) fn report_skipped(&mut self, line: u32) {
        if !self.meter.has_run_out() {
            self.report(Effect::Skipped { line });
        }
    }
}
