//! `hivestate diagram`: a brain's states, rules and trees, as Mermaid or Graphviz.

mod drawing;
mod graphviz;
mod mermaid;

use std::io::{self, Write};

use hivestate_workshop::Chart;
use serde_json::{Value, json};

use crate::brain_file;
use crate::cli::{DiagramArguments, DiagramFormat};
use crate::failure::Failure;
use crate::program::Program;
use drawing::Drawing;

pub fn diagram(program: Program, arguments: &DiagramArguments) -> Result<(), Failure> {
    let (_, brain) = brain_file::load(program, &arguments.file)?;
    let drawing = Drawing::of(&brain);
    let mut text = Vec::new();
    match arguments.format {
        DiagramFormat::Mermaid => mermaid::write(&drawing, &mut text)?,
        DiagramFormat::Dot => graphviz::write(&drawing, &mut text)?,
    }
    if arguments.json {
        writeln!(io::stdout(), "{}", to_json(&drawing.chart, &String::from_utf8_lossy(&text)))?;
    } else {
        io::stdout().write_all(&text)?;
    }
    Ok(())
}

/// States and nodes are known by their places in their lists. The first state is the brain itself.
fn to_json(chart: &Chart, diagram: &str) -> Value {
    let mut states = Vec::new();
    for state in &chart.states {
        states.push(json!({
            "name": state.name,
            "children": state.children,
            "is_parallel": state.is_parallel,
            "is_initial": state.is_initial,
            "trees": state.trees,
        }));
    }
    let mut arrows = Vec::new();
    for arrow in &chart.arrows {
        arrows.push(json!({
            "from": arrow.from,
            "to": arrow.to,
            "is_inner": arrow.is_inner,
            "label": arrow.label,
            "best": arrow.best,
        }));
    }
    let mut nodes = Vec::new();
    for node in &chart.nodes {
        nodes.push(json!({
            "line": node.line,
            "keyword": node.keyword,
            "name": node.name,
            "text": node.text,
            "children": node.children,
        }));
    }
    json!({ "states": states, "arrows": arrows, "nodes": nodes, "diagram": diagram })
}
