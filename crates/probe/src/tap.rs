//! What one agent thinks through.

use std::fmt;

use hivestate_brain::{Effect, Machine, Message, OverBudget, Senses};

#[cfg(feature = "record")]
use crate::recording::{AgentRecorder, Call};

/// One agent's line to a [`Probe`](crate::Probe). The default one is off, and only thinks.
///
/// Taps can think side by side on several threads. One notices by itself that its machine has been reset, switched,
/// loaded or replaced since the last think.
#[derive(Default)]
#[non_exhaustive]
pub struct Tap {
    #[cfg(feature = "record")]
    pub(crate) recorder: Option<Box<AgentRecorder>>,
}

impl Tap {
    /// Does what [`Machine::think`] does, and records it.
    ///
    /// After the think it reads every sense that the brain knows, whether the think did or not, so that an explanation
    /// can show them. A question is recorded only if the think asks it.
    #[inline]
    pub fn think<S: Senses + ?Sized>(
        &mut self,
        machine: &mut Machine,
        senses: &S,
        messages: &[Message],
        seconds: f64,
        effect: impl FnMut(Effect),
    ) {
        #[cfg(feature = "record")]
        if let Some(recorder) = &mut self.recorder {
            _ = recorder.think(machine, Call { senses, messages, seconds, budget: None }, effect);
            return;
        }
        machine.think(senses, messages, seconds, effect);
    }

    /// The same for [`Machine::think_within`].
    #[inline]
    pub fn think_within<S: Senses + ?Sized>(
        &mut self,
        budget: u64,
        machine: &mut Machine,
        senses: &S,
        messages: &[Message],
        seconds: f64,
        effect: impl FnMut(Effect),
    ) -> Result<u64, OverBudget> {
        #[cfg(feature = "record")]
        if let Some(recorder) = &mut self.recorder {
            return recorder.think(machine, Call { senses, messages, seconds, budget: Some(budget) }, effect);
        }
        machine.think_within(budget, senses, messages, seconds, effect)
    }

    /// The agent's number, to which an entity of a scene can be [tied](crate::Entity::tied_to). A tap that is off has none.
    #[cfg(feature = "record")]
    pub fn agent(&self) -> Option<crate::AgentId> {
        self.recorder.as_ref().map(|recorder| recorder.agent())
    }
}

impl fmt::Debug for Tap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Tap").finish_non_exhaustive()
    }
}
