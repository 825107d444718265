//! A sentence such as `red 1 enters flee within 1s`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hivestate_sim::{GameInfo, Ticks};
use toml::Value;

const GRAMMAR: &str = "write [AGENT] [never] enters STATE, ends in STATE, emits EVENT or reaches PLACE, \
    and then perhaps `after 1s` and `within 2s`; for a tree, write starts, runs, succeeds in, fails in, halts or \
    ends running, and the name of a node or a behaviour; to count, write `emits EVENT at least 2 times` or \
    `changes state at most 5 times`; for the result, write wins, never loses or `scores at least 3`";
const ENTRY: &str = "an expectation is a sentence in quotes, or a table with two texts, \
    as in { that = \"emits scored\", label = \"The flag comes home\" }";
/// A word of a later list is a verb only in a sentence that has none of the earlier ones, since an agent may have it
/// in its name.
const VERBS: [&[&str]; 3] = [
    &["enters", "ends", "emits", "reaches"],
    &["starts", "runs", "succeeds", "fails", "halts"],
    &["changes", "wins", "loses", "scores"],
];

/// The entries of `place`.
pub(super) type Landmarks = BTreeMap<String, [f32; 2]>;

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub sentence: String,
    /// Plainer words for it, which a failure quotes in place of the sentence.
    pub label: Option<String>,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub(super) enum Claim {
    Conduct(Conduct),
    Result(ResultClaim),
}

/// What agents are to do, or not to do.
#[derive(Clone, Debug)]
pub(super) struct Conduct {
    pub subject: Subject,
    pub deed: Deed,
    /// How often. A plain sentence means at least once, and `never` means at most 0 times.
    pub times: Bound<u32>,
    pub window: RangeInclusive<Ticks>,
}

