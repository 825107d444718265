//! The rules in words, for the page's help.

use super::BeesSettings;

pub(super) fn describe_rules(settings: &BeesSettings) -> String {
    let mut sentences =
        vec!["Bees explore until they come near a flower, gather its pollen, and carry it home.".to_string()];
    if settings.steer_by_force {
        sentences.push("A mind flies each bee by a force, and has to slow it down in time.".into());
    }
    if settings.capacity > 0 {
        sentences.push(format!("A bee carries at most {} pollen.", settings.capacity));
    }
    if settings.starting_bees < settings.max_bees {
        sentences.push(format!(
            "The hive spends {} pollen on each new bee, until it has {}.",
            settings.bee_cost, settings.max_bees
        ));
    } else {
        sentences.push("The hive is full, so it makes no more bees.".into());
    }
    if settings.flowers == 0 {
        sentences.push("No flowers grow by themselves.".into());
    }
    sentences.join(" ")
}
