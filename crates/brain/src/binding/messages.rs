//! Messages by name: from the game to a brain, and from one brain to another.

use std::mem::discriminant;

use super::Kind;
use super::link::Renumbering;
use super::matching::{Matcher, noun_of, spell, types_of};
use super::signatures::Signature;
use crate::notes::Role;
use crate::{Brain, Message, MessageId, Problems, Value, Verb, limits};

/// A message from the game to a brain, which must declare one with this name and these kinds of values.
pub fn message(brain: &Brain, name: &str, values: &[(Kind, Value)]) -> Result<Message, Problems> {
    let mut matcher = Matcher::new(brain);
    let declared = brain.vocabulary().messages();
    let plain = (0..declared.len()).filter(|&index| variable_of(brain, MessageId::new(index)).is_none());
    let Some(index) = plain.clone().rfind(|&index| declared[index].name == name) else {
        let text = format!("the game sent the message `{name}`, which this brain does not declare");
        let known = plain.map(|index| declared[index].name.as_str());
        let problem = matcher.problem(Role::Message, name, text);
        matcher.problems.push(problem.suggest(name, known, format!("declare it, as in `message {name}`")));
        return Err(matcher.into_problems());
    };
    let types = types_of(&declared[index]);
    let kinds: Vec<_> = values.iter().map(|&(kind, _)| kind).collect();
    matcher.check_types(Role::Message, &types, None, &Signature::new(name, &kinds, None));
    let to_brain = |(&(kind, value), ty)| matcher.to_brain(Some(kind), Some(ty)).apply(value);
    let values: Vec<_> = values.iter().zip(types).map(to_brain).collect();
    matcher.finish(Message::new(MessageId::new(index), &values))
}

/// If a message of this brain carries a team variable, its rank. Of those for one variable, a think heeds only the last
/// with the highest rank, so a game need not keep the others.
pub fn team_rank(brain: &Brain, message: &Message) -> Option<impl PartialOrd + use<>> {
    variable_of(brain, message.id())?;
    Some([1, 2].map(|position| message.value(position).number().unwrap_or_default()))
}

/// The name of the team variable that a message carries.
fn variable_of(brain: &Brain, message: MessageId) -> Option<&str> {
    let shared = brain.program.team_variables.iter().find(|shared| shared.message == message)?;
    Some(&brain.program.notes.variables[shared.variable].name)
}

/// Passes messages and team variables from one brain to another by their names. The other may be a teammate's, or an
/// edit of the first.
#[derive(Clone, Debug)]
pub struct Relay {
    /// One for each message of the sender.
    routes: Vec<Option<Route>>,
    problems: Option<Problems>,
}

#[derive(Clone, Debug)]
struct Route {
    id: MessageId,
    values: Vec<Renumbering>,
}

impl Relay {
    /// Matches the messages of two brains.
    pub fn new(from: &Brain, to: &Brain) -> Self {
        let mut matcher = Matcher::new(to);
        let sent = from.vocabulary().messages();
        let routes = sent.iter().map(|verb| route(from, verb, &mut matcher)).collect();
        Self { routes, problems: matcher.finish(()).err() }
    }

    /// The message as the receiver knows it, if it does. An option that the receiver lacks is absent.
    pub fn pass(&self, message: &Message) -> Option<Message> {
        let route = self.routes.get(message.id().index())?.as_ref()?;
        let values: [Value; limits::ARGUMENTS] = std::array::from_fn(|position| {
            let value = message.value(position);
            route.values.get(position).map_or(value, |renumbering| renumbering.apply(value))
        });
        Some(Message::new(route.id, &values))
    }

    /// The receiver's declarations that have the sender's name but other types. Those messages do not pass.
    pub fn problems(&self) -> Option<&Problems> {
        self.problems.as_ref()
    }
}

fn route(from: &Brain, sent: &Verb, matcher: &mut Matcher) -> Option<Route> {
    let to = matcher.brain;
    let index = to.vocabulary().messages().iter().rposition(|verb| verb.name == sent.name)?;
    let id = MessageId::new(index);
    let heard = &to.vocabulary().messages()[index];
    let sent_types = types_of(sent);
    let heard_types = types_of(heard);
    if !sent_types.iter().map(discriminant).eq(heard_types.iter().map(discriminant)) {
        report_mismatch(from, sent, id, matcher);
        return None;
    }
    let renumber = |(sent, heard)| {
        Renumbering::between(from.vocabulary().options_of(sent), to.vocabulary().options_of(heard))
    };
    Some(Route { id, values: sent_types.into_iter().zip(heard_types).map(renumber).collect() })
}

fn report_mismatch(from: &Brain, sent: &Verb, id: MessageId, matcher: &mut Matcher) {
    let to = matcher.brain;
    let variable = variable_of(to, id);
    let role = if variable.is_some() { Role::TeamVariable } else { Role::Message };
    let name = variable.unwrap_or(&sent.name);
    let spell_in = |brain: &Brain, verb: &Verb| {
        let mut types = types_of(verb).into_iter().map(|ty| brain.vocabulary().type_name(ty).to_owned());
        let result = variable.and_then(|_| types.next());
        spell(name, types, result)
    };
    let here = spell_in(to, &to.vocabulary().messages()[id.index()]);
    let there = spell_in(from, sent);
    let text =
        format!("the {} is `{here}` here, but `{there}` in the brain `{}`", noun_of(role), from.name());
    matcher.problems.push(matcher.problem(role, name, text));
}
