//! Marks a mind on a scenario.

use hivestate_arena::{Scenario, Trial, Trying};
use hivestate_sim::{InputError, ShouldStop, Source, Ticks};

use super::recording::record;
use super::trails::Trails;
use super::verdict::{Evidence, Outcome, Verdict, fault_of};

pub(super) fn mark(
    scenario: &Scenario,
    mind: &Source,
    is_hidden: bool,
    should_stop: ShouldStop,
) -> Result<Outcome, InputError> {
    let mut trying = Trying::new(scenario, mind)?;
    while !trying.is_done() && !should_stop() {
        trying.advance(Ticks::SECOND.0)?;
    }
    let trial = trying.result();
    let own_side = scenario.game.info.sides[scenario.side()].name;
    let (own, others): (Vec<_>, Vec<_>) = trial.forfeits.iter().partition(|forfeit| forfeit.side == own_side);
    let verdict = Verdict {
        passed: trial.failures.is_empty(),
        reasons: trial.failures.clone(),
        fault: own.first().copied().map(fault_of),
        opponents_fault: others.first().copied().map(fault_of),
    };
    let evidence = match own.first() {
        _ if verdict.passed || is_hidden => None,
        // A bot that hangs would do so again for the recording, and what it printed says more.
        Some(forfeit) if mind.is_bot() => {
            Some(Evidence { printed: forfeit.output.clone(), ..Evidence::default() })
        }
        _ => Some(evidence(scenario, mind, &trial, should_stop)?),
    };
    Ok(Outcome { verdict, evidence })
}

/// Plays the seed that failed again, to draw it and to record it.
fn evidence(
    scenario: &Scenario,
    mind: &Source,
    trial: &Trial,
    should_stop: ShouldStop,
) -> Result<Evidence, InputError> {
    let mut take = scenario.start(mind, trial.seed)?;
    let mut trails = Trails::new(scenario.side(), trial.tick);
    trails.follow(take.playing());
    while !take.is_finished() && !should_stop() {
        take.tick();
        trails.follow(take.playing());
    }
    let mut evidence = Evidence {
        moment: trial.agent.map(|agent| (trial.tick, take.playing().agent_name(agent))),
        trails: Some(trails.draw(&take)?),
        ..Evidence::default()
    };
    if !should_stop() {
        match record(&scenario.game, take.setup(), &take.inputs_so_far(), scenario.side()) {
            Ok(recording) => evidence.recording = Some(recording),
            Err(excuse) => evidence.caption = excuse,
        }
    }
    Ok(evidence)
}
