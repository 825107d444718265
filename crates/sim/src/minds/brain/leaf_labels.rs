//! The few words that stand for a leaf of a tree, over an agent's head and on a timeline.
//!
//! Every viewer sees them, even one who may not read the brain. So, like the label of a state, they hold only names:
//! no guard, number or text.

use std::sync::Arc;

use hivestate_brain::{Brain, NodeOutline};

/// A longer name is cut short.
const LONGEST_NAME: usize = 24;

/// What is known of a leaf before it runs.
pub(super) struct LeafLabel {
    /// As in `raid: move_to(enemy_flag_stand)`. The first name is that of the nearest named node or behaviour around it.
    pub text: Arc<str>,
    pub line: u32,
    /// Whether it has one of the game's actions.
    pub gives_commands: bool,
    /// Whether it is a `do` with no `until`.
    pub is_instant: bool,
}

impl LeafLabel {
    /// For each node, its label if it is a leaf that does something or waits.
    pub fn all_of(brain: &Brain) -> Vec<Option<Self>> {
        let mut nearest_names: Vec<Option<String>> = Vec::new();
        let mut labels = Vec::new();
        for node in brain.nodes() {
            let name_around = node.parent.and_then(|parent| nearest_names[parent.index()].clone());
            labels.push(Self::of(&node, name_around.as_deref(), brain));
            nearest_names.push(node.name.as_deref().map(shortened).or(name_around));
        }
        labels
    }

    fn of(node: &NodeOutline, name_around: Option<&str>, brain: &Brain) -> Option<Self> {
        let (actions, has_until) = match node.keyword {
            "do" | "keep" => split_actions(node.text.strip_prefix(node.keyword)?),
            "wait" => (vec!["wait"], false),
            _ => return None,
        };
        let is_a_command = |action: &&&str| {
            brain.vocabulary().actions().iter().any(|verb| verb.name == leading_name(action))
        };
        let command = actions.iter().find(is_a_command).filter(|_| node.keyword != "wait");
        let action = in_brief(command.or(actions.first())?);
        let text = match name_around {
            Some(name) => format!("{name}: {action}"),
            None => action,
        };
        Some(Self {
            text: text.into(),
            line: node.line,
            gives_commands: command.is_some(),
            is_instant: node.keyword == "do" && !has_until,
        })
    }
}

/// The actions in what follows `do` or `keep`, and whether an `until` follows them.
fn split_actions(text: &str) -> (Vec<&str>, bool) {
    let mut actions = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut is_quoted = false;
    for (position, letter) in text.char_indices() {
        match letter {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ if depth > 0 => {}
            ',' => {
                actions.push(text[start..position].trim());
                start = position + 1;
            }
            'u' if !text[..position].ends_with(is_of_a_name)
                && leading_name(&text[position..]) == "until" =>
            {
                actions.push(text[start..position].trim());
                return (actions, true);
            }
            _ => {}
        }
    }
    actions.push(text[start..].trim());
    (actions, false)
}

/// An action's name, with its argument if that is one name. For `set` and `tell`, it is the name that follows.
fn in_brief(action: &str) -> String {
    let name = leading_name(action);
    let rest = action[name.len()..].trim_start();
    let argument = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or_default().trim();
    if is_a_name(argument) {
        format!("{}({})", shortened(name), shortened(argument))
    } else if is_a_name(leading_name(rest)) {
        format!("{} {}", shortened(name), shortened(leading_name(rest)))
    } else {
        shortened(name)
    }
}

fn leading_name(text: &str) -> &str {
    text.split(|letter| !is_of_a_name(letter)).next().unwrap_or_default()
}

fn is_a_name(text: &str) -> bool {
    text.starts_with(|letter: char| !letter.is_numeric()) && text.chars().all(is_of_a_name)
}

fn is_of_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}
