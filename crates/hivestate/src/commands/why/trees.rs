//! Behaviour trees, drawn with a line for each node.

use hivestate_brain::{Brain, Explanation, NodeStatus, NodeVerdict, TreeNodeId};

use super::text::{Section, definition, with_truths};

/// A section for each tree. A Rust mind that wraps a brain gives no brain, and its nodes are then a plain list.
pub(super) fn draw(explanation: &Explanation, brain: Option<&Brain>) -> Vec<Section> {
    let verdicts = &explanation.nodes;
    let Some(brain) = brain else {
        return vec![Section::new("Nodes", verdicts.iter().flat_map(|verdict| rows(verdict, None, "", "")))];
    };
    let mut children = vec![Vec::new(); verdicts.len()];
    let mut roots = Vec::new();
    for node in brain.nodes().take(verdicts.len()) {
        match node.parent {
            Some(parent) => children[parent.index()].push(node.id),
            None => roots.push(node),
        }
    }
    let forest = Forest { verdicts, children };
    let mut sections = Vec::new();
    for root in roots {
        let state = brain.state_name(root.state);
        let is_of_the_file = root.state.index() == 0;
        let verdict = &verdicts[root.id.index()];
        let mut lines = rows(verdict, None, "", forest.stem_below(root.id));
        // The root of a tree whose state is not active says all that there is to say.
        if verdict.status != NodeStatus::NotRun {
            forest.draw_children(root.id, "", &mut lines);
        }
        let heading = if is_of_the_file { "Tree".into() } else { format!("Tree of `{state}`") };
        sections.push(Section::new(heading, lines));
    }
    sections
}

/// Both lists are by node.
struct Forest<'a> {
    verdicts: &'a [NodeVerdict],
    children: Vec<Vec<TreeNodeId>>,
}

impl Forest<'_> {
    /// `stems` are the lines that lead down to the later siblings of the parent and of its ancestors.
    fn draw_children(&self, parent: TreeNodeId, stems: &str, lines: &mut Vec<String>) {
        let children = &self.children[parent.index()];
        for &child in children {
            let is_last = children.last() == Some(&child);
            let branch = format!("{stems}{}", if is_last { "└─ " } else { "├─ " });
            let inner_stems = format!("{stems}{}", if is_last { "   " } else { "│  " });
            let below = format!("{inner_stems}{}", self.stem_below(child));
            let parent = &self.verdicts[parent.index()];
            lines.extend(rows(&self.verdicts[child.index()], Some(parent), &branch, &below));
            self.draw_children(child, &inner_stems, lines);
        }
    }

    fn stem_below(&self, node: TreeNodeId) -> &'static str {
        if self.children[node.index()].is_empty() { "   " } else { "│  " }
    }
}

/// The node itself after `branch`, and then the names in its guard, each after `below`.
fn rows(verdict: &NodeVerdict, parent: Option<&NodeVerdict>, branch: &str, below: &str) -> Vec<String> {
    let NodeVerdict { line, status, why, .. } = verdict;
    let mut first = format!("{line:3}  {status:9}  {branch}{}", with_truths(&verdict.terms));
    // A whole branch that did not run has one reason, which is given once.
    if parent.is_none_or(|parent| parent.why != *why) {
        first += &format!("   # {why}");
    }
    let mut rows = vec![first];
    if *status != NodeStatus::NotRun {
        for text in verdict.definitions.iter().map(definition) {
            rows.push(format!("{:3}  {:9}  {below}{text}", "", ""));
        }
    }
    rows
}
