//! What may be typed at a place.

use super::names::{DefinitionId, Namespace, Wanted};
use super::reading::{self, Block, Expected, Reading};
use super::{Analysis, Completion, Completions, Kind, Span, hover, meaning_of};
use crate::syntax::{DECLARATIONS, INNER_NODES, PLAIN_STATEMENTS, ROOTS, TokenKind, tokenize};
use crate::{STATEMENTS, Type};

/// It stands in for a word of which no letter has been typed yet.
const PLACEHOLDER: &str = "x ";

impl Analysis {
    /// There are none in a comment, a text or a number, nor where a new name is being given.
    pub fn completions(&self, at: usize) -> Option<Completions> {
        let mut text = self.readable_text().to_owned();
        if !text.is_char_boundary(at) || self.text.len() > text.len() {
            return None;
        }
        let replaces = begun_word(&text, at)?;
        if replaces.is_empty() {
            text.insert_str(at, PLACEHOLDER);
        }
        let reading = reading::read(&text, &self.games, Some(replaces.start));
        let mut list = List { text: &text, reading: &reading, items: Vec::new(), is_invited: false };
        for expected in &reading.expected {
            list.add_expected(expected);
        }
        let List { items, is_invited, .. } = list;
        // A name that fits comes before a keyword, which comes before a name that does not.
        let mut sorted = Vec::new();
        for rank in 0..3 {
            sorted.extend(items.iter().filter(|item| rank_of(item) == rank).cloned());
        }
        if sorted.is_empty() { None } else { Some(Completions { replaces, is_invited, items: sorted }) }
    }
}

fn rank_of(item: &Completion) -> usize {
    match item.kind {
        _ if !item.fits => 2,
        Kind::Keyword => 1,
        _ => 0,
    }
}

/// The word that ends at a place or goes through it, or else the empty place. It is none where no word can start.
fn begun_word(text: &str, at: usize) -> Option<Span> {
    let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    for token in tokenize(line) {
        let span = line_start + token.span.start..line_start + token.span.end;
        if span.start >= at {
            break;
        }
        let is_open_text = token.kind == TokenKind::Unknown && token.text.starts_with('"');
        match token.kind {
            TokenKind::Word if at <= span.end => return Some(span),
            TokenKind::Number if at <= span.end => return None,
            _ if is_open_text || at < span.end => return None,
            _ => {}
        }
    }
    Some(at..at)
}

struct List<'a> {
    text: &'a str,
    reading: &'a Reading,
    items: Vec<Completion>,
    is_invited: bool,
}

impl List<'_> {
    fn add_expected(&mut self, expected: &Expected) {
        match expected {
            Expected::Keyword(keyword) => self.add_keyword(keyword, "", true),
            Expected::Statement(block) => self.add_statements(*block),
            Expected::NewName => {}
            Expected::Name(namespace) => {
                self.is_invited = true;
                for id in self.reading.names.all(*namespace) {
                    self.add_name(id, true);
                }
            }
            Expected::Field { namespace, wanted } => {
                self.is_invited = true;
                for id in self.reading.names.all(*namespace) {
                    self.add_name(id, wanted.takes(self.reading.names[id].ty));
                }
            }
            Expected::Value { wanted, locals, declared } => self.add_values(*wanted, locals, *declared),
        }
    }

    fn add_statements(&mut self, block: Block) {
        for &(keyword, usage) in STATEMENTS {
            let is_root = ROOTS.contains(&keyword);
            let is_of_a_state = is_root || keyword == "best" || PLAIN_STATEMENTS.contains(&keyword);
            let can_stand_here = match block {
                Block::File => is_of_a_state || self.can_declare(keyword),
                Block::State => is_of_a_state,
                Block::Tree => is_root || INNER_NODES.contains(&keyword),
                Block::Best => matches!(keyword, "score" | "margin"),
                Block::Choice => false,
            };
            if can_stand_here {
                self.add_keyword(keyword, usage, true);
            }
        }
    }

    fn can_declare(&self, keyword: &str) -> bool {
        match keyword {
            "sense" | "field" | "action" | "query" => self.reading.names.vocabulary.game().is_empty(),
            _ => keyword == "behaviour" || DECLARATIONS.contains(&keyword),
        }
    }

    fn add_values(&mut self, wanted: Wanted, locals: &[DefinitionId], declared: Option<DefinitionId>) {
        let names = &self.reading.names;
        let mut shown = Vec::new();
        if let Wanted::Of(choice @ Type::Choice(_)) = wanted {
            self.is_invited = true;
            shown.extend(names.options(choice));
        }
        for &local in locals.iter().rev() {
            if shown.iter().all(|&earlier| names[earlier].name != names[local].name) {
                shown.push(local);
            }
        }
        let hiding = shown.len();
        for id in names.all(Namespace::Value) {
            // An option can start only a comparison, unless its own choice is wanted.
            let is_stray_option = names[id].kind == Kind::Option && !matches!(wanted, Wanted::Any);
            if !is_stray_option && shown[..hiding].iter().all(|&other| names[other].name != names[id].name) {
                shown.push(id);
            }
        }
        shown.extend(names.all(Namespace::Function));
        for id in shown {
            let keeps_its_place =
                matches!(names[id].kind, Kind::Const | Kind::Let | Kind::Var | Kind::Function);
            let is_below = keeps_its_place && declared.is_some_and(|declared| id >= declared);
            if !is_below {
                self.add_name(id, wanted.takes(names[id].ty));
            }
        }
        let wants_condition = wanted.takes(Some(Type::Bool));
        self.add_keyword("not", "", wants_condition);
        self.add_keyword("in", "in STATE", wants_condition);
        self.add_keyword("if", "if GUARD then VALUE else VALUE", false);
        if names.all(Namespace::Setting).next().is_some() {
            self.add_keyword("settings", "settings.NAME", wanted.takes(Some(Type::Number)));
        }
    }

    fn add_name(&mut self, id: DefinitionId, fits: bool) {
        let definition = &self.reading.names[id];
        self.items.push(Completion {
            name: definition.name.clone(),
            kind: definition.kind,
            detail: hover::detail(self.reading, definition),
            about: hover::about(self.text, self.reading, definition),
            fits,
        });
    }

    fn add_keyword(&mut self, keyword: &str, usage: &str, fits: bool) {
        // Each of the expressions that end here expects the same operators.
        if self.items.iter().any(|item| item.kind == Kind::Keyword && item.name == keyword) {
            return;
        }
        self.items.push(Completion {
            name: keyword.into(),
            kind: Kind::Keyword,
            detail: usage.into(),
            about: meaning_of(keyword).into(),
            fits,
        });
    }
}
