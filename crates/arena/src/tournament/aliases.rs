//! Aliases, such as `Amber Otter`, in place of the students' names.
//!
//! Each is drawn at random and kept in the database, so a name tells nothing of its alias.

use std::io::{self, Write};

use hivestate_sim::{InputError, Source};

use super::disguise::Disguise;
use super::store::Store;
use super::submitted::Submitted;
use crate::Authorship;
use crate::class::TakenNames;
use crate::files::Sheet;

const ADJECTIVES: &str = "Amber Azure Bold Brave Bright Brisk Bronze Calm Cobalt Copper Coral Cosmic Crimson Dapper \
    Daring Dusky Eager Emerald Fleet Frosty Gallant Gentle Golden Hardy Indigo Jolly Keen Lively Lucky Lunar Mellow \
    Merry Mighty Misty Nimble Noble Plucky Polar Quiet Rapid Scarlet Silver Solar Steady Sunny Swift Teal Vivid";
const ANIMALS: &str = "Alpaca Badger Beaver Bison Condor Cougar Coyote Crane Cricket Dolphin Eagle Egret Falcon Ferret \
    Gazelle Gecko Heron Ibex Ibis Jaguar Kestrel Koala Lemur Leopard Llama Lynx Magpie Marmot Meerkat Narwhal Ocelot \
    Orca Osprey Otter Owl Panda Panther Pelican Penguin Puffin Quail Raven Salmon Sparrow Stork Tiger Toucan Wombat";
/// After so many draws that are taken, an alias gets a number.
const MOST_DRAWS: usize = 20;

/// Gives each entry its alias, and puts them in the order of those, since the order of the names would tell.
pub(super) fn disguise(
    entries: &mut [Submitted],
    others: &[Source],
    store: &Store,
) -> Result<(), InputError> {
    let mut stored = store.aliases()?;
    let mut taken = TakenNames::default();
    for name in stored.values().map(String::as_str).chain(others.iter().map(Source::name)) {
        taken.take(name);
    }
    let mut owners = TakenNames::default();
    for entry in entries.iter_mut() {
        // An id stays the same whether the export is a zip or a folder, and when a namesake turns up.
        let owner = entry
            .student
            .as_ref()
            .map_or(&entry.name, |student| student.id.as_ref().unwrap_or(&student.name));
        let owner = owners.take(owner);
        let alias = match stored.remove(&owner) {
            Some(alias) => alias,
            None => {
                let alias = draw(store, &mut taken)?;
                store.add_alias(&owner, &alias)?;
                alias
            }
        };
        entry.disguise = Some(Disguise::of(entry, alias));
    }
    entries.sort_by(|one, other| one.shown_name().cmp(other.shown_name()));
    Ok(())
}

fn draw(store: &Store, taken: &mut TakenNames) -> Result<String, InputError> {
    let word_from = |words: &'static str| -> Result<&str, InputError> {
        let words: Vec<_> = words.split_whitespace().collect();
        Ok(words[(store.random_number()? % words.len() as u64) as usize])
    };
    let mut alias = String::new();
    for _ in 0..MOST_DRAWS {
        alias = format!("{} {}", word_from(ADJECTIVES)?, word_from(ANIMALS)?);
        if !taken.has(&alias) {
            break;
        }
    }
    Ok(taken.take(&alias))
}

/// The teacher's key. The remarks on the class have names in them too, so they follow in its last column.
pub(super) fn write_key(entries: &[Submitted], remarks: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(out)?;
    sheet.add_row(("alias", "name", Authorship::HEADINGS, "problem"))?;
    for entry in entries {
        let authorship = entry.student.as_ref().map(Authorship::from).unwrap_or_default();
        let problem = Sheet::text(authorship.problem.as_deref().unwrap_or_default());
        sheet.add_row((entry.shown_name(), Sheet::text(&entry.name), authorship.cells(), problem))?;
    }
    for remark in remarks {
        sheet.add_row(([""; 2 + Authorship::HEADINGS.len()], Sheet::text(remark)))?;
    }
    sheet.finish()
}
