//! Compares a brain's declarations with a game's words, and says what does not fit.

use super::link::Renumbering;
use super::signatures::Signature;
use super::{Kind, Link};
use crate::notes::Role;
use crate::program::Span;
use crate::{Brain, Noun, Problem, Problems, Type, Verb, limits};

/// Once it has found a problem, the links that it gives mean nothing.
pub(super) struct Matcher<'a> {
    pub brain: &'a Brain,
    pub problems: Vec<Problem>,
}

impl<'a> Matcher<'a> {
    pub fn new(brain: &'a Brain) -> Self {
        Self { brain, problems: Vec::new() }
    }

    pub fn finish<T>(self, matched: T) -> Result<T, Problems> {
        if self.problems.is_empty() { Ok(matched) } else { Err(self.into_problems()) }
    }

    pub fn into_problems(self) -> Problems {
        Problems::locate(self.problems, self.brain.text())
    }

    pub fn problem(&self, role: Role, name: &str, message: String) -> Problem {
        Problem::new(&self.span_of(role, name), message)
    }

    /// Where a word is declared. One that the file does not declare is put at the top.
    fn span_of(&self, role: Role, name: &str) -> Span {
        let notes = &self.brain.program.notes;
        let note =
            notes.words.iter().find(|note| note.role == role && &notes.text[note.span.clone()] == name);
        note.map_or(0..0, |note| note.span.clone())
    }

    pub fn link_noun(&mut self, role: Role, noun: &Noun, offered: &[Signature]) -> Link {
        let Some(index) = self.find(role, &noun.name, offered) else { return Link::default() };
        let signature = &offered[index];
        if !self.check_types(role, &[], Some(noun.ty), signature) {
            return Link::default();
        }
        if !noun.may_be_absent && !matches!(noun.ty, Type::Things | Type::Places) {
            self.check_presence(noun, signature);
        }
        Link {
            index,
            span: self.span_of(role, &noun.name),
            result: self.to_brain(signature.result, Some(noun.ty)),
            parameters: Vec::new(),
        }
    }

    pub fn link_verb(
        &mut self,
        role: Role,
        verb: &Verb,
        result: Option<Type>,
        offered: &[Signature],
    ) -> Link {
        let Some(index) = self.find(role, &verb.name, offered) else { return Link::default() };
        let signature = &offered[index];
        let types = types_of(verb);
        if !self.check_types(role, &types, result, signature) {
            return Link::default();
        }
        let words = self.brain.vocabulary();
        let to_game = |(&ty, &kind)| Renumbering::between(words.options_of(ty), options_of(Some(kind)));
        let parameters = types.iter().zip(&signature.parameters).map(to_game).collect();
        Link {
            index,
            span: self.span_of(role, &verb.name),
            result: self.to_brain(signature.result, result),
            parameters,
        }
    }

    pub fn to_brain(&self, kind: Option<Kind>, ty: Option<Type>) -> Renumbering {
        let declared = ty.map_or(&[][..], |ty| self.brain.vocabulary().options_of(ty));
        Renumbering::between(options_of(kind), declared)
    }

    fn find(&mut self, role: Role, name: &str, offered: &[Signature]) -> Option<usize> {
        let mut namesakes = (0..offered.len()).filter(|&index| offered[index].name == name);
        let noun = noun_of(role);
        let problem = match (namesakes.next(), namesakes.next()) {
            (Some(index), None) => return Some(index),
            // Suggestions are slow to work out, and these would not be shown.
            _ if self.problems.len() >= limits::PROBLEMS => return None,
            (Some(_), Some(_)) => self
                .problem(role, name, format!("the game offers the {noun} `{name}` twice"))
                .help("give one of them another name in the game"),
            (None, _) => {
                let known: Vec<_> = offered.iter().map(|signature| signature.name.as_str()).collect();
                let fallback = match known[..] {
                    [] => format!("it offers no {noun}s at all"),
                    _ => format!("its {noun}s are: {}", known.join(", ")),
                };
                let problem = self.problem(role, name, format!("the game offers no {noun} `{name}`"));
                problem.suggest(name, known, fallback)
            }
        };
        self.problems.push(problem);
        None
    }

