//! Looks up the messages that a brain tells, and the messages and events that it hears.

use std::rc::Rc;

use super::names::Namespace;
use super::{Compiled, Compiler, Reported};
use crate::syntax::ast::Name;
use crate::{MessageId, Problem, Verb};

/// What people call the end and the start of an agent's own life.
const LIFE_AND_DEATH: [&str; 9] =
    ["died", "die", "dead", "death", "killed", "respawn", "respawned", "spawn", "start"];

impl<'a> Compiler<'a, '_> {
    pub(super) fn message_to_tell(&mut self, name: &Name) -> Compiled<(MessageId, Rc<Verb>)> {
        if let Some(message) = self.message_named(name) {
            return Ok(message);
        }
        if self.event_named(name).is_some() {
            let problem = Problem::new(
                &name.span,
                format!("`{}` is an event, which only the game can send", name.text),
            );
            return Err(self.report(problem.help("declare a `message` of your own, with another name")));
        }
        let help = format!("declare it, as in `message {}`", name.text);
        Err(self.unknown(
            "message",
            name,
            |compiler| compiler.messages.keys().map(String::as_str).collect(),
            &help,
        ))
    }

    /// Finds what an `on` rule waits for, and gives its values their names.
    pub(super) fn bind_payload(&mut self, name: &Name, values: &[Name<'a>]) -> Compiled<MessageId> {
        let Some((id, verb)) = self.message_named(name).or_else(|| self.event_named(name)) else {
            return Err(self.report_unheard_of(name));
        };
        if !values.is_empty() {
            self.check_count(name, &verb, values.len())?;
        }
        self.payload = values.iter().zip(&verb.parameters).map(|(name, &(_, ty))| (name.text, ty)).collect();
        Ok(id)
    }

    fn message_named(&mut self, name: &Name) -> Option<(MessageId, Rc<Verb>)> {
        self.note_use(Namespace::Message, name.text);
        let (index, verb) = self.messages.get(name.text)?;
        Some((MessageId::new(*index), verb.clone()))
    }

    /// The events are numbered on from the messages.
    fn event_named(&self, name: &Name) -> Option<(MessageId, Rc<Verb>)> {
        let vocabulary = &self.program.vocabulary;
        let index = vocabulary.events().iter().position(|event| event.name == name.text)?;
        Some((
            MessageId::new(vocabulary.messages().len() + index),
            Rc::new(vocabulary.events()[index].clone()),
        ))
    }

    /// In a game, declaring the message would only give a rule that never fires, since nobody tells it.
    fn report_unheard_of(&mut self, name: &Name) -> Reported {
        let word = name.text;
        if self.file.game.is_none() {
            return self.unknown(
                "message",
                name,
                Self::audible_names,
                &format!("declare it, as in `message {word}`"),
            );
        }
        let vocabulary = &self.program.vocabulary;
        let events: Vec<_> =
            vocabulary.events().iter().map(|event| format!("`{}`", vocabulary.signature(event))).collect();
        let mut help = String::new();
        if LIFE_AND_DEATH.contains(&word) {
            help += "a brain does not think while its agent is dead, and then starts afresh: ";
            help += "to act on that, write `enter ACTIONS` outside any state";
        } else {
            help += &format!(
                "for a message of your own, declare `message {word}` and send it with `do tell {word}`"
            );
        }
        if !events.is_empty() {
            help += &format!("; the game's events are {}", events.join(", "));
        }
        if LIFE_AND_DEATH.contains(&word) && !self.broken.contains(word) {
            return self.report(Problem::new(&name.span, format!("unknown message `{word}`")).help(help));
        }
        self.unknown("message", name, Self::audible_names, &help)
    }

    fn audible_names(&self) -> Vec<&str> {
        let events = self.program.vocabulary.events().iter().map(|event| &*event.name);
        self.messages.keys().map(String::as_str).chain(events).collect()
    }
}
