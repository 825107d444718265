//! A brain as boxes and arrows, for the page and for `hivestate diagram`.

use hivestate_brain::Brain;
use serde::Serialize;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Chart {
    /// In file order. The first is the file itself, and the others are known by their places here.
    pub states: Vec<StateBox>,
    pub arrows: Vec<Arrow>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct StateBox {
    pub name: String,
    pub children: Vec<usize>,
    pub is_parallel: bool,
    pub is_initial: bool,
    /// Whether some arrow starts anywhere within it.
    pub has_inner_arrows: bool,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "workshop.ts"))]
pub struct Arrow {
    pub rule: usize,
    pub from: usize,
    /// For a rule whose target is inside its own state: it starts from whichever state is active there.
    pub is_inner: bool,
    pub to: usize,
    /// The line, which is also the priority, and the trigger.
    pub label: String,
}

impl Chart {
    /// Whether one state is another, or lies inside it.
    pub fn is_within(&self, inner: usize, outer: usize) -> bool {
        let last_descendant =
            std::iter::successors(Some(outer), |&state| self.states[state].children.last().copied()).last();
        outer <= inner && Some(inner) <= last_descendant
    }

    pub fn of(brain: &Brain) -> Self {
        let boxed = |name: &str, is_parallel, is_initial| StateBox {
            name: name.into(),
            children: Vec::new(),
            is_parallel,
            is_initial,
            has_inner_arrows: false,
        };
        let (mut states, mut arrows) = (vec![boxed(brain.name(), false, false)], Vec::new());
        for state in brain.states() {
            states[brain.parent(state).index()].children.push(state.index());
            states.push(boxed(brain.state_name(state), brain.is_parallel(state), brain.is_initial(state)));
        }
        for rule in brain.rules() {
            let Some(target) = rule.target else { continue };
            let outwards = std::iter::successors(Some(target), |&inner| {
                (inner.index() > 0).then(|| brain.parent(inner))
            });
            let (from, is_inner) = (rule.state.index(), outwards.skip(1).any(|outer| outer == rule.state));
            states[from].has_inner_arrows |= is_inner;
            let words: Vec<_> =
                rule.text[rule.trigger.len()..].trim().trim_start_matches("->").split_whitespace().collect();
            let entry = match words[..] {
                [entry @ ("resume" | "restart"), name, ..] if name == brain.state_name(target) => {
                    format!(" ({entry})")
                }
                _ => String::new(),
            };
            let label = format!(
                "{}{entry}: {}",
                rule.line,
                rule.trigger.strip_prefix("when ").unwrap_or(&rule.trigger)
            );
            arrows.push(Arrow { rule: rule.id.index(), from, is_inner, to: target.index(), label });
        }
        Self { states, arrows }
    }
}
