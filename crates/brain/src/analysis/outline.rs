//! The declarations, states and trees of a file, one inside another.

use std::iter::Peekable;

use super::reading::{Block, Statement};
use super::{Analysis, Kind, Symbol, hover};
use crate::limits;
use crate::syntax::quote;

impl Analysis {
    /// The outermost parts, in file order.
    pub fn outline(&self) -> Vec<Symbol> {
        let mut flat =
            self.reading().statements.iter().filter_map(|statement| self.symbol(statement)).peekable();
        nest(&mut flat, usize::MAX, 0)
    }

    fn symbol(&self, statement: &Statement) -> Option<Symbol> {
        let reading = self.reading();
        let mut symbol = Symbol {
            name: String::new(),
            kind: Kind::Node,
            detail: String::new(),
            span: statement.span.clone(),
            name_span: statement.head.clone(),
            children: Vec::new(),
        };
        if let Some(id) = statement.declares {
            let definition = &reading.names[id];
            symbol.name = definition.name.clone();
            symbol.kind = definition.kind;
            symbol.detail = hover::detail(reading, definition);
            symbol.name_span = definition.place.as_ref()?.name.clone();
            return Some(symbol);
        }
        let is_in_a_tree =
            statement.parent.is_some_and(|parent| reading.statements[parent].block == Some(Block::Tree));
        symbol.name = quote(&self.text, &statement.head);
        let is_shown = matches!(statement.block, Some(Block::Tree | Block::Best)) && !is_in_a_tree;
        if is_shown && !symbol.name.is_empty() { Some(symbol) } else { None }
    }
}

/// Takes the symbols that start before `end`. Those that are nested too deep to compile stay side by side.
fn nest(flat: &mut Peekable<impl Iterator<Item = Symbol>>, end: usize, depth: usize) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    while let Some(mut symbol) = flat.next_if(|symbol| symbol.span.start < end) {
        if depth < limits::NESTING {
            symbol.children = nest(flat, symbol.span.end, depth + 1);
        }
        symbols.push(symbol);
    }
    symbols
}
