//! Plays a match up to a tick, with one agent in the inspector.

use std::ops::Range;
use std::path::Path;

use hivestate_brain::closest;
use hivestate_sim::{AgentId, FilmReason, InputError, Show, Take, Ticks};

use crate::cli::WhyArguments;
use crate::words::forfeit_in_words;

/// How many agents a complaint lists.
const MOST_NAMED: usize = 12;

/// The agent that was asked about.
#[derive(Clone, Copy)]
pub(super) struct Watched {
    pub agent: AgentId,
    /// The latest tick at which the inspector had a think of it to show, going by when it was in play.
    pub last_in_play: Option<Ticks>,
}

/// It takes the same way as the page does, so both know of the same messages and refusals.
pub(super) fn play_to(take: &mut Take, goal: Ticks, arguments: &WhyArguments) -> Result<Watched, InputError> {
    let file = &arguments.game_or_recording;
    refuse_film(take, file)?;
    if take.recording().is_some() && goal > take.end() {
        return Err(past_the_end("the recording ends", take.end(), goal).in_file(&file.to_string_lossy()));
    }
    if let Some(limit) = take.setup().limit.filter(|&limit| goal > limit) {
        return Err(past_the_end("--seconds ends the match", limit, goal));
    }
    let mut watched = None;
    let mut searched = 0;
    loop {
        if watched.is_none() {
            let born = take.shown().agents();
            let agent = find(take.shown(), searched..born, &arguments.watch);
            searched = born;
            take.inspect(agent);
            watched = agent.map(|agent| Watched { agent, last_in_play: None });
        }
        if take.shown().now() >= goal {
            return watched.ok_or_else(|| no_such_agent(take.shown(), &arguments.watch));
        }
        if take.is_finished() {
            return Err(ended_early(take.shown(), goal));
        }
        if let Some(watched) = &mut watched
            && take.shown().agent(watched.agent).is_some_and(|(role, _)| role.life.is_some())
        {
            watched.last_in_play = Some(take.shown().now() + Ticks(1));
        }
        take.tick_towards(goal);
        refuse_film(take, file)?;
    }
}

fn find(shown: &dyn Show, numbers: Range<usize>, name: &str) -> Option<AgentId> {
    let mut agents = numbers.map(|number| AgentId(number as u32));
    agents.find(|&agent| shown.agent_name(agent).eq_ignore_ascii_case(name))
}

fn no_such_agent(shown: &dyn Show, name: &str) -> InputError {
    let names: Vec<_> = (0..shown.agents() as u32).map(|number| shown.agent_name(AgentId(number))).collect();
    let mut message = format!("there is no `{name}` to watch at tick {}", shown.now().0);
    // A name with another number is no slip of the pen: that agent does not exist, or is not born yet.
    let without_number = |name: &str| name.trim_end_matches(char::is_numeric).to_lowercase();
    if let Some(close) = closest(name, names.iter().map(String::as_str))
        && without_number(close) != without_number(name)
    {
        message += &format!(": did you mean `{close}`?");
    }
    let known = match &names[..] {
        [] => "no agent has been born by then".into(),
        [.., last] if names.len() > MOST_NAMED => {
            format!("the agents are {}, and so on up to {last}", names[..MOST_NAMED - 1].join(", "))
        }
        _ => format!("the agents are {}", names.join(", ")),
    };
    InputError::new(message).note(known)
}

fn past_the_end(what_ends: &str, end: Ticks, goal: Ticks) -> InputError {
    let clock = end.clock();
    InputError::new(format!("{what_ends} at {clock}, before tick {}: give --at {} or less", goal.0, end.0))
}

fn ended_early(shown: &dyn Show, goal: Ticks) -> InputError {
    let mut error = past_the_end("the match ends", shown.now(), goal);
    for forfeit in shown.summary().forfeits {
        error = error.note(format!("{} forfeits: {}", forfeit.side, forfeit_in_words(&forfeit)));
    }
    error
}

/// A recording's frames have no reasons in them. Those come from simulating it.
fn refuse_film(take: &Take, file: &Path) -> Result<(), InputError> {
    let cause = match take.film_reason() {
        None => return Ok(()),
        Some(FilmReason::Diverged(tick)) if tick.0 > 1 => {
            format!("it goes another way from tick {} on, so give --at {} or less", tick.0, tick.0 - 1)
        }
        Some(FilmReason::Diverged(_)) => "it goes another way from the start".into(),
        Some(FilmReason::CannotStart(error)) => error.headline().into(),
        Some(_) => "it was made under other rules".into(),
    };
    let name = file.to_string_lossy();
    let error =
        InputError::new(format!("{name} cannot be simulated again, which finding reasons needs: {cause}"));
    Err(error.note("the command `replay` still plays it, with the state of each agent").in_file(&name))
}
