//! What a word means: from the game's vocabulary, from the language, or from the comment at its declaration.

use super::names::Definition;
use super::reading::Reading;
use super::{Analysis, Hover, Kind, lines, meaning_of};
use crate::STATEMENTS;
use crate::syntax::quote;

impl Analysis {
    /// There is none for an unknown name.
    pub fn hover(&self, at: usize) -> Option<Hover> {
        let mention = self.mention_at(at)?;
        let span = mention.span.clone();
        if mention.is_keyword() {
            let word = &self.text[span.clone()];
            let usage =
                STATEMENTS.iter().find(|&&(keyword, _)| keyword == word).map_or(word, |&(_, usage)| usage);
            let about = Some(meaning_of(word)).filter(|meaning| !meaning.is_empty())?;
            return Some(Hover { span, signature: usage.into(), about: about.into() });
        }
        let reading = self.reading();
        let definition = &reading.names[mention.definition?];
        let signature = signature(&self.text, reading, definition);
        Some(Hover { span, signature, about: about(&self.text, reading, definition) })
    }
}

/// Its parameters if it can have any, and its type if it has one.
pub(super) fn detail(reading: &Reading, definition: &Definition) -> String {
    let Definition { usage, kind, .. } = definition;
    let ty = definition.ty.filter(|_| *kind != Kind::Type).map(|ty| reading.names.vocabulary.type_name(ty));
    // The type of what some of the language's functions give depends on what they are given.
    let is_built_in = *kind == Kind::Function && definition.place.is_none();
    match ty {
        Some(ty) if usage.is_empty() => ty.into(),
        Some(ty) if !is_built_in => format!("{usage}: {ty}"),
        _ => usage.clone(),
    }
}

fn signature(text: &str, reading: &Reading, definition: &Definition) -> String {
    let Definition { name, kind, .. } = definition;
    let detail = detail(reading, definition);
    let typed_name = match (definition.usage.is_empty(), detail.is_empty()) {
        (false, _) => detail,
        (true, false) => format!("{name}: {detail}"),
        (true, true) => name.clone(),
    };
    if *kind == Kind::Type
        && let Some(ty) = definition.ty
    {
        let options: Vec<_> = reading.names.options(ty).map(|option| &*reading.names[option].name).collect();
        if !options.is_empty() {
            return format!("choice {name} {{ {} }}", options.join(", "));
        }
    }
    if let Some(place) = &definition.place
        && !matches!(kind, Kind::Parameter | Kind::Option)
    {
        let head = &reading.statements[place.statement].head;
        // The type that has been worked out is shown as if it had been declared.
        return match text[head.clone()].find('=') {
            Some(equals) => {
                let keywords = quote(text, &(head.start..place.name.start));
                format!("{} {typed_name} {}", keywords.trim(), quote(text, &(head.start + equals..head.end)))
            }
            None => quote(text, head),
        };
    }
    let keyword = match kind {
        Kind::Sense => "sense ",
        Kind::Field => "field ",
        Kind::Setting => "settings.",
        Kind::Action => "action ",
        Kind::Message => "message ",
        Kind::Event => "on ",
        Kind::Query => "query ",
        _ => "",
    };
    format!("{keyword}{typed_name}")
}

pub(super) fn about(text: &str, reading: &Reading, definition: &Definition) -> String {
    match &definition.place {
        None => definition.about.clone(),
        Some(_) if definition.kind == Kind::Parameter => String::new(),
        Some(place) => lines::comment_on(text, &reading.statements[place.statement].head),
    }
}
