//! A brain as a state diagram of Mermaid.

use std::io::{self, Write};

use super::drawing::{Best, Drawing, start_of};
use crate::words::printable;

/// Mermaid takes any line that has this word before `LR` or `TB` for an order.
const KEYWORD: &str = "direction";

pub(super) fn write(drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "stateDiagram-v2\n  direction LR")?;
    write_inside(drawing, 0, "  ", out)?;
    for best in &drawing.bests {
        if let Some(start) = best.start() {
            writeln!(out, "  {start} --> {}", best.id())?;
        }
        for stay in &best.stays {
            writeln!(out, "  {} --> {}: {}", best.id(), stay.id, escaped(&stay.label))?;
        }
    }
    for arrow in &drawing.chart.arrows {
        writeln!(out, "  {} --> s{}: {}", start_of(arrow), arrow.to, escaped(&arrow.label))?;
    }
    Ok(())
}

/// Mermaid finds its own keywords, Markdown and maths even between quotes, and a `log` may hold any text.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        let is_special = match letter {
            // Inside a name, it is not taken for the start of italics.
            '_' => !escaped.ends_with(char::is_alphanumeric),
            ' ' => escaped
                .get(escaped.len().saturating_sub(KEYWORD.len())..)
                .is_some_and(|end| end.eq_ignore_ascii_case(KEYWORD)),
            _ => "<>:;#%\"*{}&[]`$\\".contains(letter),
        };
        if is_special {
            escaped += &format!("#{};", u32::from(letter));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

fn write_inside(drawing: &Drawing, id: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    let outer = &drawing.chart.states[id];
    if outer.has_inner_arrows {
        writeln!(out, "{indent}state \"(any state)\" as any{id}")?;
    }
    for best in drawing.bests_inside(id) {
        write_best(best, indent, out)?;
    }
    for (position, &child) in outer.children.iter().enumerate() {
        let state = &drawing.chart.states[child];
        if outer.is_parallel && position > 0 {
            writeln!(out, "{indent}--")?;
        }
        write!(out, "{indent}state \"{}\" as s{child}", state.name)?;
        if drawing.is_frame(child) {
            writeln!(out, " {{")?;
            write_inside(drawing, child, &format!("{indent}  "), out)?;
            write!(out, "{indent}}}")?;
        }
        writeln!(out)?;
        if state.is_initial {
            writeln!(out, "{indent}[*] --> s{child}")?;
        }
        for best in drawing.bests_beside(child) {
            write_best(best, indent, out)?;
        }
    }
    // The trees of a `parallel` belong to none of its regions.
    if outer.is_parallel && !outer.children.is_empty() && !outer.trees.is_empty() {
        writeln!(out, "{indent}--")?;
    }
    for &root in &outer.trees {
        write_tree(drawing, root, indent, out)?;
    }
    Ok(())
}

fn write_best(best: &Best, indent: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{indent}state \"{}\" as {}", escaped(&best.label()), best.id())?;
    for stay in &best.stays {
        writeln!(out, "{indent}state \"{}\" as {}", escaped(&stay.actions), stay.id)?;
    }
    Ok(())
}

fn write_tree(drawing: &Drawing, root: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{indent}state \"(tree)\" as tree{root} {{\n{indent}  direction TB")?;
    for node in drawing.tree(root) {
        writeln!(out, "{indent}  state \"{}\" as n{node}", escaped(&drawing.node_label(node)))?;
    }
    for node in drawing.tree(root) {
        for (child, place) in drawing.branches(node) {
            let label = place.map_or(String::new(), |place| format!(": {place}"));
            writeln!(out, "{indent}  n{node} --> n{child}{label}")?;
        }
    }
    writeln!(out, "{indent}}}")
}
