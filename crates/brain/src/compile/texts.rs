//! Says what was meant by a word in quotes, which the language has no use for outside `named` and `log`.

use super::{Binding, Compiler, Reported};
use crate::program::Span;
use crate::{Problem, Type, closest, limits};

impl Compiler<'_, '_> {
    pub(super) fn report_stray_text(&mut self, text: &str, span: &Span, wanted: Option<Type>) -> Reported {
        if self.has_enough_problems() {
            return Reported;
        }
        let problem = Problem::new(span, "text can stand only in `named(…)` and `log(…)`");
        self.report(self.say_what_text_meant(problem, text, wanted))
    }

    fn say_what_text_meant(&self, problem: Problem, text: &str, wanted: Option<Type>) -> Problem {
        let vocabulary = &self.program.vocabulary;
        let word = as_name(text);
        if let Some(Type::Choice(choice)) = wanted {
            let options = &vocabulary.choices()[choice.index()].options;
            let part = || options.iter().map(String::as_str).find(|option| word.contains(option));
            return match closest(&word, options.iter().map(String::as_str)).or_else(part) {
                Some(option) => without_quotes(problem, option),
                None => problem.help(format!("write one of these, without quotes: {}", options.join(", "))),
            };
        }
        if vocabulary.thing_named(text).is_some() {
            return problem.write(&format!("named(\"{text}\")"));
        }
        if text.parse::<f32>().is_ok_and(f32::is_finite) {
            return without_quotes(problem, text);
        }
        if matches!(self.values.get(&word), Some(Binding::Fixed(_) | Binding::Variable(..))) {
            return without_quotes(problem, &word);
        }
        problem.help(format!(
            "declare `{}` at the top of the file, and write `{word}` without quotes",
            self.choice_of_stray_texts(&word)
        ))
    }

    /// A `choice` with every word that the file has in quotes, so that one declaration mends them all.
    fn choice_of_stray_texts(&self, word: &str) -> String {
        let mut options = Vec::new();
        for text in self.file.stray_texts.iter().take(4 * limits::PROBLEMS) {
            let option = as_name(text);
            if !options.contains(&option)
                && !self.values.contains_key(&option)
                && options.len() < limits::OPTIONS - 1
            {
                options.push(option);
            }
        }
        if !options.iter().any(|option| option == word) {
            options.push(word.into());
        }
        let mut name = String::from("label");
        while self.type_names().contains(&name.as_str()) {
            name.insert_str(0, "own_");
        }
        format!("choice {name} {{ {} }}", options.join(", "))
    }
}

fn without_quotes(problem: Problem, word: &str) -> Problem {
    problem.help(format!("write `{word}` without quotes")).replace_with(word)
}

/// `"Run home"` is `run_home`.
fn as_name(text: &str) -> String {
    const LONGEST: usize = 40;
    let letters =
        text.trim().chars().take(LONGEST).map(|letter| if letter.is_alphanumeric() { letter } else { '_' });
    let mut name: String = letters.flat_map(char::to_lowercase).collect();
    if !name.starts_with(char::is_alphabetic) {
        name.insert(0, '_');
    }
    name
}
