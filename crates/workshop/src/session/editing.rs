//! The brains of a match as they are edited: in the page, or in their files.

use hivestate_sim::{Input, InputError, Source};

use super::debugger::Debugger;
use super::person::Person;
use crate::live::OWNER_ONLY;
use crate::protocol::ToolNotice;
use crate::{Effect, Save, SavedAs};

const NO_SUCH_SIDE: &str = "There is no such side.";

/// Plays on with a text from the page's editor.
pub(super) fn apply(debugger: &mut Debugger, side: usize, text: &str, person: &mut Person) {
    let Some(mind) = debugger.live.minds.get(side) else {
        return person.remark(NO_SUCH_SIDE);
    };
    if mind.saved.is_bot() {
        return person.remark("A bot cannot be edited here.");
    }
    if !mind.saved.is_brain() {
        return person.remark("A mind that is written in Rust cannot be edited here.");
    }
    if debugger.live.take.is_film() {
        return person.remark("This recording cannot be simulated again, so it cannot be edited.");
    }
    let edit = Source::new(mind.saved.name(), text);
    if switch_brain(debugger, side, &edit, person).is_err() {
        person.remark("That brain has a mistake, so the last good one plays on.");
    }
}

/// Asks the host to write a text from the page's editor to a side's file.
pub(super) fn save(debugger: &Debugger, side: usize, text: &str, person: &mut Person) {
    let Some(mind) = debugger.live.minds.get(side) else {
        return person.remark(NO_SUCH_SIDE);
    };
    if !mind.is_readable() {
        return person.remark(OWNER_ONLY);
    }
    let Some(file) = mind.brain_file() else {
        return person.remark("This mind has no brain file.");
    };
    person.ask_host(Effect::Save(Save {
        file,
        known: mind.saved.clone(),
        new: Source::new(mind.saved.name(), text),
        brain_id: mind.id(debugger.live.take.game(), side),
    }));
}

/// The match takes the text up on the next beat, as it would a file that any other editor has saved.
pub(super) fn finish_saving(
    debugger: &mut Debugger,
    save: &Save,
    outcome: Result<SavedAs, String>,
    person: &mut Person,
) {
    let news = match save.report(outcome) {
        Ok(news) => news,
        Err(failure) => return person.remark(failure),
    };
    person.notify(ToolNotice::Saved { id: save.brain_id.clone(), text: save.new.text().into() });
    let live = &mut debugger.live;
    // Two sides may play one file, even under two names.
    for (side, mind) in live.minds.iter_mut().enumerate() {
        if mind.id(live.take.game(), side) == save.brain_id {
            mind.saved = Source::new(mind.saved.name(), save.new.text());
            mind.news = Some(news.clone());
        }
    }
}

/// Has the match play on with what has been saved, unless it is on its way to another tick.
pub(super) fn play_saved_brains(debugger: &mut Debugger, person: &mut Person) {
    if debugger.is_travelling() {
        return;
    }
    while let Some(saved) = debugger.live.next_saved_brain() {
        debugger.inspector.forget_minds();
        person.has_news = true;
        if switch_brain(debugger, saved.side, &saved.brain, person).is_err() {
            person.remark(saved.refusal());
            continue;
        }
        if let Some(comparison) = &mut debugger.comparison {
            comparison.note_saved(saved.side);
        }
        person.remark(saved.news);
    }
}

/// Plays on from the present tick with this brain. The match from before the first of a run of edits is kept.
fn switch_brain(
    debugger: &mut Debugger,
    side: usize,
    brain: &Source,
    person: &mut Person,
) -> Result<(), InputError> {
    debugger.live.take.game().compile(brain)?;
    if !debugger.live.is_playing(side, brain) {
        let now = debugger.live.take.shown().now();
        if debugger.comparison.is_none() && !debugger.live.take.shown().is_over() {
            debugger.begin_comparing(person);
        }
        debugger.apply(Input::Brain(side, brain.clone()), person);
        // After the end, the hash on show is no longer that of these brains.
        debugger.announce_end(person);
        if let Some(comparison) = &mut debugger.comparison {
            comparison.note_fork(now);
        }
    }
    debugger.live.minds[side].note_playing(brain);
    Ok(())
}
