//! A match of any game.

use hivestate_brain::{Message, Senses};
use serde_json::Value;

use crate::{
    AgentId, Forfeit, Input, InputError, Inspection, QuestionTally, RefusedCommands, Role, Show, Source,
    Step, Summary, Ticks, Whereabouts,
};

/// A match whose game is known only at run time. Only `tick`, `apply` and `limit_work` change how it unfolds.
///
/// Only this crate implements it. The methods from `inspection` on are shorthands for those of [`shown`](Self::shown).
pub trait AnyMatch: Sealed + Send {
    /// What a viewer is shown of it.
    fn shown(&self) -> &dyn Show;

    /// Plays one tick.
    fn tick(&mut self);

    /// Passes on something from outside, between two ticks. After an error the match is as it was.
    fn apply(&mut self, input: &Input) -> Result<(), InputError>;

    /// A copy that goes on in just the same way, if there can be one.
    fn snapshot(&self) -> Option<Box<dyn AnyMatch>>;

    /// Holds each think of a brain to this many operations from now on, or to no budget, as at the start.
    /// A brain that passes it is cut short and forfeits, which ends the match without playing that tick.
    fn limit_work(&mut self, budget: Option<u64>);

    /// The forfeits that came of that, or of a Rust mind's panic. Applied as [`Input::Forfeit`] at the same tick, they
    /// end a match that has no budget in the same way, so a stored match does not depend on how work is counted.
    fn overruns(&self) -> Vec<Forfeit>;

    /// A hash of the time and the game's state.
    fn hash(&self) -> u64;

    /// How well a side has done so far.
    fn score(&self, side: usize) -> f64;

    /// The line to ask a side's bot before the coming tick, if any of its agents think. After the end, all that live do.
    fn question(&mut self, side: usize) -> Option<String>;

    /// The same for a bot that has asked for `extras`: with the events, and all the senses and fields.
    fn question_with_extras(&mut self, side: usize) -> Option<String> {
        self.question(side)
    }

    /// The line that answers a batch of questions from a side's bot, before the coming tick. An error is the bot's
    /// fault. Pass the same tally for each batch of one think.
    fn answer_batch(
        &mut self,
        _side: usize,
        _line: &str,
        _tally: &mut QuestionTally,
    ) -> Result<String, InputError> {
        Err(InputError::new("this match is only shown, so it answers no questions"))
    }

    /// Each command that was refused on the last tick.
    fn refused_commands(&self) -> Vec<RefusedCommands> {
        Vec::new()
    }

    /// Shows what each of those agents senses, as a brain would read it.
    fn sense(&mut self, side: usize, read: &mut dyn FnMut(AgentId, &dyn Senses));

    /// What any agent that is in play would sense if it thought now, as a brain would read it. It need not be due to
    /// think, and asking changes nothing.
    fn senses_now(&self, _agent: AgentId) -> Option<Box<dyn Senses + '_>> {
        None
    }

    /// Shows what its teammates have told each agent of a side that thinks on the coming tick.
    fn hear(&mut self, _side: usize, _read: &mut dyn FnMut(AgentId, &[Message])) {}

    /// Has one agent's thinks explained from now on, or none.
    fn inspect(&mut self, agent: Option<AgentId>);

    /// That agent's latest think.
    fn inspection(&self) -> Option<&Inspection> {
        self.shown().inspection()
    }

    /// How many ticks have been played.
    fn now(&self) -> Ticks {
        self.shown().now()
    }

    /// Whether it has ended.
    fn is_over(&self) -> bool {
        self.shown().is_over()
    }

    /// What happened on the last tick: objects with `tick` and `kind`.
    fn events(&self) -> Vec<Value> {
        self.shown().events().into_iter().map(Value::from).collect()
    }

    /// The result as it stands.
    fn summary(&self) -> Summary {
        self.shown().summary()
    }

    /// The state that an agent's mind says it is in.
    fn state(&self, agent: AgentId) -> String {
        self.shown().state(agent)
    }

    /// How many agents have been born so far.
    fn agents(&self) -> usize {
        self.shown().agents()
    }

    /// Whose an agent is and where, if it has been born.
    fn agent(&self, agent: AgentId) -> Option<(Role, Whereabouts)> {
        self.shown().agent(agent)
    }

    /// What scenarios and reports call an agent that has been born.
    fn agent_name(&self, agent: AgentId) -> String {
        self.shown().agent_name(agent)
    }

    /// What the minds did on the last tick.
    fn steps(&self) -> Vec<(AgentId, Step)> {
        self.shown().steps()
    }

    /// The brain that each side runs now.
    fn brains(&self) -> &[Source] {
        self.shown().brains()
    }
}

pub trait Sealed {}
