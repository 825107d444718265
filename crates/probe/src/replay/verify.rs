//! Checks that each recorded think does the same when it is played again.

use std::collections::BTreeMap;
use std::fmt;

use hivestate_brain::Machine;

use super::{Replayed, choices_in_words, load, record_of, saved_machine_of, think_again};
use crate::format::{Note, Think};
use crate::history::{Cast, Cursor, SharedHistory};

/// What came of playing the thinks of a file again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verification {
    /// How many were the same, up to the first that was not.
    pub thinks: u64,
    /// That first one.
    pub difference: Option<Difference>,
}

/// A think that does not do what was recorded. The usual cause is a sense that changed while the think went on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// Its frame.
    pub frame: u32,
    /// Its agent's name.
    pub agent: String,
    /// What differs, as the end of a sentence.
    pub cause: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "The think of `{}` in frame {} is the first that differs: {}.",
            self.agent, self.frame, self.cause
        )
    }
}

const DAMAGED: &str = "its record is damaged";

pub fn verify(history: &SharedHistory) -> Verification {
    let mut cursor = Cursor::before(history, 0);
    let mut machines = BTreeMap::new();
    let mut thinks = 0;
    while let Some(frame) = cursor.next_until(u32::MAX) {
        for note in &frame.notes {
            if let Note::Left { agent } = note {
                machines.remove(agent);
            }
        }
        for think in &frame.thinks {
            match check(think, machines.remove(&think.agent), &cursor.cast) {
                Ok(machine) => _ = machines.insert(think.agent, machine),
                Err(cause) => {
                    let agent = cursor.cast.member(think.agent).map(|member| member.name.to_string());
                    let difference =
                        Difference { frame: frame.number, agent: agent.unwrap_or_default(), cause };
                    return Verification { thinks, difference: Some(difference) };
                }
            }
            thinks += 1;
        }
    }
    let mut difference = None;
    if cursor.cast.frame < history.read().latest.frame {
        let cause = "the file has changed since it was opened".into();
        difference = Some(Difference { frame: cursor.cast.frame + 1, agent: String::new(), cause });
    }
    Verification { thinks, difference }
}

/// Gives the machine after the think, or what differs.
fn check(think: &Think, earlier: Option<Machine>, cast: &Cast) -> Result<Machine, String> {
    let brain = &cast.edition(think.edition).ok_or(DAMAGED)?.brain;
    let record = record_of(think).ok_or(DAMAGED)?;
    let senses = Replayed::new(&record.percept, think.here);
    let mut machine = match (&think.start, earlier) {
        (None, Some(machine)) => machine,
        (Some(start), Some(machine)) if !start.is_change => {
            if saved_machine_of(start).ok_or(DAMAGED)? != machine.save() {
                return Err("its machine is not as the earlier thinks left it".into());
            }
            // The inspector starts from here, so it is the loaded machine that must go on in the same way.
            load(start, brain, &senses).ok_or(DAMAGED)?
        }
        (Some(start), _) => load(start, brain, &senses).ok_or(DAMAGED)?,
        (None, None) => return Err(DAMAGED.into()),
    };
    let deeds = think_again(&mut machine, &record, &senses);
    if deeds == record.deeds {
        return Ok(machine);
    }
    let recorded = choices_in_words(&record.deeds, brain, &senses);
    let again = choices_in_words(&deeds, brain, &senses);
    if recorded == again {
        return Err(format!(
            "it chooses `{recorded}` by other rules or nodes, or with slightly other values"
        ));
    }
    Err(format!("it chose `{recorded}`, and now chooses `{again}`"))
}
