//! Takes one idea away from a brain. It is done by machine, so that nobody can tune what is left.

use hivestate_games::ctf::Ctf;
use hivestate_sim::{InputError, Mind, Orders, Percept, Source, Ticks, Turn, brain_mind};

use crate::Outcome;
use crate::contest::Contest;

const ROLE_LINE: &str = "let role = ";
const ROLES: &str = "choice job";

/// What a brain has to do without.
#[derive(Clone, Copy, Debug)]
pub enum Handicap {
    /// Nothing that it tells arrives, and so no team variable does.
    NoMessages,
    /// Once a second, all its agents start afresh, and the messages on their way are lost. So it can talk, but it
    /// cannot keep anything by passing it round.
    NoMemory,
}

impl Handicap {
    /// Enters a handicapped copy of a capture-the-flag brain in a contest, and gives the mind to play it by.
    pub fn apply(self, brain: &Source, contest: &mut Contest) -> Outcome<Source> {
        let lack = match self {
            Self::NoMessages => "messages",
            Self::NoMemory => "memory",
        };
        let name = format!("{} without {lack}", brain.name());
        let brain = contest.game.compile(brain)?;
        let make = move || Handicapped { mind: brain_mind(&brain), handicap: self, copies: Vec::new() };
        contest.game = contest.game.with_mind(&name, "", make);
        Ok(Source::rust(&name))
    }

    fn changes(self, percept: &Percept<Ctf>) -> bool {
        match self {
            Self::NoMessages => !percept.messages.is_empty(),
            Self::NoMemory => percept.now.0.is_multiple_of(Ticks::SECOND.0),
        }
    }

    fn change(self, percept: &mut Percept<Ctf>) {
        percept.messages.clear();
        if let Self::NoMemory = self {
            percept.is_first = true;
            percept.elapsed = Ticks(0);
        }
    }
}

struct Handicapped {
    mind: Box<dyn Mind<Ctf>>,
    handicap: Handicap,
    copies: Vec<Percept<Ctf>>,
}

impl Mind<Ctf> for Handicapped {
    fn collect(&mut self, turn: Turn<Ctf>, orders: &mut Orders<Ctf>) {
        let handicap = self.handicap;
        if turn.percepts().any(|percept| handicap.changes(percept)) {
            self.mind.collect(turn.edited(&mut self.copies, |percept| handicap.change(percept)), orders);
        } else {
            self.mind.collect(turn, orders);
        }
    }

    fn limit_work(&mut self, budget: Option<u64>) {
        self.mind.limit_work(budget);
    }
}

/// A copy of a brain for each option of its `choice job`, in which every agent has that role. Each is named by it.
pub fn with_one_role(brain: &Source) -> Outcome<Vec<Source>> {
    let lacks = |what: &str| InputError::new(format!("`{}` needs {what}", brain.name()));
    let roles = roles_of(brain.text()).ok_or_else(|| lacks("a `choice job { … }`"))?;
    let (before, after) = around_role_statement(brain.text())
        .ok_or_else(|| lacks("exactly one line that starts with `let role = `"))?;
    Ok(roles.iter().map(|role| Source::new(role, &format!("{before}\n{ROLE_LINE}{role}\n{after}"))).collect())
}

fn roles_of(text: &str) -> Option<Vec<String>> {
    let code = text.lines().map(without_comment).collect::<Vec<_>>().join("\n");
    let (_, rest) = code.split_once(ROLES)?;
    let (options, _) = rest.trim_start().strip_prefix('{')?.split_once('}')?;
    Some(options.replace(',', " ").split_whitespace().map(String::from).collect())
}

/// The text before the statement that picks the role, and the text after it.
fn around_role_statement(text: &str) -> Option<(String, String)> {
    let lines: Vec<&str> = text.lines().collect();
    let starts: Vec<usize> = (0..lines.len()).filter(|&line| lines[line].starts_with(ROLE_LINE)).collect();
    let [start] = starts[..] else { return None };
    // A statement goes on to the next line while a bracket is open.
    let mut opened = 0;
    let mut closed = 0;
    for (end, line) in lines.iter().enumerate().skip(start) {
        opened += without_comment(line).matches(['(', '[']).count();
        closed += without_comment(line).matches([')', ']']).count();
        if closed >= opened {
            return Some((lines[..start].join("\n"), lines[end + 1..].join("\n")));
        }
    }
    None
}

fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code)
}
