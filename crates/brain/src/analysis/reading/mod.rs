//! Makes what sense it can of any text: what each word stands for, and where each statement is.
//!
//! It follows the parser's grammar, but reports nothing. Where a line goes wrong, it picks up again at the next word that
//! it knows. Given the place of a cursor, it also notes all that it tried to find there, which is what can be completed.

mod calls;
mod declarations;
mod expressions;
mod rules;
mod statements;

use super::names::{DefinitionId, Names, Namespace, Place, Wanted};
use super::{Kind, Span};
use crate::Vocabulary;
use crate::syntax::{Cursor, TokenKind};

pub(super) struct Reading {
    pub names: Names,
    /// In file order.
    pub mentions: Vec<Mention>,
    /// In the order of their starts.
    pub statements: Vec<Statement>,
    /// What could stand at the cursor.
    pub expected: Vec<Expected>,
}

impl Reading {
    /// Two words stand for the same if they have the same identity. A keyword or an unknown name has none.
    pub fn identity(&self, mention: &Mention) -> Option<DefinitionId> {
        Some(self.names[mention.definition?].identity)
    }
}

/// One word in the text.
pub(super) struct Mention {
    pub span: Span,
    /// Where it was looked for, if it is a use of a name.
    pub namespace: Option<Namespace>,
    pub definition: Option<DefinitionId>,
}

impl Mention {
    pub fn is_keyword(&self) -> bool {
        self.namespace.is_none() && self.definition.is_none()
    }
}

/// A statement, a node of a tree, or an option of a choice.
pub(super) struct Statement {
    /// With its block.
    pub span: Span,
    /// Without its block.
    pub head: Span,
    /// The statement whose block it is in.
    pub parent: Option<usize>,
    pub block: Option<Block>,
    pub declares: Option<DefinitionId>,
}

/// What stands between two braces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Block {
    File,
    State,
    Tree,
    Best,
    Choice,
}

pub(super) enum Expected {
    Keyword(&'static str),
    Statement(Block),
    Name(Namespace),
    Field {
        namespace: Namespace,
        wanted: Wanted,
    },
    /// A name that is being declared, which nobody can guess.
    NewName,
    Value {
        wanted: Wanted,
        /// The parameters and the items of lists that can be named, innermost last.
        locals: Vec<DefinitionId>,
        /// In a declaration, this is what it declares. It can use only what is above that.
        declared: Option<DefinitionId>,
    },
}

/// The line does not go on as it should.
struct Stuck;

type Read<T = ()> = Result<T, Stuck>;

/// `cursor` is where the word starts that is to be completed.
pub(super) fn read(text: &str, games: &[Vocabulary], cursor: Option<usize>) -> Reading {
    let mut tokens = Cursor::new(text);
    let no_game = Vocabulary::default();
    let mut names = Names::new(game_of(&mut tokens, games).unwrap_or(&no_game), games);
    let first_declared = names.count();
    // A name may be used above its declaration, so a first pass only learns the names and their types.
    names = Reader::new(&mut tokens, names, first_declared, cursor).read_all().names;
    Reader::new(&mut tokens, names, first_declared, cursor).read_all()
}

/// Where there is only one game, a first line that is missing or misspelt is taken to be for that.
fn game_of<'g>(tokens: &mut Cursor, games: &'g [Vocabulary]) -> Option<&'g Vocabulary> {
    tokens.find_statement();
    if tokens.peek(0).text == "brain" && tokens.ends_statement(2) {
        return None;
    }
    let header = (0..).take_while(|&ahead| !tokens.ends_statement(ahead));
    let name = header.last().map(|last| tokens.peek(last).text);
    match games {
        [only] => Some(only),
        _ => games.iter().find(|game| Some(game.game()) == name),
    }
}

struct Reader<'a, 't> {
    tokens: &'t mut Cursor<'a>,
    cursor: Option<usize>,
    names: Names,
    /// The second pass meets the same declarations in the same order, and gives them the same numbers.
    next_declared: DefinitionId,
    mentions: Vec<Mention>,
    statements: Vec<Statement>,
    expected: Vec<Expected>,
    /// The statements whose `}` is still to come, each with how many locals there were before it.
    open: Vec<(usize, usize)>,
    locals: Vec<DefinitionId>,
}

