//! Gives a name another spelling, unless that would change what the brain means.

use super::names::{Definition, Namespace};
use super::{Analysis, Span, TextEdit};
use crate::syntax::{TokenKind, tokenize};

impl Analysis {
    /// The name at this place, or why it cannot be renamed.
    pub fn renameable(&self, at: usize) -> Result<Span, String> {
        self.own_name_at(at).map(|(span, _)| span)
    }

    /// The edits that rename it everywhere, in file order, or why it cannot have that name.
    pub fn rename(&self, at: usize, name: &str) -> Result<Vec<TextEdit>, String> {
        let (_, definition) = self.own_name_at(at)?;
        let tokens = tokenize(name);
        if tokens[0].kind != TokenKind::Word || tokens[0].text != name {
            return Err("a name has only letters, digits and `_`, and does not start with a digit".into());
        }
        let names = &self.reading().names;
        for &namespace in Namespace::of(definition.kind) {
            if let Some(other) = names.find_declared(namespace, name).map(|id| &names[id])
                && other.identity != definition.identity
                && let Some(place) = &other.place
            {
                return Err(format!("line {} already declares `{name}`", self.line_of(place.name.start)));
            }
        }
        let rename = |span| TextEdit { span, text: name.into() };
        let edits: Vec<_> = self.references(at).into_iter().map(rename).collect();
        let renamed = Self::new(&TextEdit::apply(&edits, &self.text), &self.borrowed_games());
        if let Some(changed) = self.first_change_of_meaning(&renamed) {
            let line = self.line_of(changed.start);
            return Err(format!("with the name `{name}`, line {line} would mean something else"));
        }
        if let (Ok(_), Err(problems)) = (self.compiled(), renamed.compiled()) {
            return Err(format!(
                "with the name `{name}`, line {} would be wrong: {}",
                problems[0].line, problems[0].message
            ));
        }
        Ok(edits)
    }

    fn own_name_at(&self, at: usize) -> Result<(Span, &Definition), String> {
        let mention = self.mention_at(at).filter(|mention| !mention.is_keyword());
        let mention = mention.ok_or("there is no name here")?;
        let name = &self.text[mention.span.clone()];
        let id = mention.definition.ok_or_else(|| format!("`{name}` is not declared"))?;
        let definition = &self.reading().names[id];
        if definition.place.is_none() {
            return Err(format!("`{name}` is a word of the game or of the language, and not of this file"));
        }
        Ok((mention.span.clone(), definition))
    }

    /// A name that was unknown may well come to be known.
    fn first_change_of_meaning(&self, renamed: &Self) -> Option<&Span> {
        let before = self.reading();
        let after = renamed.reading();
        for (position, old) in before.mentions.iter().enumerate() {
            let keeps_its_meaning = after.mentions.get(position).is_some_and(|new| {
                let was_unknown = old.definition.is_none();
                old.is_keyword() == new.is_keyword()
                    && (was_unknown || before.identity(old) == after.identity(new))
            });
            if !keeps_its_meaning {
                return Some(&old.span);
            }
        }
        None
    }

    pub(super) fn line_of(&self, at: usize) -> usize {
        self.text[..at].matches('\n').count() + 1
    }
}
