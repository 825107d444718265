//! A sentence such as `red 1 enters flee within 1s`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hivestate_sim::{GameInfo, Ticks};

const GRAMMAR: &str = "write [AGENT] [never] enters STATE, ends in STATE, emits EVENT or reaches PLACE, \
    and then perhaps `after 1s` and `within 2s`; for a tree, write starts, runs, succeeds in, fails in, halts or \
    ends running, and the name of a node or a behaviour";
const VERBS: [&str; 4] = ["enters", "ends", "emits", "reaches"];
/// These are verbs only in a sentence that has none of the others, since an agent may have one in its name.
const VERBS_FOR_TREES: [&str; 5] = ["starts", "runs", "succeeds", "fails", "halts"];

/// The entries of `place`.
pub(super) type Landmarks = BTreeMap<String, [f32; 2]>;

#[derive(Clone, Debug)]
pub(super) struct Expectation {
    pub text: String,
    pub subject: Subject,
    pub is_wanted: bool,
    pub deed: Deed,
    pub window: RangeInclusive<Ticks>,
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
    pub fn parse(
        text: &str,
        game: &GameInfo,
        landmarks: &Landmarks,
        end: Option<Ticks>,
    ) -> Result<Self, String> {
        let words: Vec<_> = text.split_whitespace().map(|word| word.trim_matches('`')).collect();
        let first_of = |verbs: &[&str]| words.iter().position(|word| verbs.contains(word));
        let verb = first_of(&VERBS).or(first_of(&VERBS_FOR_TREES)).ok_or(GRAMMAR)?;
        let (who, is_wanted) = match &words[..verb] {
            [who @ .., "never"] => (who, false),
            who => (who, true),
        };
        let subject = match who {
            [] => Subject::Lead,
            ["anybody"] => Subject::Anybody,
            name => Subject::Named(name.join(" ").to_lowercase()),
        };
        let (deed, times) = match words[verb..] {
            ["enters", state, ref times @ ..] => (Deed::Enters(state.into()), times),
            ["ends", "in", state] => (Deed::EndsIn(state.into()), &[][..]),
            ["emits", kind, ref times @ ..] => {
                let kinds = [game.notable_events, game.routine_events].concat();
                if !kinds.contains(&kind) {
                    return Err(format!("unknown event `{kind}`: choose from {}", kinds.join(", ")));
                }
                (Deed::Emits(kind.into()), times)
            }
            ["reaches", key, ref times @ ..] => {
                let Some(&place) = landmarks.get(key) else {
                    return Err(format!("`place` has no `{key}`: add `place.{key} = {{}}`"));
                };
                (Deed::Reaches(place), times)
            }
            ["starts", name, ref times @ ..] => (Deed::Node(NodeDeed::Starts, name.into()), times),
            ["runs", name, ref times @ ..] => (Deed::Node(NodeDeed::Runs, name.into()), times),
            ["succeeds", "in", name, ref times @ ..] => (Deed::Node(NodeDeed::Succeeds, name.into()), times),
            ["fails", "in", name, ref times @ ..] => (Deed::Node(NodeDeed::Fails, name.into()), times),
            ["halts", name, ref times @ ..] => (Deed::Node(NodeDeed::Halts, name.into()), times),
            ["ends", "running", name] => (Deed::Node(NodeDeed::EndsRunning, name.into()), &[][..]),
            _ => return Err(GRAMMAR.into()),
        };
        let window = window(times, end.unwrap_or_default())?;
        Ok(Self { text: text.into(), subject, is_wanted, deed, window })
    }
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
