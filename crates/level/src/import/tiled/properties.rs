//! What custom properties say of being solid, and of doors and links.

use serde::Deserialize;
use serde_json::Value;

const SOLID_PROPERTIES: [&str; 3] = ["collides", "collidable", "solid"];

/// A property that says whether something blocks the way.
#[derive(Clone, Copy)]
pub(super) struct Statement {
    pub property: &'static str,
    pub is_solid: bool,
}

/// What matters here of a set of properties.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct Properties {
    /// What they say of being solid.
    pub statement: Option<Statement>,
    pub passage: PassageProperties,
    /// The classes of those properties that have members. A member that was left at its default is not in the map.
    pub classes: Vec<String>,
}

/// The properties of a door or a link.
#[derive(Clone, Copy, Default)]
pub(super) struct PassageProperties {
    pub open: Option<Plain>,
    pub cost: Option<Plain>,
    pub both_ways: Option<Plain>,
    /// The id of the object at which a link ends.
    pub to: Option<Plain>,
}

/// A value by what it says, whatever its type: Tiled makes a new property a string unless told.
#[derive(Clone, Copy)]
pub(super) enum Plain {
    Bool(bool),
    Number(f64),
    Other,
}

/// One property, in either syntax.
pub(super) enum Property<'a> {
    Plain { name: &'a str, value: String },
    WithMembers { class: Option<&'a str>, members: Properties },
}

impl Properties {
    /// A plain property counts before a member of another. Of two that disagree, a true one counts.
    pub fn of<'a>(properties: impl Iterator<Item = Property<'a>>) -> Self {
        let mut plain = Vec::new();
        let mut of_members = Vec::new();
        let mut classes = Vec::new();
        let mut passage = PassageProperties::default();
        for property in properties {
            match property {
                Property::Plain { name, value } => {
                    plain.extend(Statement::of(name, &value));
                    passage.note(name, &value);
                }
                Property::WithMembers { members: Self { statement: Some(statement), .. }, .. } => {
                    of_members.push(statement);
                }
                Property::WithMembers { class, .. } => classes.extend(class.map(String::from)),
            }
        }
        Self { statement: Statement::firmest(plain).or(Statement::firmest(of_members)), passage, classes }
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
        self.passage = self.passage.or(template.passage);
        self.classes.extend(template.classes);
        self
    }
}

impl PassageProperties {
    fn note(&mut self, name: &str, value: &str) {
        // `bothWays` and `Both ways` are as good as `both_ways`.
        let property = match name.replace(['_', '-', ' '], "").to_lowercase().as_str() {
            "open" => &mut self.open,
            "cost" => &mut self.cost,
            "bothways" => &mut self.both_ways,
            "to" => &mut self.to,
            _ => return,
        };
        *property = Some(Plain::read(value));
    }

    /// Takes from `defaults` what it does not say itself.
    pub fn or(self, defaults: Self) -> Self {
        Self {
            open: self.open.or(defaults.open),
            cost: self.cost.or(defaults.cost),
            both_ways: self.both_ways.or(defaults.both_ways),
            to: self.to.or(defaults.to),
        }
    }
}

impl Plain {
    fn read(text: &str) -> Self {
        let text = text.trim().to_lowercase();
        text.parse().map(Self::Bool).or(text.parse().map(Self::Number)).unwrap_or(Self::Other)
    }

    pub fn as_id(self) -> Option<u64> {
        match self {
            Self::Number(number) if number >= 0.0 && number.fract() == 0.0 => Some(number as u64),
            _ => None,
        }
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

impl From<Value> for Properties {
    fn from(properties: Value) -> Self {
        from_json(&properties)
    }
}

/// Properties are a list. Their members are an object, as they were themselves before Tiled 1.2.
fn from_json(properties: &Value) -> Properties {
    let listed = properties.as_array().into_iter().flatten().filter_map(|listed| {
        // A project spells this key in the second way.
        let class = listed["propertytype"].as_str().or(listed["propertyType"].as_str());
        Some(property(listed["name"].as_str()?, class, &listed["value"]))
    });
    let by_name =
        properties.as_object().into_iter().flatten().map(|(name, value)| property(name, None, value));
    Properties::of(listed.chain(by_name))
}

fn property<'a>(name: &'a str, class: Option<&'a str>, value: &Value) -> Property<'a> {
    match value {
        Value::Object(_) => Property::WithMembers { class, members: from_json(value) },
        Value::String(text) => Property::Plain { name, value: text.clone() },
        other => Property::Plain { name, value: other.to_string() },
    }
}