    /// It says whether the two agree.
    pub fn check_types(
        &mut self,
        role: Role,
        types: &[Type],
        result: Option<Type>,
        game: &Signature,
    ) -> bool {
        let pairs =
            types.iter().copied().chain(result).zip(game.parameters.iter().copied().chain(game.result));
        if types.len() != game.parameters.len() || pairs.clone().any(|(ty, kind)| !is_alike(ty, kind)) {
            let words = self.brain.vocabulary();
            let spell_type = |ty: &Type| words.type_name(*ty).to_owned();
            let here = spell(&game.name, types.iter().map(spell_type), result.as_ref().map(spell_type));
            let there = spell(
                &game.name,
                game.parameters.iter().map(spell_kind),
                game.result.as_ref().map(spell_kind),
            );
            let message = format!("the {} is `{here}` here, but `{there}` in the game", noun_of(role));
            self.problems.push(self.problem(role, &game.name, message));
            return false;
        }
        let earlier_problems = self.problems.len();
        for (ty, kind) in pairs {
            self.check_options(&game.name, ty, kind);
        }
        self.problems.len() == earlier_problems
    }

    fn check_options(&mut self, word: &str, ty: Type, kind: Kind) {
        let offered = options_of(Some(kind));
        for option in self.brain.vocabulary().options_of(ty) {
            if !offered.contains(&option.as_str()) && self.problems.len() < limits::PROBLEMS {
                let message = format!("the game's choice for `{word}` has no option `{option}`");
                let fallback = format!("its options are: {}", offered.join(", "));
                let problem = self.problem(Role::Option, option, message);
                self.problems.push(problem.suggest(option, offered.iter().copied(), fallback));
            }
        }
    }

    /// The checker trusts a sense that is not `optional` always to have a value.
    fn check_presence(&mut self, sense: &Noun, game: &Signature) {
        let words = self.brain.vocabulary();
        let name = &sense.name;
        let declaration = format!("write `sense {name}: optional {}`", words.type_name(sense.ty));
        let declared = words.options_of(sense.ty);
        let unknown =
            options_of(game.result).iter().find(|&option| !declared.iter().any(|own| own == option));
        if game.is_optional {
            let problem =
                self.problem(Role::Sense, name, format!("the game may leave the sense `{name}` absent"));
            self.problems.push(problem.help(declaration));
        } else if let Some(option) = unknown {
            let problem =
                self.problem(Role::Sense, name, format!("the game's sense `{name}` can also be `{option}`"));
            self.problems.push(problem.help(format!("add that option to the choice, or {declaration}")));
        }
    }
}

pub(super) fn types_of(verb: &Verb) -> Vec<Type> {
    verb.parameters.iter().map(|&(_, ty)| ty).collect()
}

fn is_alike(ty: Type, kind: Kind) -> bool {
    match kind {
        Kind::Bool => ty == Type::Bool,
        Kind::Number => ty == Type::Number,
        Kind::Point => ty == Type::Point,
        Kind::Thing => ty == Type::Thing,
        Kind::Things => ty == Type::Things,
        Kind::Places => ty == Type::Places,
        Kind::Choice(_) => matches!(ty, Type::Choice(_)),
    }
}

fn options_of(kind: Option<Kind>) -> &'static [&'static str] {
    if let Some(Kind::Choice(options)) = kind { options } else { &[] }
}

pub(super) fn noun_of(role: Role) -> &'static str {
    match role {
        Role::Sense => "sense",
        Role::Field => "field",
        Role::Question => "question",
        Role::Action => "action",
        Role::Message => "message",
        Role::TeamVariable => "team variable",
        Role::Option => "option",
    }
}

fn spell_kind(kind: &Kind) -> String {
    match kind {
        Kind::Bool => "bool".into(),
        Kind::Number => "number".into(),
        Kind::Point => "point".into(),
        Kind::Thing => "thing".into(),
        Kind::Things => "things".into(),
        Kind::Places => "places".into(),
        Kind::Choice(options) => format!("choice {{ {} }}", options.join(", ")),
    }
}

/// A word with its types, as in `hp: number` or `walk(point, point): number`.
pub(super) fn spell(name: &str, parameters: impl Iterator<Item = String>, result: Option<String>) -> String {
    let parameters: Vec<_> = parameters.collect();
    let mut text = name.to_owned();
    if !parameters.is_empty() {
        text += &format!("({})", parameters.join(", "));
    }
    if let Some(result) = result {
        text += &format!(": {result}");
    }
    text
}
