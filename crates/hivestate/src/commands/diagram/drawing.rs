//! What both formats draw. Everything is known by number, since a name may be a keyword of the format.

use std::ops::RangeInclusive;

use hivestate_brain::Brain;
use hivestate_workshop::{Arrow, Chart};

pub(super) struct Drawing {
    pub chart: Chart,
    pub bests: Vec<Best>,
}

/// A `best` is a box of its own, with an arrow for each option.
pub(super) struct Best {
    pub line: u32,
    /// The state that it is written in.
    pub state: usize,
    /// Whether some option leads to a state inside that one.
    pub is_inner: bool,
    /// The options that lead to no state, each of which gets a box.
    pub stays: Vec<Stay>,
}

pub(super) struct Stay {
    pub id: String,
    /// What the arrow to it says.
    pub label: String,
    pub actions: String,
}

impl Drawing {
    pub fn of(brain: &Brain) -> Self {
        let chart = Chart::of(brain);
        let mut bests: Vec<Best> = Vec::new();
        for rule in brain.rules() {
            let Some(line) = rule.best else { continue };
            let state = rule.state.index();
            if bests.last().is_none_or(|best| best.line != line || best.state != state) {
                let mut own =
                    chart.arrows.iter().filter(|arrow| arrow.best == Some(line) && arrow.from == state);
                bests.push(Best {
                    line,
                    state,
                    is_inner: own.any(|arrow| arrow.is_inner),
                    stays: Vec::new(),
                });
            }
            if let Some(best) = bests.last_mut()
                && rule.target.is_none()
            {
                let actions = rule.text[rule.trigger.len()..].trim();
                best.stays.push(Stay {
                    id: format!("option{}", rule.id.index()),
                    label: format!("{}: {}", rule.line, rule.trigger),
                    actions: if actions.is_empty() { "(nothing)".into() } else { actions.into() },
                });
            }
        }
        Self { chart, bests }
    }

    /// Those that are drawn inside this state, which are the file's and those that lead inwards.
    pub fn bests_inside(&self, state: usize) -> impl Iterator<Item = &Best> {
        self.bests.iter().filter(move |best| best.state == state && best.is_inside())
    }

    /// Those of this state that are drawn next to it.
    pub fn bests_beside(&self, state: usize) -> impl Iterator<Item = &Best> {
        self.bests.iter().filter(move |best| best.state == state && !best.is_inside())
    }

    /// Whether a state has states or trees inside it.
    pub fn is_frame(&self, state: usize) -> bool {
        let state = &self.chart.states[state];
        !state.children.is_empty() || !state.trees.is_empty()
    }

    /// The nodes of the tree with this root, each before its descendants.
    pub fn tree(&self, root: usize) -> RangeInclusive<usize> {
        let mut last = root;
        while let Some(&child) = self.chart.nodes[last].children.last() {
            last = child;
        }
        root..=last
    }

    pub fn node_label(&self, node: usize) -> String {
        let node = &self.chart.nodes[node];
        format!("{}: {}", node.line, node.text)
    }

    /// Each child of a node. If it has several, each has its place among them, which a layout need not keep.
    pub fn branches(&self, node: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
        let children = &self.chart.nodes[node].children;
        let has_several = children.len() > 1;
        children.iter().zip(1..).map(move |(&child, place)| (child, has_several.then_some(place)))
    }
}

impl Best {
    pub fn id(&self) -> String {
        id_of_best(self.state, self.line)
    }

    pub fn label(&self) -> String {
        format!("{}: best", self.line)
    }

    /// Where the arrow to it starts. There is none to a `best` of the file that changes no state.
    pub fn start(&self) -> Option<String> {
        if self.state == 0 && !self.is_inner { None } else { Some(id_of_start(self.state, self.is_inner)) }
    }

    fn is_inside(&self) -> bool {
        self.is_inner || self.state == 0
    }
}

pub(super) fn start_of(arrow: &Arrow) -> String {
    match arrow.best {
        Some(line) => id_of_best(arrow.from, line),
        None => id_of_start(arrow.from, arrow.is_inner),
    }
}

fn id_of_best(state: usize, line: u32) -> String {
    format!("best{state}_{line}")
}

fn id_of_start(state: usize, is_inner: bool) -> String {
    let prefix = if is_inner { "any" } else { "s" };
    format!("{prefix}{state}")
}
