use hivestate_level::Level;
use hivestate_sim::{Dice, Game, Setup, Source};

use super::drill::{Drill, STILL, YARD};
use crate::distance;
use crate::professor::campus::Campus;
use crate::professor::mover::Mover;
use crate::professor::{Chase, ChaseSettings};

fn running_at_the_gap() -> Drill {
    let mut drill = Drill::new("group_size=0", Some(STILL));
    drill.professor(0, [32.0, 3.0]).press([1.0, 0.0], false).play(20);
    drill
}

/// Random running and jumping: the heading, whether to jump, and the mover afterwards.
/// They are tuples because the page's test reads them as lists.
fn romp(campus: &Campus, start: [f32; 2], seed: u64, ticks: u32) -> Vec<([f32; 2], bool, Mover)> {
    let mut mover = Mover::standing(start);
    let mut dice = Dice::new(seed, "test", 0);
    let mut heading = [0.0; 2];
    let mut steps = Vec::new();
    for _ in 0..ticks {
        if dice.chance(0.05) {
            heading = [dice.between(-1.5, 1.5), dice.between(-1.5, 1.5)];
        }
        let jump = dice.chance(0.03);
        mover.step(&campus.physics, heading, jump);
        steps.push((heading, jump, mover));
    }
    steps
}

#[test]
fn a_jump_clears_a_gap() {
    let mut drill = running_at_the_gap();
    drill.press([1.0, 0.0], true).play(30);
    assert_eq!(drill.read("jumped", "tick"), [21]);
    assert!(drill.read("fell", "tick").is_empty());
    assert!(drill.game().professors[0].mover.at[0] > 40.0);
}

#[test]
fn a_fall_costs_a_second_and_ends_on_safe_ground() {
    let mut drill = running_at_the_gap();
    let fell = drill.play(10).read("fell", "tick");
    drill.press([0.0; 2], true).play(fell[0] as u32 - 1);
    assert!(drill.game().professors[0].mover.at[0] > 36.0 && drill.read("jumped", "tick").is_empty());
    assert!((34.8..35.2).contains(&drill.play(1).game().professors[0].mover.at[0]));
}

#[test]
fn on_every_level_students_can_walk_to_wherever_a_professor_can_stand() {
    for file in Chase::INFO.levels {
        let campus = Campus::new(&Level::parse(file.text).unwrap(), &ChaseSettings::default()).unwrap();
        for (_, _, mover) in (0..6).flat_map(|seed| romp(&campus, campus.professor_starts[0], seed, 5000)) {
            let nearest = campus.ways.floor.nearest_reachable(campus.student_starts[0], mover.at).unwrap();
            assert!(campus.transparent.contains(mover.at), "{} in a wall at {:?}", file.name, mover.at);
            assert!(
                mover.airborne + mover.fallen > 0 || distance(nearest, mover.at) < 0.6,
                "{} at {:?}",
                file.name,
                mover.at
            );
        }
        assert!(campus.jumps().count() > 10);
    }
}

#[test]
fn a_level_with_an_island_is_refused() {
    let mut setup = Setup::default();
    setup.level =
        Some(Source::new("isle", &YARD.replace("........................", "..................~~~~~~")));
    assert!(
        setup.start::<Chase>().err().unwrap().to_string().contains("students cannot walk to the ground at")
    );
}

/// Writes the vectors that the page's predictor is tested against, beside the page's types.
#[test]
fn export_bindings_mover_vectors() {
    let campus = Campus::new(&Level::parse(YARD).unwrap(), &ChaseSettings::default()).unwrap();
    let runs = [[35.0, 3.0], [19.0, 1.0]].map(|start| (Mover::standing(start), romp(&campus, start, 2, 200)));
    let movers = || runs.iter().flat_map(|(_, steps)| steps).map(|(_, _, mover)| mover);
    assert!(movers().any(|mover| mover.fallen > 0));
    assert!(movers().any(|mover| mover.airborne > 0));
    assert!(movers().any(|mover| mover.at[1] < 0.401 || mover.at[0] < 18.401));
    let folder = std::path::PathBuf::from(std::env::var_os("TS_RS_EXPORT_DIR").unwrap());
    std::fs::create_dir_all(&folder).unwrap();
    let text = serde_json::to_string(&(&campus.physics, &runs)).unwrap();
    std::fs::write(folder.join("mover-vectors.json"), text + "\n").unwrap();
}
