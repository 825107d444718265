//! A brain in Graphviz's language, dot.

use std::io::{self, Write};

use hivestate_workshop::{Arrow, NodeBox};

use super::drawing::{Best, Drawing, start_of};
use crate::words::printable;

pub(super) fn write(drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let chart = &drawing.chart;
    // Trees are read from the top down, but a graph has only one direction, and states go from left to right.
    let is_all_trees = chart.states.len() == 1 && !chart.nodes.is_empty();
    let direction = if is_all_trees { "TB" } else { "LR" };
    writeln!(out, "digraph \"{}\" {{\n  compound=true; rankdir={direction}", chart.states[0].name)?;
    writeln!(out, "  node [shape=box, style=rounded]")?;
    write_inside(drawing, 0, "  ", out)?;
    for best in &drawing.bests {
        if let Some(start) = best.start() {
            write!(out, "  {start} -> {}", best.id())?;
            if !best.is_inner && drawing.is_frame(best.state) {
                write!(out, " [ltail=cluster{}]", best.state)?;
            }
            writeln!(out)?;
        }
        for stay in &best.stays {
            writeln!(out, "  {} -> {} [label=\"{}\"]", best.id(), stay.id, escaped(&stay.label))?;
        }
    }
    for arrow in &chart.arrows {
        let ends = cut_ends(drawing, arrow);
        writeln!(out, "  {} -> s{} [label=\"{}\"{ends}]", start_of(arrow), arrow.to, escaped(&arrow.label))?;
    }
    writeln!(out, "}}")
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"")
}

/// An arrow to or from a state with others inside goes to a point in it, and is cut at its edge if it crosses that.
fn cut_ends(drawing: &Drawing, arrow: &Arrow) -> String {
    let crosses_edge_of = |state: usize, other_end: usize| {
        drawing.is_frame(state) && !drawing.chart.is_within(other_end, state)
    };
    let starts_beside = drawing.bests_beside(arrow.from).any(|best| arrow.best == Some(best.line));
    let comes_back = starts_beside && arrow.to == arrow.from && drawing.is_frame(arrow.to);
    let mut ends = String::new();
    if arrow.best.is_none() && crosses_edge_of(arrow.from, arrow.to) {
        ends += &format!(", ltail=cluster{}", arrow.from);
    }
    if comes_back || crosses_edge_of(arrow.to, arrow.from) {
        ends += &format!(", lhead=cluster{}", arrow.to);
    }
    ends
}

fn write_inside(drawing: &Drawing, id: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    let outer = &drawing.chart.states[id];
    if outer.has_inner_arrows {
        writeln!(out, "{indent}any{id} [label=\"(any state)\", shape=plain]")?;
    }
    for best in drawing.bests_inside(id) {
        write_best(best, indent, out)?;
    }
    for &child in &outer.children {
        let state = &drawing.chart.states[child];
        let name = &state.name;
        let pen = if state.is_initial { 3 } else { 1 };
        if drawing.is_frame(child) {
            let style = if state.is_parallel { "dashed" } else { "rounded" };
            writeln!(out, "{indent}subgraph cluster{child} {{")?;
            writeln!(out, "{indent}  label=\"{name}\"; style={style}; penwidth={pen}")?;
            writeln!(out, "{indent}  s{child} [shape=point]")?;
            write_inside(drawing, child, &format!("{indent}  "), out)?;
            writeln!(out, "{indent}}}")?;
        } else {
            writeln!(out, "{indent}s{child} [label=\"{name}\", penwidth={pen}]")?;
        }
        for best in drawing.bests_beside(child) {
            write_best(best, indent, out)?;
        }
    }
    for &root in &outer.trees {
        write_tree(drawing, root, indent, out)?;
        if id > 0 {
            writeln!(out, "{indent}s{id} -> n{root} [style=dotted, arrowhead=none]")?;
        }
    }
    Ok(())
}

fn write_best(best: &Best, indent: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{indent}{} [label=\"{}\", shape=diamond, style=solid]", best.id(), best.label())?;
    for stay in &best.stays {
        writeln!(out, "{indent}{} [label=\"{}\", shape=plain]", stay.id, escaped(&stay.actions))?;
    }
    Ok(())
}

fn write_tree(drawing: &Drawing, root: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    for node in drawing.tree(root) {
        let look = look_of(&drawing.chart.nodes[node]);
        writeln!(out, "{indent}n{node} [label=\"{}\", {look}]", escaped(&drawing.node_label(node)))?;
    }
    for node in drawing.tree(root) {
        for (child, place) in drawing.branches(node) {
            let label = place.map_or(String::new(), |place| format!(", label=\"{place}\""));
            writeln!(out, "{indent}n{node} -> n{child} [arrowhead=none{label}]")?;
        }
    }
    Ok(())
}

/// As textbooks have it, a condition is an ellipse and an action is a box.
fn look_of(node: &NodeBox) -> &'static str {
    match node.keyword {
        "check" => "shape=ellipse, style=solid",
        _ if node.is_leaf => "style=solid",
        _ => "style=filled, fillcolor=gray90, ordering=out",
    }
}