impl<'a, 't> Reader<'a, 't> {
    fn new(
        tokens: &'t mut Cursor<'a>,
        names: Names,
        next_declared: DefinitionId,
        cursor: Option<usize>,
    ) -> Self {
        tokens.go_back_to(0);
        Self {
            tokens,
            cursor,
            names,
            next_declared,
            mentions: Vec::new(),
            statements: Vec::new(),
            expected: Vec::new(),
            open: Vec::new(),
            locals: Vec::new(),
        }
    }

    fn read_all(mut self) -> Reading {
        self.read_statements();
        Reading {
            names: self.names,
            mentions: self.mentions,
            statements: self.statements,
            expected: self.expected,
        }
    }

    fn is_at_cursor(&self) -> bool {
        self.cursor == Some(self.tokens.peek(0).span.start)
    }

    /// The next word, unless it is the one that is being typed, which could still become anything.
    fn next_word(&self) -> Option<&'a str> {
        let token = self.tokens.peek(0);
        if token.kind == TokenKind::Word && !self.is_at_cursor() { Some(token.text) } else { None }
    }

    fn expect(&mut self, expected: Expected) {
        if self.is_at_cursor() {
            self.expected.push(expected);
        }
    }

    /// Takes this keyword if it comes next, and says whether it did.
    fn keyword(&mut self, keyword: &'static str) -> bool {
        self.expect(Expected::Keyword(keyword));
        let is_next = self.next_word() == Some(keyword);
        if is_next {
            self.take_keyword();
        }
        is_next
    }

    fn take_keyword(&mut self) {
        self.take_word(None, None);
    }

    fn take_word(&mut self, namespace: Option<Namespace>, definition: Option<DefinitionId>) {
        let span = self.tokens.advance().span;
        self.mentions.push(Mention { span, namespace, definition });
    }

    fn sign(&mut self, sign: &str) -> Read {
        if self.tokens.eat(sign) { Ok(()) } else { Err(Stuck) }
    }

    /// Takes the use of a name, and gives what it stands for, if that is known.
    fn name(&mut self, namespace: Namespace) -> Read<Option<DefinitionId>> {
        self.expect(Expected::Name(namespace));
        let definition = self.names.find(namespace, self.next_word().ok_or(Stuck)?);
        self.take_word(Some(namespace), definition);
        Ok(definition)
    }

    /// Takes a name that is being declared.
    fn new_name(&mut self, kind: Kind) -> Read<DefinitionId> {
        self.expect(Expected::NewName);
        let name = self.next_word().ok_or(Stuck)?;
        let id = self.next_declared;
        self.next_declared += 1;
        if id == self.names.count() {
            if self.is_in_header() {
                self.names.add_unlisted(name, kind, None);
            } else {
                self.names.add(name, kind, None);
            }
        }
        let place = Place { name: self.tokens.peek(0).span.clone(), statement: self.statements.len() - 1 };
        self.names[id].place = Some(place);
        self.take_word(None, Some(id));
        Ok(id)
    }

    /// Takes the name that the present statement declares.
    fn statement_name(&mut self, kind: Kind) -> Read<DefinitionId> {
        let id = self.new_name(kind)?;
        self.statement().declares = Some(id);
        Ok(id)
    }

    /// The statement that is being read.
    fn statement(&mut self) -> &mut Statement {
        let last = self.statements.len() - 1;
        &mut self.statements[last]
    }

    fn is_in_header(&self) -> bool {
        matches!(&self.mentions[..], [first] if &self.tokens.text[first.span.clone()] == "brain")
    }

    /// Reads `(a, b, c)`, if that comes next. `item` is told the position of each.
    fn parenthesized(&mut self, item: &mut dyn FnMut(&mut Self, usize) -> Read) -> Read {
        if self.tokens.eat("(") { self.items_up_to(")", item) } else { Ok(()) }
    }

    fn items_up_to(&mut self, closing: &str, item: &mut dyn FnMut(&mut Self, usize) -> Read) -> Read {
        let mut position = 0;
        while !self.tokens.eat(closing) {
            item(self, position)?;
            position += 1;
            if !self.tokens.eat(",") {
                return self.sign(closing);
            }
        }
        Ok(())
    }
}
