//! One field against one value, such as `damage > 10`.

use hivestate_sim::{AgentId, AnyMatch, EventField, InputError};
use serde_json::{Map, Value};

use super::words::{Words, is_of_a_name};

/// The shortfall of a comparison that is not of numbers.
const FAR: f64 = 1e6;
/// Each comes before those that are a part of it.
const OPERATORS: [(&str, Operator); 16] = [
    (">=", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    (">", Operator::More),
    ("<", Operator::Less),
    ("=", Operator::Equal),
    (" is at least ", Operator::AtLeast),
    (" is at most ", Operator::AtMost),
    (" at least ", Operator::AtLeast),
    (" at most ", Operator::AtMost),
    (" more than ", Operator::More),
    (" less than ", Operator::Less),
    (" exactly ", Operator::Equal),
    (" is not ", Operator::Unequal),
    (" is ", Operator::Equal),
];

pub(super) type Fields = Map<String, Value>;

#[derive(Clone, Debug)]
pub(super) struct Comparison {
    /// As it was written.
    pub name: String,
    /// The field, and then the fields inside it.
    pub path: Vec<String>,
    operator: Operator,
    pub wanted: Wanted,
}

#[derive(Clone, Debug)]
pub(super) enum Wanted {
    Number(f64),
    Bool(bool),
    /// A text, the name of an agent, or `none`.
    Word(String),
    /// A name that has to be an agent's.
    Agent(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

impl Operator {
    pub fn spelled(text: &str) -> Option<Self> {
        OPERATORS.into_iter().find(|(spelling, _)| spelling.trim() == text).map(|(_, operator)| operator)
    }

    pub fn allows(self, value: f64, bound: f64) -> bool {
        match self {
            Self::Less => value < bound,
            Self::AtMost => value <= bound,
            Self::Equal => value == bound,
            Self::Unequal => value != bound,
            Self::AtLeast => value >= bound,
            Self::More => value > bound,
        }
    }
}

impl Comparison {
    pub fn parse(words: Words) -> Option<Self> {
        let text = words.join(" ");
        let split = |(spelling, operator)| Some((text.split_once::<&str>(spelling)?, operator));
        let ((name, value), operator) = match (OPERATORS.into_iter().find_map(split), words) {
            (Some(found), _) => found,
            (None, &[name]) => ((name, "true"), Operator::Equal),
            (None, &["not", name]) => ((name, "false"), Operator::Equal),
            (None, _) => return None,
        };
        let name = name.trim();
        let path: Vec<_> = name.split('.').map(String::from).collect();
        let wanted = Wanted::parse(value.trim().trim_matches(['"', '\'']))?;
        let is_ordered = !matches!(operator, Operator::Equal | Operator::Unequal);
        if !path.iter().all(|part| is_name(part)) || (is_ordered && !matches!(wanted, Wanted::Number(_))) {
            return None;
        }
        Some(Self { name: name.into(), path, operator, wanted })
    }

    /// Refuses a value that such a field can never have.
    pub fn fit(&mut self, field: EventField) -> Result<(), String> {
        let name = &self.name;
        match (field, &self.wanted) {
            (EventField::Number, Wanted::Number(_)) | (EventField::Bool, Wanted::Bool(_)) => {}
            (EventField::Agent, Wanted::Word(word)) if word == "none" => {}
            (EventField::Agent, Wanted::Word(word)) => self.wanted = Wanted::Agent(word.to_lowercase()),
            (EventField::Word(known), Wanted::Word(word)) if known.contains(&word.as_str()) => {}
            (EventField::Word(known), Wanted::Word(word)) => {
                return Err(InputError::unknown(name, word, known.iter().copied()).headline().into());
            }
            (EventField::Number, _) => return Err(format!("`{name}` is a number, as in `{name} >= 3`")),
            (EventField::Bool, _) => {
                return Err(format!("`{name}` is true or false: write it alone, or after `not`"));
            }
            (EventField::Agent, _) => {
                return Err(format!("`{name}` is an agent: write `{name} ==` and its name"));
            }
            (EventField::Word(known), _) => return Err(format!("`{name}` is one of {}", known.join(", "))),
            _ => return Err(format!("`{name}` is no single number or name, so it cannot be compared")),
        }
        Ok(())
    }

    pub fn find<'a>(&self, fields: &'a Fields) -> Option<&'a Value> {
        let (outermost, inner) = self.path.split_first()?;
        inner.iter().try_fold(fields.get(outermost)?, |value, name| value.get(name))
    }

    pub fn value_in<'a>(&self, fields: &'a Fields) -> &'a Value {
        self.find(fields).unwrap_or(&Value::Null)
    }

    pub fn value_in_words(&self, fields: &Fields, playing: &dyn AnyMatch) -> String {
        match (self.value_in(fields), &self.wanted) {
            (Value::Null, Wanted::Bool(_)) => "false".into(),
            (Value::Null, _) => "none".into(),
            (Value::String(text), _) => text.clone(),
            (Value::Number(number), Wanted::Number(_)) => number.as_f64().unwrap_or_default().to_string(),
            (value, Wanted::Word(_) | Wanted::Agent(_)) => {
                agent_name(value, playing).unwrap_or(value.to_string())
            }
            (value, _) => value.to_string(),
        }
    }

    pub fn shortfall(&self, fields: &Fields, playing: &dyn AnyMatch) -> f64 {
        let is_equal = match &self.wanted {
            &Wanted::Number(bound) => {
                return match self.value_in(fields).as_f64() {
                    Some(value) if self.operator.allows(value, bound) => 0.0,
                    Some(value) => (value - bound).abs().max(f64::MIN_POSITIVE),
                    None => FAR,
                };
            }
            Wanted::Bool(truth) => self.value_in_words(fields, playing) == truth.to_string(),
            Wanted::Word(word) | Wanted::Agent(word) => self.value_in_words(fields, playing) == *word,
        };
        if is_equal == (self.operator == Operator::Equal) { 0.0 } else { FAR }
    }
}

impl Wanted {
    fn parse(text: &str) -> Option<Self> {
        if let Ok(number) = text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
            return number.is_finite().then_some(Self::Number(number));
        }
        if let Ok(truth) = text.parse() {
            return Some(Self::Bool(truth));
        }
        text.split(' ').all(is_name).then(|| Self::Word(text.into()))
    }
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(is_of_a_name)
}

fn agent_name(number: &Value, playing: &dyn AnyMatch) -> Option<String> {
    let agent = AgentId(number.as_u64()?.try_into().ok()?);
    playing.agent(agent).map(|_| playing.agent_name(agent))
}
