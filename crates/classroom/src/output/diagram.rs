//! A brain's states, rules and trees as SVG, for a page that runs no script.
//!
//! States are boxes, one below the other and inside their parents. Each lists its rules in order of priority, and then
//! its trees. An arrow leads from a rule to its state, and all arrows to one state share a lane at the right.

use std::collections::BTreeMap;

use hivestate_brain::{Brain, NodeOutline, RuleOutline, StateId};
use maud::{Markup, html};

use super::html::shortened;

const ROW: usize = 20;
const INDENT: usize = 14;
const LANE: usize = 12;
const WIDTH: usize = 660;
/// The width of a letter, in tenths of a pixel.
const LETTER: usize = 73;
const MOST_ROWS: usize = 600;
const COLOURS: [&str; 8] =
    ["#2563c9", "#c2410c", "#15803d", "#9333ea", "#be123c", "#0e7490", "#a16207", "#4b5563"];

struct Diagram<'a> {
    brain: &'a Brain,
    children: BTreeMap<usize, Vec<StateId>>,
    rules: BTreeMap<usize, Vec<RuleOutline>>,
    nodes: BTreeMap<usize, Vec<NodeOutline>>,
    shapes: Vec<Markup>,
    /// Where the next row starts.
    bottom: usize,
    /// Where an arrow to each state ends.
    tips: BTreeMap<usize, [usize; 2]>,
    /// Where the arrows to each state start.
    tails: BTreeMap<usize, Vec<[usize; 2]>>,
}

/// There is none of a brain that has nothing to draw, or far too much.
pub(super) fn draw(brain: &Brain) -> Option<Markup> {
    if !(1..=MOST_ROWS).contains(&(brain.states().count() + brain.rules().count() + brain.nodes().count())) {
        return None;
    }
    let mut diagram = Diagram {
        brain,
        children: grouped(brain.states(), |&state| brain.parent(state)),
        rules: grouped(brain.rules(), |rule| rule.state),
        nodes: grouped(brain.nodes(), |node| node.state),
        shapes: Vec::new(),
        bottom: 1,
        tips: BTreeMap::new(),
        tails: BTreeMap::new(),
    };
    diagram.add_state(StateId::new(0), 0);
    let width = WIDTH + LANE * (diagram.tails.len() + 2);
    Some(html! {
        svg.diagram width=(width) height=(diagram.bottom) role="img" aria-label="The brain's states, rules and trees" {
            @for shape in &diagram.shapes { (shape) }
            @for (lane, (state, tails)) in diagram.tails.iter().enumerate() {
                (arrows(tails, diagram.tips[state], lane))
            }
        }
    })
}

fn grouped<T>(items: impl Iterator<Item = T>, state_of: impl Fn(&T) -> StateId) -> BTreeMap<usize, Vec<T>> {
    let mut groups = BTreeMap::<_, Vec<T>>::new();
    for item in items {
        groups.entry(state_of(&item).index()).or_default().push(item);
    }
    groups
}

impl Diagram<'_> {
    fn add_state(&mut self, state: StateId, depth: usize) {
        let left = 1 + depth.min(10) * INDENT;
        let right = WIDTH - depth.min(10) * INDENT / 2;
        let top = self.bottom;
        // The box goes under its contents, but its height is known only after them.
        let place_of_box = self.shapes.len();
        self.bottom += 3;
        self.tips.insert(state.index(), [right, self.bottom + ROW / 2]);
        self.add_row(left + 8, &self.heading(state), "state");
        for rule in self.rules.remove(&state.index()).unwrap_or_default() {
            let middle = self.bottom + ROW / 2;
            let end = self.add_row(left + 8, &format!("{}: {}", rule.line, rule.text), "rule");
            if let Some(target) = rule.target {
                self.tails.entry(target.index()).or_default().push([end + 6, middle]);
            }
        }
        self.add_trees(state, left + 8);
        self.bottom += 4;
        for child in self.children.remove(&state.index()).unwrap_or_default() {
            self.add_state(child, depth + 1);
        }
        let shape = html! { rect x=(left) y=(top) width=(right - left) height=(self.bottom - top) rx="8" {} };
        self.shapes.insert(place_of_box, shape);
        self.bottom += 7;
    }

    fn heading(&self, state: StateId) -> String {
        let name = self.brain.state_name(state);
        if state.index() == 0 {
            return format!("brain {name}");
        }
        let start = if self.brain.is_initial(state) { "● " } else { "" };
        let kind = if self.brain.is_parallel(state) { " (parallel)" } else { "" };
        format!("{start}{name}{kind}")
    }

    fn add_trees(&mut self, state: StateId, left: usize) {
        let mut corners = BTreeMap::<usize, [usize; 2]>::new();
        for node in self.nodes.remove(&state.index()).unwrap_or_default() {
            let mut own_left = left;
            if let Some(&[x, y]) = node.parent.and_then(|parent| corners.get(&parent.index())) {
                own_left = (x + INDENT).min(WIDTH / 2);
                let branch = format!("M{} {y}V{}H{}", x + 4, self.bottom + ROW / 2, own_left - 2);
                self.shapes.push(html! { path.branch d=(branch) {} });
            }
            self.add_row(own_left, &format!("{}: {}", node.line, node.text), "node");
            corners.insert(node.id.index(), [own_left, self.bottom - 2]);
        }
    }

    /// Gives where its text ends.
    fn add_row(&mut self, left: usize, text: &str, class: &str) -> usize {
        let shown = shortened(text, (WIDTH - 50 - left) * 10 / LETTER);
        self.shapes.push(html! {
            text class=(class) x=(left) y=(self.bottom + 14) { (shown) @if shown != text { title { (text) } } }
        });
        self.bottom += ROW;
        left + shown.chars().count() * LETTER / 10
    }
}

fn arrows(tails: &[[usize; 2]], [tip_x, tip_y]: [usize; 2], lane: usize) -> Markup {
    let lane_x = WIDTH + LANE * (lane + 1) + 6;
    let colour = COLOURS[lane % COLOURS.len()];
    html! {
        g.arrow stroke=(colour) fill=(colour) {
            @for [x, y] in tails {
                path d={ "M" (x) " " (y) "H" (lane_x) "V" (tip_y) "H" (tip_x + 4) } {}
                circle cx=(x) cy=(y) r="2" {}
            }
            polygon points={ (tip_x + 1) "," (tip_y) " " (tip_x + 9) "," (tip_y - 4) " " (tip_x + 9) "," (tip_y + 4) } {}
        }
    }
}
