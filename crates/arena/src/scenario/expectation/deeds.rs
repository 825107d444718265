//! Reads a step that has a verb, such as `emits scored 2 times` or `wins`.

use hivestate_sim::GameInfo;

use super::endings::Endings;
use super::sentence::StepReader;
use super::words::{Opening, Words, starts_with_operator};
use super::{
    Claim, Comparisons, Conduct, Deed, Mistake, NodeDeed, Operator, ResultClaim, Times, When, Window,
};

pub(super) const GRAMMAR: &str = "write [AGENT] [never] enters STATE, ends in STATE, emits EVENT or reaches PLACE, \
    and then perhaps `after 1s` and `within 2s`; for a tree, write starts, runs, succeeds in, fails in, halts or \
    ends running, and the name of a node or a behaviour; to count, write `emits EVENT 2 times` or \
    `changes state at most 5 times`; for an event's values, write `emits EVENT with FIELD >= 3`; for a condition, \
    write sometime, always, never or finally, and a guard such as `time < 5`; for an order, join these with `then`; \
    for the result, write wins, never loses or `scores at least 3`";
/// A word of a later list is a verb only in a step that has none of the earlier ones, since an agent may have it in
/// its name.
pub(super) const VERBS: [&[&str]; 3] = [
    &["enters", "ends", "emits", "reaches"],
    &["starts", "runs", "succeeds", "fails", "halts"],
    &["changes", "wins", "loses", "scores"],
];

pub(super) fn position_of_verb(words: Words) -> Option<usize> {
    // A game may have a sense or a result of the same spelling, as in `runs > 3`.
    let is_value = |index: usize| {
        words[index] != "scores" && words.get(index + 1).is_some_and(|next| starts_with_operator(next))
    };
    let first_of =
        |verbs: &[&str]| (0..words.len()).find(|&index| verbs.contains(&words[index]) && !is_value(index));
    VERBS.into_iter().find_map(first_of)
}

impl StepReader<'_> {
    pub(super) fn deed(&self, words: Words, verb: usize) -> Result<Claim, Mistake> {
        let mut opening = Opening::of_deed(&words[..verb])?;
        if let "wins" | "loses" | "scores" = words[verb] {
            if opening.subject.is_some() {
                return Err(format!("`{}` is about the whole side, so it takes no agent", words[verb]).into());
            }
            return Ok(Claim::Result(result_claim(&words[verb..], opening.when, &self.context.game.info)?));
        }
        let (mut deed, rest) = self.verb_and_object(&words[verb..])?;
        let mut endings = Endings::default();
        let (rest, values) =
            rest.split_at(rest.iter().position(|&word| word == "with").unwrap_or(rest.len()));
        match (&mut deed, endings.take_from(values)?) {
            (_, []) => {}
            (Deed::Emits(kind, comparisons), [_with, values @ ..]) => {
                *comparisons = Some(Comparisons::of_event(values, kind, self.context.game)?);
            }
            _ => return Err("only `emits` takes `with`".into()),
        }
        let left_over = endings.take_from(rest)?;
        if !left_over.is_empty() {
            return Err(Mistake::InSentence {
                span: Some(self.span_of(left_over)),
                message: hint_after_a_deed(left_over).into(),
                help: None,
            });
        }
        opening.add_when(endings.when)?;
        let is_about_the_end = matches!(deed, Deed::EndsIn(_) | Deed::Node(NodeDeed::EndsRunning, _));
        if is_about_the_end && endings.window != Window::default() {
            return Err("`ends in` and `ends running` take no `after` or `within`".into());
        }
        if endings.lasting.is_some() {
            return Err("only a condition takes `for`: for a deed, write `within`".into());
        }
        Ok(Claim::Conduct(Conduct {
            subject: opening.subject.unwrap_or_else(|| self.usual_subject.clone()),
            times: times(&deed, opening.when, endings.times)?,
            window: endings.window,
            deed,
        }))
    }

    /// The deed that these words start with, and the words after it.
    fn verb_and_object<'a>(&self, words: Words<'a>) -> Result<(Deed, Words<'a>), String> {
        let node = |deed, name: &str| Deed::Node(deed, name.into());
        Ok(match *words {
            ["enters", state, ref rest @ ..] => (Deed::Enters(state.into()), rest),
            ["ends", "in", state, ref rest @ ..] => (Deed::EndsIn(state.into()), rest),
            ["emits", kind, ref rest @ ..] => {
                let game = &self.context.game.info;
                let kinds = [game.notable_events, game.routine_events].concat();
                if !kinds.contains(&kind) {
                    return Err(format!("unknown event `{kind}`: choose from {}", kinds.join(", ")));
                }
                (Deed::Emits(kind.into(), None), rest)
            }
            ["reaches", key, ref rest @ ..] => {
                let Some(&place) = self.context.landmarks.get(key) else {
                    return Err(format!(
                        "`place` has no `{key}`: add `place.{key} = {{ at = [3, 4] }}` or, for what the agent senses, write `distance({key}) < 3`"
                    ));
                };
                (Deed::Reaches(place), rest)
            }
            ["changes", "state", ref rest @ ..] => (Deed::ChangesState, rest),
            ["starts", name, ref rest @ ..] => (node(NodeDeed::Starts, name), rest),
            ["runs", name, ref rest @ ..] => (node(NodeDeed::Runs, name), rest),
            ["succeeds", "in", name, ref rest @ ..] => (node(NodeDeed::Succeeds, name), rest),
            ["fails", "in", name, ref rest @ ..] => (node(NodeDeed::Fails, name), rest),
            ["halts", name, ref rest @ ..] => (node(NodeDeed::Halts, name), rest),
            ["ends", "running", name, ref rest @ ..] => (node(NodeDeed::EndsRunning, name), rest),
            _ => return Err(GRAMMAR.into()),
        })
    }
}

