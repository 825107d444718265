//! Reads a step that has no verb: a condition such as `always speed < 5`, or a result such as `brought_home >= 4`.

use hivestate_brain::{Condition, Problem, Type, Vocabulary, closest};

use super::deeds::{GRAMMAR, ONLY_DEEDS_COUNT, VERBS};
use super::endings::Endings;
use super::sentence::StepReader;
use super::words::{Opening, Words, is_of_a_name};
use super::{Claim, Comparisons, Conduct, Deed, Mistake, Requirement, ResultClaim, Test, When, Window};

const FORM: &str = "a condition is written as in a brain, such as `time <= 5`, and may be followed by `after 1s` and `within 2s`";
const OPENING_WORDS: [&str; 6] = ["sometime", "always", "never", "finally", "anybody", "everybody"];

impl StepReader<'_> {
    pub(super) fn condition(&self, words: Words) -> Result<Claim, Mistake> {
        let mut endings = Endings::default();
        let (mut opening, words) = Opening::of_condition(endings.take_from(words)?)?;
        opening.add_when(endings.when)?;
        if words.is_empty() {
            return Err(GRAMMAR.into());
        }
        // Neither would mean what it seems to.
        if matches!(words[0], "when" | "whenever") || (words[0] == "if" && !words.contains(&"else")) {
            return Err(
                "for `whenever A, B`, write `always not (A) or B`; for A and later B, write `A then B`"
                    .into(),
            );
        }
        if let ["does", "not", ..] | ["doesn't", ..] = words {
            return Err("forbid a deed with `never`, as in `never emits died`".into());
        }
        let is_timed = endings.window != Window::default() || endings.lasting.is_some();
        let is_about_the_end =
            self.is_last && !is_timed && matches!(opening.when, None | Some(When::Finally));
        let is_about_the_result = is_about_the_end && opening.subject.is_none();
        let test = self.test(words, is_about_the_result, opening.when.is_none())?;
        let when = opening.when.unwrap_or(When::Sometime);
        check_endings(when, &endings)?;
        match test {
            Test::Outcome(_) if opening.subject.is_some() => {
                Err("a result is about the whole match, so it takes no agent".into())
            }
            Test::Outcome(comparisons) if is_about_the_result => {
                Ok(Claim::Result(ResultClaim::Outcome(comparisons)))
            }
            test => Ok(Claim::Conduct(Conduct {
                subject: opening.subject.unwrap_or_else(|| self.usual_subject.clone()),
                deed: Deed::Meets(Requirement { test, when, lasting: endings.lasting.unwrap_or_default() }),
                times: when.times(),
                window: endings.window,
            })),
        }
    }

    /// A name that is both a result and a sense is the result only if that is preferred.
    fn test(&self, words: Words, prefers_result: bool, is_bare: bool) -> Result<Test, Mistake> {
        let vocabulary = self.context.vocabulary.get_or_init(|| self.context.game.vocabulary());
        if let Ok(mut comparisons) = Comparisons::parse(words) {
            let are_senses = comparisons.names().all(|name| is_sense(name, vocabulary));
            if prefers_result || !are_senses {
                let outcome = (self.context.outcome)().map_err(Mistake::InSetup)?;
                match comparisons.fit_to_outcome(&outcome, self.context.side) {
                    Ok(true) => return Ok(Test::Outcome(comparisons)),
                    Err(cause) if !are_senses => return Err(cause.into()),
                    _ => {}
                }
            }
        }
        let span = self.span_of(words);
        let text = &self.sentence[span.clone()];
        let named_places = self.context.landmarks.iter().filter(|(key, _)| text.contains(key.as_str()));
        let points: Vec<_> = named_places.map(|(key, &point)| (key.as_str(), point)).collect();
        let problem = match Condition::compile(text, vocabulary, &points) {
            Ok(condition) => return Ok(Test::Senses(condition)),
            Err(problems) => problems[0].clone(),
        };
        let help = self.help_with(&problem, text)?;
        if is_bare
            && words.iter().all(|word| word.chars().all(is_of_a_name))
            && !is_sense(words[0], vocabulary)
            && words[0] != "in"
        {
            return Err(about_plain_words(words, problem.message, help));
        }
        Err(Mistake::InSentence {
            span: Some(span.start + problem.span.start..span.start + problem.span.end),
            message: problem.message,
            help,
        })
    }

    /// The compiler's hint, unless there is one that knows of scenarios.
    fn help_with(&self, problem: &Problem, text: &str) -> Result<Option<String>, Mistake> {
        let name = &text[problem.span.clone()];
        if problem.message.starts_with("unknown state") {
            return Ok(Some(format!(
                "a condition knows no states: write `enters {name}` or `ends in {name}`"
            )));
        }
        if problem.message.starts_with("expected the end") && problem.help.is_none() {
            let first_word = text[..problem.span.start].trim();
            return Ok(Some(
                closest(first_word, OPENING_WORDS)
                    .map_or(FORM.into(), |word| format!("did you mean `{word}`?")),
            ));
        }
        if !problem.message.starts_with("unknown name") {
            return Ok(problem.help.clone());
        }
        let outcome = (self.context.outcome)().map_err(Mistake::InSetup)?;
        Ok(match closest(name, outcome.keys().map(String::as_str)) {
            Some(result) if result == name => Some(format!(
                "`{name}` is a result: compare it with a plain value, and give senses an expectation of their own"
            )),
            Some(result) if !is_suggestion(problem.help.as_deref()) => {
                Some(format!("did you mean `{result}`?"))
            }
            _ => problem.help.clone(),
        })
    }
}

fn check_endings(when: When, endings: &Endings) -> Result<(), &'static str> {
    match when {
        _ if endings.times.is_some() => Err(ONLY_DEEDS_COUNT),
        When::Finally if endings.window != Window::default() => {
            Err("`finally` is about the end, so it takes no `after` or `within`")
        }
        When::Always if endings.lasting.is_some() => Err("`always` takes no `for`: write `within`"),
        _ => Ok(()),
    }
}

/// Whether it is a sense with one value.
fn is_sense(name: &str, vocabulary: &Vocabulary) -> bool {
    let mut senses = vocabulary.senses().iter();
    senses.any(|sense| sense.name == name && !matches!(sense.ty, Type::Things | Type::Places))
}

fn is_suggestion(help: Option<&str>) -> bool {
    help.is_some_and(|help| help.starts_with("did you mean"))
}

/// Words with no operator among them, such as `flees`, may not have been meant as a condition at all.
fn about_plain_words(words: Words, message: String, help: Option<String>) -> Mistake {
    if is_suggestion(help.as_deref()) {
        return Mistake::InSentence { span: None, message, help };
    }
    let verb = words.iter().find_map(|word| closest(word, VERBS.concat()));
    let help = verb.map(|verb| format!("did you mean `{verb}`?"));
    Mistake::InSentence { span: None, message: GRAMMAR.into(), help }
}
