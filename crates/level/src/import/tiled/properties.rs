//! What custom properties say of being solid.

use serde::Deserialize;
use serde_json::Value;

const SOLID_PROPERTIES: [&str; 3] = ["collides", "collidable", "solid"];

/// A property that says whether something blocks the way.
#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub property: &'static str,
    pub is_solid: bool,
}

/// What a set of properties says of being solid.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Solidity {
    pub statement: Option<Statement>,
    /// The classes of those properties that have members. A member that was left at its default is not in the map.
    pub classes: Vec<String>,
}

/// One property, in either syntax.
pub(super) enum Property<'a> {
    Plain { name: &'a str, value: String },
    WithMembers { class: Option<&'a str>, members: Solidity },
}

impl Solidity {
    /// A plain property counts before a member of another. Of two that disagree, a true one counts.
    pub fn of<'a>(properties: impl Iterator<Item = Property<'a>>) -> Self {
        let mut plain = Vec::new();
        let mut of_members = Vec::new();
        let mut classes = Vec::new();
        for property in properties {
            match property {
                Property::Plain { name, value } => plain.extend(Statement::of(name, &value)),
                Property::WithMembers { members: Self { statement: Some(statement), .. }, .. } => {
                    of_members.push(statement);
                }
                Property::WithMembers { class, .. } => classes.extend(class.map(String::from)),
            }
        }
        Self { statement: Statement::firmest(plain).or(Statement::firmest(of_members)), classes }
    }

    pub fn is_denied(&self) -> bool {
        self.statement.is_some_and(|statement| !statement.is_solid)
    }

    /// The name of the property, if it is true.
    pub fn claim(&self) -> Option<&'static str> {
        self.statement.filter(|statement| statement.is_solid).map(|statement| statement.property)
    }

    /// Takes from a template what it does not say itself.
    pub fn or(mut self, template: Self) -> Self {
        self.statement = self.statement.or(template.statement);
        self.classes.extend(template.classes);
        self
    }
}

impl Statement {
    fn of(name: &str, value: &str) -> Option<Self> {
        let property = SOLID_PROPERTIES.into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
        let value = value.trim().to_lowercase();
        Some(Self { property, is_solid: value == "true" || value == "1" })
    }

    /// One that says solid, if any does.
    pub fn firmest(statements: impl IntoIterator<Item = Self>) -> Option<Self> {
        statements.into_iter().max_by_key(|statement| statement.is_solid)
    }
}

impl From<Value> for Solidity {
    fn from(properties: Value) -> Self {
        from_json(&properties)
    }
}

/// Properties are a list. Their members are an object, as they were themselves before Tiled 1.2.
fn from_json(properties: &Value) -> Solidity {
    let listed = properties.as_array().into_iter().flatten().filter_map(|listed| {
        // A project spells this key in the second way.
        let class = listed["propertytype"].as_str().or(listed["propertyType"].as_str());
        Some(property(listed["name"].as_str()?, class, &listed["value"]))
    });
    let by_name =
        properties.as_object().into_iter().flatten().map(|(name, value)| property(name, None, value));
    Solidity::of(listed.chain(by_name))
}

fn property<'a>(name: &'a str, class: Option<&'a str>, value: &Value) -> Property<'a> {
    match value {
        Value::Object(_) => Property::WithMembers { class, members: from_json(value) },
        Value::String(text) => Property::Plain { name, value: text.clone() },
        other => Property::Plain { name, value: other.to_string() },
    }
}
