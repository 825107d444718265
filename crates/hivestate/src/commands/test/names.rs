//! Reports know a scenario by its name and its mind, so no two may have both in common.

use std::collections::BTreeMap;

use hivestate_arena::Scenario;

/// Adds its file and line to the name of each scenario that needs it.
pub(super) fn tell_apart(scenarios: &mut [Scenario]) {
    for group in namesakes(scenarios) {
        for index in group {
            let scenario = &mut scenarios[index];
            scenario.name = format!("{} ({})", scenario.name, scenario.place);
        }
    }
    // A file can be given twice, and a line can hold several scenarios.
    for group in namesakes(scenarios) {
        for (number, index) in (1..).zip(group) {
            scenarios[index].name += &format!(" #{number}");
        }
    }
}

/// The indices of each group of two or more that cannot be told apart.
fn namesakes(scenarios: &[Scenario]) -> Vec<Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (index, scenario) in scenarios.iter().enumerate() {
        let mind = scenario.mind.as_ref().map(|mind| mind.name());
        groups.entry((mind, &scenario.name)).or_default().push(index);
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}
