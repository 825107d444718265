//! A Rust type as a mind that the tools can use.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hivestate_brain::Explanation;

use super::DeclaredStates;
use crate::{AgentId, Game, Mind, MindInfo, MindKind, Orders, Percept, Turn};

/// Makes a mind that has not thought yet.
type MakeMind<G> = &'static (dyn Fn() -> Box<dyn Mind<G>> + Send + Sync);

/// A named way to make a mind, with the game's type erased.
#[derive(Clone, Copy)]
pub(crate) struct RustMind {
    pub info: MindInfo,
    /// It holds the [`MakeMind`] of the mind's game. Nothing that it refers to is changed by this crate, so a
    /// `GameEntry` may still cross a `catch_unwind`.
    make: &'static AssertUnwindSafe<Box<dyn Any + Send + Sync>>,
}

impl RustMind {
    /// Its memory is never freed, which lets a `GameEntry` that refers to it be `Copy`.
    pub fn new<G: Game, M: Mind<G> + 'static>(
        name: &str,
        about: &str,
        make: impl Fn() -> M + Send + Sync + 'static,
    ) -> Self {
        let make_boxed = move || -> Box<dyn Mind<G>> { Box::new(make()) };
        let make: MakeMind<G> = Box::leak(Box::new(make_boxed));
        let erased: Box<dyn Any + Send + Sync> = Box::new(make);
        Self {
            info: MindInfo {
                name: name.to_owned().leak(),
                about: about.to_owned().leak(),
                kind: MindKind::Rust,
            },
            make: Box::leak(Box::new(AssertUnwindSafe(erased))),
        }
    }

    /// The mind for one side of one match. There is none if it is a mind for another game.
    pub fn start<G: Game>(&self) -> Option<Box<dyn Mind<G>>> {
        let make = *self.make.downcast_ref::<MakeMind<G>>()?;
        Some(Box::new(Supervised { make, mind: None, states: DeclaredStates::default(), budget: None }))
    }
}

impl fmt::Debug for RustMind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.info.fmt(out)
    }
}

/// Gives a user's mind what the tools expect of every mind. It reports each change of state, it can be copied at the
/// start of its match, and a panic is its own forfeit and not the end of the program.
struct Supervised<G: Game> {
    make: MakeMind<G>,
    /// It is made for its first turn. Until then, even a mind that cannot be copied has a snapshot to rewind to.
    mind: Option<Box<dyn Mind<G>>>,
    states: DeclaredStates,
    /// For a mind that has a brain do some of its thinking.
    budget: Option<u64>,
}

impl<G: Game> Supervised<G> {
    fn think(&mut self, turn: Turn<G>, orders: &mut Orders<G>) {
        let mind = self.mind.get_or_insert_with(self.make);
        mind.limit_work(self.budget);
        mind.collect(Turn { ..turn }, orders);
        for percept in turn.percepts() {
            let state = mind.state(percept.agent);
            if percept.is_first {
                self.states.forget(percept.agent);
            }
            // As with a bot, an agent that names no state stays in the one that it last named.
            if !state.is_empty() {
                self.states.declare(percept.agent, &state, &mut orders.of(percept));
            }
        }
    }
}

impl<G: Game> Mind<G> for Supervised<G> {
    fn collect(&mut self, turn: Turn<G>, orders: &mut Orders<G>) {
        // A panic ends the match, so a mind that it left half changed never thinks again.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.think(turn, orders))) {
            orders.fault = Some(describe_panic(&*panic));
            self.mind = None;
        }
    }

    fn snapshot(&self) -> Option<Box<dyn Mind<G>>> {
        let mind = match &self.mind {
            Some(mind) => Some(mind.snapshot()?),
            None => None,
        };
        Some(Box::new(Self { mind, states: self.states.clone(), ..*self }))
    }

    fn state(&self, agent: AgentId) -> String {
        self.states.of(agent)
    }

    fn explain(&self, percept: &Percept<G>) -> Option<Explanation> {
        let explain = || match &self.mind {
            Some(mind) => mind.explain(percept),
            None => (self.make)().explain(percept),
        };
        // Watching must not change a match, so a panic here is no forfeit. The panic hook has reported it.
        catch_unwind(AssertUnwindSafe(explain)).ok().flatten()
    }

    fn limit_work(&mut self, budget: Option<u64>) {
        self.budget = budget;
    }
}

fn describe_panic(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    match formatted.or_else(|| panic.downcast_ref::<&str>().copied()) {
        Some(message) => format!("it panicked: {message}"),
        None => "it panicked".into(),
    }
}