/// How the match is to end for the side under test.
#[derive(Clone, Copy, Debug)]
pub(super) enum ResultClaim {
    Wins { is_wanted: bool },
    Loses { is_wanted: bool },
    Scores(Bound<f64>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bound<T> {
    AtLeast(T),
    AtMost(T),
}

impl<T: PartialOrd> Bound<T> {
    pub fn allows(self, value: T) -> bool {
        match self {
            Self::AtLeast(least) => value >= least,
            Self::AtMost(most) => value <= most,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Subject {
    /// The first agent that is placed on the side under test.
    Lead,
    /// Any on that side.
    Anybody,
    Named(String),
}

#[derive(Clone, Debug)]
pub(super) enum Deed {
    Enters(String),
    EndsIn(String),
    Emits(String),
    Reaches([f32; 2]),
    ChangesState,
    /// The name is that of a node or of a behaviour.
    Node(NodeDeed, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeDeed {
    Starts,
    /// It is ticked, or is running between two thinks.
    Runs,
    Succeeds,
    Fails,
    Halts,
    EndsRunning,
}

impl Expectation {
    /// Reads one entry of `expect`, in a scenario that lasts until `end`.
    pub fn read(entry: &Value, game: &GameInfo, landmarks: &Landmarks, end: Ticks) -> Result<Self, String> {
        let (sentence, label) = match entry {
            Value::String(sentence) => (sentence.as_str(), None),
            Value::Table(fields) if fields.len() == 2 => {
                let text_of = |key: &str| fields.get(key).and_then(Value::as_str).ok_or(ENTRY);
                (text_of("that")?, Some(text_of("label")?.into()))
            }
            _ => return Err(ENTRY.into()),
        };
        Ok(Self { sentence: sentence.into(), label, claim: claim(sentence, game, landmarks, end)? })
    }
}

fn claim(sentence: &str, game: &GameInfo, landmarks: &Landmarks, end: Ticks) -> Result<Claim, String> {
    let words: Vec<_> = sentence.split_whitespace().map(|word| word.trim_matches('`')).collect();
    let first_of = |verbs: &[&str]| words.iter().position(|word| verbs.contains(word));
    let verb = VERBS.into_iter().find_map(first_of).ok_or(GRAMMAR)?;
    let (who, is_wanted) = match &words[..verb] {
        [who @ .., "never"] => (who, false),
        who => (who, true),
    };
    if let "wins" | "loses" | "scores" = words[verb] {
        if !who.is_empty() {
            return Err(format!("`{}` is about the whole side, so it takes no agent", words[verb]));
        }
        return result_claim(&words[verb..], is_wanted, game).map(Claim::Result);
    }
    let subject = match who {
        [] => Subject::Lead,
        ["anybody"] => Subject::Anybody,
        name => Subject::Named(name.join(" ").to_lowercase()),
    };
    let (deed, rest) = deed(&words[verb..], game, landmarks)?;
    let (times, rest) = times(rest, &deed, is_wanted)?;
    Ok(Claim::Conduct(Conduct { subject, deed, times, window: window(rest, end)? }))
}

fn result_claim(words: &[&str], is_wanted: bool, game: &GameInfo) -> Result<ResultClaim, String> {
    match *words {
        ["wins" | "loses"] if game.sides.len() < 2 => {
            Err(format!("`{}` has one side, so nobody wins or loses: write `scores at least 10`", game.name))
        }
        ["wins"] => Ok(ResultClaim::Wins { is_wanted }),
        ["loses"] => Ok(ResultClaim::Loses { is_wanted }),
        ["scores", "at", limit @ ("least" | "most"), number] if is_wanted => {
            let score = number.parse().ok().filter(|score: &f64| score.is_finite());
            let score = score.ok_or(format!("`{number}` is not a score: write a number"))?;
            Ok(ResultClaim::Scores(bound(limit, score)))
        }
        ["scores", ..] => Err("write `scores at least 3` or `scores at most 3`, with no other word".into()),
        _ => Err("`wins` and `loses` are about the end of the match, so no word may follow them".into()),
    }
}

/// The deed that these words start with, and the words after it.
fn deed<'a>(
    words: &'a [&'a str],
    game: &GameInfo,
    landmarks: &Landmarks,
) -> Result<(Deed, &'a [&'a str]), String> {
    Ok(match *words {
        ["enters", state, ref rest @ ..] => (Deed::Enters(state.into()), rest),
        ["ends", "in", state] => (Deed::EndsIn(state.into()), &[]),
        ["emits", kind, ref rest @ ..] => {
            let kinds = [game.notable_events, game.routine_events].concat();
            if !kinds.contains(&kind) {
                return Err(format!("unknown event `{kind}`: choose from {}", kinds.join(", ")));
            }
            (Deed::Emits(kind.into()), rest)
        }
        ["reaches", key, ref rest @ ..] => {
            let Some(&place) = landmarks.get(key) else {
                return Err(format!("`place` has no `{key}`: add `place.{key} = {{}}`"));
            };
            (Deed::Reaches(place), rest)
        }
        ["changes", "state", ref rest @ ..] => (Deed::ChangesState, rest),
        ["starts", name, ref rest @ ..] => (Deed::Node(NodeDeed::Starts, name.into()), rest),
        ["runs", name, ref rest @ ..] => (Deed::Node(NodeDeed::Runs, name.into()), rest),
        ["succeeds", "in", name, ref rest @ ..] => (Deed::Node(NodeDeed::Succeeds, name.into()), rest),
        ["fails", "in", name, ref rest @ ..] => (Deed::Node(NodeDeed::Fails, name.into()), rest),
        ["halts", name, ref rest @ ..] => (Deed::Node(NodeDeed::Halts, name.into()), rest),
        ["ends", "running", name] => (Deed::Node(NodeDeed::EndsRunning, name.into()), &[]),
        _ => return Err(GRAMMAR.into()),
    })
}

/// How often the deed is to be done, and the words after those that say so.
fn times<'a>(
    words: &'a [&'a str],
    deed: &Deed,
    is_wanted: bool,
) -> Result<(Bound<u32>, &'a [&'a str]), String> {
    let ["at", limit @ ("least" | "most"), number, "times" | "time", ref rest @ ..] = *words else {
        return Ok((if is_wanted { Bound::AtLeast(1) } else { Bound::AtMost(0) }, words));
    };
    if !is_wanted {
        return Err("`never` takes no count: leave it out, and write `at most`".into());
    }
    if !matches!(deed, Deed::Enters(_) | Deed::Emits(_) | Deed::ChangesState) {
        return Err("only `enters`, `emits` and `changes state` can be counted".into());
    }
    let count = number.parse().map_err(|_| format!("`{number}` is not a count: write a whole number"))?;
    match bound(limit, count) {
        Bound::AtLeast(0) => Err("`at least 0 times` is always true".into()),
        times => Ok((times, rest)),
    }
}

fn bound<T>(limit: &str, value: T) -> Bound<T> {
    if limit == "least" { Bound::AtLeast(value) } else { Bound::AtMost(value) }
}

fn parse_time(text: &str) -> Option<Ticks> {
    let seconds = match text.strip_suffix("ms") {
        Some(number) => number.parse::<f32>().ok()? * 0.001,
        None => text.strip_suffix('s')?.parse().ok()?,
    };
    if seconds >= 0.0 { Some(Ticks::from_seconds(seconds)) } else { None }
}

fn window(mut words: &[&str], end: Ticks) -> Result<RangeInclusive<Ticks>, String> {
    let mut from = Ticks(0);
    let mut to = end;
    while let [bound @ ("after" | "within"), number, rest @ ..] = words {
        let (time, rest) = match rest {
            [unit @ ("s" | "ms"), rest @ ..] => (format!("{number}{unit}"), rest),
            _ => (number.to_string(), rest),
        };
        let time = parse_time(&time).ok_or(format!("`{time}` is not a time: write it as 1.5s or 200ms"))?;
        if *bound == "after" {
            from = time;
        } else {
            to = time;
        }
        words = rest;
    }
    match words {
        [] if to > end => Err(format!("the scenario lasts only {} s: raise its `seconds`", end.seconds())),
        [] if from.max(Ticks(1)) > to => Err("these times leave no tick on which it could happen".into()),
        [] => Ok(from..=to),
        _ => Err(GRAMMAR.into()),
    }
}
