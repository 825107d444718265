//! `hivestate diagram`: a brain's states and rules, as Mermaid or Graphviz.

use std::io::{self, Write};

use hivestate_workshop::{Arrow, Chart};
use serde_json::{Value, json};

use crate::brain_file;
use crate::cli::{DiagramArguments, DiagramFormat};
use crate::failure::Failure;
use crate::program::Program;

pub fn diagram(program: Program, arguments: &DiagramArguments) -> Result<(), Failure> {
    let (_, brain) = brain_file::load(program, &arguments.file)?;
    let chart = Chart::of(&brain);
    let mut text = Vec::new();
    match arguments.format {
        DiagramFormat::Mermaid => mermaid(&chart, &mut text)?,
        DiagramFormat::Dot => graphviz(&chart, &mut text)?,
    }
    if arguments.json {
        writeln!(io::stdout(), "{}", to_json(&chart, &String::from_utf8_lossy(&text)))?;
    } else {
        io::stdout().write_all(&text)?;
    }
    Ok(())
}

/// States are known by their places in the list. The first is the brain itself.
fn to_json(chart: &Chart, diagram: &str) -> Value {
    let mut states = Vec::new();
    for state in &chart.states {
        states.push(json!({
            "name": state.name,
            "children": state.children,
            "is_parallel": state.is_parallel,
            "is_initial": state.is_initial,
        }));
    }
    let mut arrows = Vec::new();
    for arrow in &chart.arrows {
        arrows.push(
            json!({ "from": arrow.from, "to": arrow.to, "is_inner": arrow.is_inner, "label": arrow.label }),
        );
    }
    json!({ "states": states, "arrows": arrows, "diagram": diagram })
}

/// Nodes are known by number, since a state's name may be a keyword of the format.
fn start_of(arrow: &Arrow) -> String {
    let prefix = if arrow.is_inner { "any" } else { "s" };
    format!("{prefix}{}", arrow.from)
}

fn mermaid(chart: &Chart, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "stateDiagram-v2\n  direction LR")?;
    mermaid_inside(chart, 0, "  ", out)?;
    for arrow in &chart.arrows {
        let label: String = arrow.label.chars().map(escaped_for_mermaid).collect();
        writeln!(out, "  {} --> s{}: {label}", start_of(arrow), arrow.to)?;
    }
    Ok(())
}

fn escaped_for_mermaid(letter: char) -> String {
    match letter {
        '<' | '>' | ':' | ';' | '#' | '%' | '"' | '*' | '{' | '}' | '&' => format!("#{};", u32::from(letter)),
        plain => plain.into(),
    }
}

fn mermaid_inside(chart: &Chart, id: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    let outer = &chart.states[id];
    if outer.has_inner_arrows {
        writeln!(out, "{indent}state \"(any state)\" as any{id}")?;
    }
    for (position, &child) in outer.children.iter().enumerate() {
        let state = &chart.states[child];
        if outer.is_parallel && position > 0 {
            writeln!(out, "{indent}--")?;
        }
        write!(out, "{indent}state \"{}\" as s{child}", state.name)?;
        if !state.children.is_empty() {
            writeln!(out, " {{")?;
            mermaid_inside(chart, child, &format!("{indent}  "), out)?;
            write!(out, "{indent}}}")?;
        }
        writeln!(out)?;
        if state.is_initial {
            writeln!(out, "{indent}[*] --> s{child}")?;
        }
    }
    Ok(())
}

fn graphviz(chart: &Chart, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "digraph \"{}\" {{\n  compound=true; rankdir=LR\n  node [shape=box, style=rounded]",
        chart.states[0].name
    )?;
    graphviz_inside(chart, 0, "  ", out)?;
    for arrow in &chart.arrows {
        // An arrow to or from a state with others inside goes to a point in it, and is cut at its edge if it crosses that.
        let crosses_edge_of = |state: usize, other_end: usize| {
            !chart.states[state].children.is_empty() && !chart.is_within(other_end, state)
        };
        let mut ends = String::new();
        if crosses_edge_of(arrow.from, arrow.to) {
            ends += &format!(", ltail=cluster{}", arrow.from);
        }
        if crosses_edge_of(arrow.to, arrow.from) {
            ends += &format!(", lhead=cluster{}", arrow.to);
        }
        let label = arrow.label.replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(out, "  {} -> s{} [label=\"{label}\"{ends}]", start_of(arrow), arrow.to)?;
    }
    writeln!(out, "}}")
}

fn graphviz_inside(chart: &Chart, id: usize, indent: &str, out: &mut impl Write) -> io::Result<()> {
    if chart.states[id].has_inner_arrows {
        writeln!(out, "{indent}any{id} [label=\"(any state)\", shape=plain]")?;
    }
    for &child in &chart.states[id].children {
        let state = &chart.states[child];
        let name = &state.name;
        let pen = if state.is_initial { 3 } else { 1 };
        if state.children.is_empty() {
            writeln!(out, "{indent}s{child} [label=\"{name}\", penwidth={pen}]")?;
        } else {
            let style = if state.is_parallel { "dashed" } else { "rounded" };
            writeln!(
                out,
                "{indent}subgraph cluster{child} {{\n{indent}  label=\"{name}\"; style={style}; penwidth={pen}"
            )?;
            writeln!(out, "{indent}  s{child} [shape=point]")?;
            graphviz_inside(chart, child, &format!("{indent}  "), out)?;
            writeln!(out, "{indent}}}")?;
        }
    }
    Ok(())
}
