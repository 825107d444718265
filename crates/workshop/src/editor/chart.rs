//! A brain as boxes and arrows, for the page and for the command `diagram`.

use hivestate_brain::{Brain, RuleOutline, StateId, TreeNodeId};
use serde::Serialize;

/// A brain as boxes and arrows.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[non_exhaustive]
#[doc(hidden)]
pub struct Chart {
    /// In file order. The first is the file itself, and the others are known by their places here.
    pub states: Vec<StateBox>,
    /// One for each rule that leads to a state, and for each such option of a `best`.
    pub arrows: Vec<Arrow>,
    /// The nodes of all trees, which are known by their places here. Each is followed by its descendants.
    pub nodes: Vec<NodeBox>,
}

/// A state in a chart.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[non_exhaustive]
#[doc(hidden)]
pub struct StateBox {
    /// Its name.
    pub name: String,
    /// The states directly inside it.
    pub children: Vec<usize>,
    /// Whether those are all active at once.
    pub is_parallel: bool,
    /// Whether it is the one that its parent starts in.
    pub is_initial: bool,
    /// Whether some arrow starts anywhere within it.
    pub has_inner_arrows: bool,
    /// The roots of the trees that are written directly in it.
    pub trees: Vec<usize>,
}

/// A node of a tree in a chart. The children of a `run` are the body of its behaviour.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[non_exhaustive]
#[doc(hidden)]
pub struct NodeBox {
    /// Its first line.
    pub line: u32,
    /// The state that its tree is written in.
    pub state: usize,
    /// The node around it. A root has none.
    pub parent: Option<usize>,
    /// The nodes directly inside it, in order.
    pub children: Vec<usize>,
    /// The words that it starts with, such as `reactive sequence` or `keep`.
    pub keyword: &'static str,
    /// The name that it was given or, for a `run`, the name of the behaviour.
    pub name: Option<String>,
    /// All of it but its children and their braces, on one line.
    pub text: String,
    /// Whether it has no children.
    pub is_leaf: bool,
}

/// A rule in a chart.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
#[non_exhaustive]
#[doc(hidden)]
pub struct Arrow {
    /// The rule's number.
    pub rule: usize,
    /// The state that the rule is written in.
    pub from: usize,
    /// For a rule whose target is inside its own state: it starts from whichever state is active there.
    pub is_inner: bool,
    /// The state that it leads to.
    pub to: usize,
    /// The line, which is also the priority, and the trigger.
    pub label: String,
    /// If it is an option of a `best`, the line of that word. The highest score then decides, and not the line.
    pub best: Option<u32>,
}

impl Chart {
    /// The chart of a brain.
    pub fn of(brain: &Brain) -> Self {
        let mut states = vec![StateBox::named(brain.name())];
        for state in brain.states() {
            let parent = brain.parent(state);
            states[parent.index()].children.push(state.index());
            states.push(StateBox {
                is_parallel: brain.is_parallel(state),
                is_initial: brain.is_initial(state),
                ..StateBox::named(brain.state_name(state))
            });
        }
        let mut arrows = Vec::new();
        for rule in brain.rules() {
            let Some(target) = rule.target else { continue };
            let from = rule.state.index();
            let is_inner = lies_inside(brain, target, rule.state);
            states[from].has_inner_arrows |= is_inner;
            let label = label_of(&rule, brain.state_name(target));
            arrows.push(Arrow {
                rule: rule.id.index(),
                from,
                is_inner,
                to: target.index(),
                label,
                best: rule.best,
            });
        }
        let nodes = NodeBox::all_of(brain);
        for (number, node) in nodes.iter().enumerate() {
            if node.parent.is_none() {
                states[node.state].trees.push(number);
            }
        }
        Self { states, arrows, nodes }
    }

    /// Whether one state is another, or lies inside it.
    pub fn is_within(&self, inner: usize, outer: usize) -> bool {
        // States are numbered in file order, so those inside a state follow it without a gap.
        let mut last_descendant = outer;
        while let Some(&child) = self.states[last_descendant].children.last() {
            last_descendant = child;
        }
        (outer..=last_descendant).contains(&inner)
    }
}

impl StateBox {
    fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            children: Vec::new(),
            is_parallel: false,
            is_initial: false,
            has_inner_arrows: false,
            trees: Vec::new(),
        }
    }
}

impl NodeBox {
    pub(crate) fn all_of(brain: &Brain) -> Vec<Self> {
        let mut boxes: Vec<Self> = Vec::new();
        for node in brain.nodes() {
            if let Some(parent) = node.parent {
                boxes[parent.index()].children.push(node.id.index());
            }
            boxes.push(Self {
                line: node.line,
                state: node.state.index(),
                parent: node.parent.map(TreeNodeId::index),
                children: Vec::new(),
                keyword: node.keyword,
                name: node.name,
                text: node.text,
                is_leaf: node.is_leaf,
            });
        }
        boxes
    }
}

/// A state does not lie inside itself.
fn lies_inside(brain: &Brain, inner: StateId, outer: StateId) -> bool {
    let mut state = inner;
    while state.index() > 0 {
        state = brain.parent(state);
        if state == outer {
            return true;
        }
    }
    false
}

/// As in `12 (resume): hp < 30`, or `14: score 0.6 if exists(target)`.
fn label_of(rule: &RuleOutline, target: &str) -> String {
    let after_trigger = rule.text[rule.trigger.len()..].trim();
    let words: Vec<_> = after_trigger.trim_start_matches("->").split_whitespace().collect();
    let way_in = match words[..] {
        [way_in @ ("resume" | "restart"), name, ..] if name == target => format!(" ({way_in})"),
        _ => String::new(),
    };
    let condition = rule.trigger.strip_prefix("when ").unwrap_or(&rule.trigger);
    format!("{}{way_in}: {condition}", rule.line)
}
