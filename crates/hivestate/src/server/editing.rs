//! What the editor is told of a game's words, and of a text.

use hivestate_brain::{Brain, FUNCTIONS, Noun, Problem, Verb, Vocabulary};
use hivestate_sim::{GameEntry, Source};

use super::workshop_protocol::{Mark, Word};

const MOST_MARKS: usize = 100;

pub fn words(game: &GameEntry) -> Vec<Word> {
    let vocabulary = &game.vocabulary();
    let word = |kind, name: &str, detail: &str, about: &str| Word {
        name: name.into(),
        kind,
        detail: detail.into(),
        about: about.into(),
    };
    let nouns = |kind, nouns: &[Noun]| {
        nouns.iter().map(|it| word(kind, &it.name, vocabulary.type_name(it.ty), &it.about)).collect()
    };
    let verbs = |kind, verbs: &[Verb]| {
        verbs.iter().map(|it| word(kind, &it.name, &vocabulary.signature(it), &it.about)).collect()
    };
    let options = vocabulary
        .choices()
        .iter()
        .flat_map(|it| it.options.iter().map(|name| word("option", name, &it.name, "")));
    let lists: [Vec<Word>; 6] = [
        nouns("sense", vocabulary.senses()),
        nouns("field", vocabulary.fields()),
        verbs("action", vocabulary.actions()),
        verbs("message", vocabulary.messages()),
        options.collect(),
        FUNCTIONS.iter().map(|(name, usage)| word("function", name, usage, "")).collect(),
    ];
    lists.concat()
}

/// The errors in a text, or else what the checker finds.
pub fn check(vocabulary: &Vocabulary, text: &str) -> Vec<Mark> {
    let source = Source::new("", text);
    match Brain::compile_for(source.text(), &[vocabulary]) {
        Ok(brain) if brain.vocabulary().game() != vocabulary.game() => {
            let message = format!("start it with `brain {} for {}`", brain.name(), vocabulary.game());
            vec![Mark { from: 0, to: 0, line: 1, is_error: true, message }]
        }
        Ok(brain) => findings(&brain),
        Err(problems) => problems.iter().map(|problem| mark(source.text(), problem, true)).collect(),
    }
}

pub fn findings(brain: &Brain) -> Vec<Mark> {
    brain
        .check()
        .list
        .iter()
        .take(MOST_MARKS)
        .map(|finding| mark(brain.text(), &finding.problem, false))
        .collect()
}

fn mark(text: &str, Problem { span, line, message, help, .. }: &Problem, is_error: bool) -> Mark {
    let [from, to] =
        [span.start, span.end].map(|offset| text[..text.floor_char_boundary(offset)].encode_utf16().count());
    let message = help.as_ref().map_or(message.clone(), |help| format!("{message}; {help}"));
    Mark { from, to, line: *line, is_error, message }
}
