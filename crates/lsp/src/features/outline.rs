//! A brain's declarations and states.

use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, SymbolInformation,
    SymbolKind,
};
use hivestate_brain::analysis::{Kind, Symbol};

use crate::client::Client;
use crate::document::Document;
use crate::requests::Answer;

pub fn symbols(
    document: &Document,
    client: &Client,
    _: DocumentSymbolParams,
) -> Answer<Option<DocumentSymbolResponse>> {
    let outline = document.analysis().outline();
    if client.nests_symbols() {
        return Ok(Some(nested(&outline, document, client).into()));
    }
    Ok(Some(flat(&outline, None, document, client).into()))
}

#[expect(deprecated, reason = "the field `deprecated` has no default")]
fn nested(symbols: &[Symbol], document: &Document, client: &Client) -> Vec<DocumentSymbol> {
    let translate = |symbol: &Symbol| DocumentSymbol {
        name: symbol.name.clone(),
        detail: Some(symbol.detail.clone()).filter(|detail| !detail.is_empty()),
        kind: kind_of(symbol.kind, client),
        range: document.text.range(&symbol.span),
        selection_range: document.text.range(&symbol.name_span),
        children: Some(nested(&symbol.children, document, client)),
        tags: None,
        deprecated: None,
    };
    symbols.iter().map(translate).collect()
}

fn flat(
    symbols: &[Symbol],
    parent: Option<&str>,
    document: &Document,
    client: &Client,
) -> Vec<SymbolInformation> {
    let mut list = Vec::new();
    for symbol in symbols {
        let base = BaseSymbolInformation {
            name: symbol.name.clone(),
            kind: kind_of(symbol.kind, client),
            container_name: parent.map(String::from),
            tags: None,
        };
        list.push(SymbolInformation::new(None, document.location(&symbol.span), base));
        list.extend(flat(&symbol.children, Some(&symbol.name), document, client));
    }
    list
}

fn kind_of(kind: Kind, client: &Client) -> SymbolKind {
    let best = match kind {
        Kind::Game => SymbolKind::Module,
        Kind::State => SymbolKind::Class,
        Kind::Behaviour | Kind::Node | Kind::Function | Kind::Query => SymbolKind::Function,
        Kind::Action => SymbolKind::Method,
        Kind::Message | Kind::Event => SymbolKind::Event,
        Kind::Sense | Kind::Setting => SymbolKind::Property,
        Kind::Field => SymbolKind::Field,
        Kind::Const => SymbolKind::Constant,
        Kind::Type => SymbolKind::Enum,
        Kind::Option => SymbolKind::EnumMember,
        _ => SymbolKind::Variable,
    };
    if client.knows_symbol_kind(best.into()) { best } else { SymbolKind::Constant }
}