/// What these words were probably meant to say.
fn hint_after_a_deed(words: Words) -> &'static str {
    match words[0] {
        "before" | "by" | "in" | "until" | "within" | "after" => {
            "write a time in seconds, as in `after 1s` or `within 60s`"
        }
        "where" | "if" | "when" => "for an event's values, write `with`, as in `emits hit with damage > 10`",
        "and" | "or" => {
            "give each deed an expectation of its own, or join them with `then` if the order matters"
        }
        first if first == "between" || starts_with_operator(first) || words.contains(&"times") => {
            "write a count as `2 times`, `at least 2 times` or `at most 4 times`"
        }
        _ => GRAMMAR,
    }
}

fn times(deed: &Deed, when: Option<When>, count: Option<Times>) -> Result<Times, &'static str> {
    match (when.unwrap_or(When::Sometime), count) {
        (When::Always | When::Finally, _) => {
            Err("`always` and `finally` go with a condition, such as `always time < 5`: leave the word out, \
            or for the last state write `ends in STATE`")
        }
        (when, None) => Ok(when.times()),
        (When::Never, Some(_)) => Err("`never` takes no count: leave it out, and write `at most`"),
        (_, Some(count)) if matches!(deed, Deed::Enters(_) | Deed::Emits(..) | Deed::ChangesState) => {
            Ok(count)
        }
        _ => Err(ONLY_DEEDS_COUNT),
    }
}

pub(super) const ONLY_DEEDS_COUNT: &str = "only `enters`, `emits` and `changes state` can be counted";

fn result_claim(words: Words, when: Option<When>, game: &GameInfo) -> Result<ResultClaim, String> {
    const SCORES: &str = "write `scores at least 3` or `scores at most 3`, with no other word";
    if when == Some(When::Always) {
        return Err(format!("`{}` is about the end of the match, so leave out `always`", words[0]));
    }
    let is_wanted = when != Some(When::Never);
    match *words {
        ["wins" | "loses"] if game.sides.len() < 2 => {
            Err(format!("`{}` has one side, so nobody wins or loses: write `scores at least 10`", game.name))
        }
        ["wins"] => Ok(ResultClaim::Wins { is_wanted }),
        ["loses"] => Ok(ResultClaim::Loses { is_wanted }),
        ["scores", ref operator @ .., number] if is_wanted => {
            let operator = Operator::spelled(&operator.join(" ")).ok_or(SCORES)?;
            let score = number.parse().ok().filter(|score: &f64| score.is_finite());
            let score = score.ok_or(format!("`{number}` is not a score: write a number"))?;
            Ok(ResultClaim::Scores(operator, score))
        }
        ["scores", ..] => Err(SCORES.into()),
        _ => Err("`wins` and `loses` are about the end of the match, so no word may follow them".into()),
    }
}
