//! Finding submissions that are alike.

use super::{Graded, classroom, text_of};
use crate::program::Folder;

const GUARD: &str = "brain guard for ctf
const brave = 45
var post: point
let foe = lowest(enemies, it.hp)

when has_flag and distance(own_base) > 2 -> carry
when hp < brave and kits == 0 and exists(foe) for 0.5s -> flee
when count(enemies where it.has_flag) > 0 -> hunt
otherwise -> watch

state watch {
  enter set post = around(own_base, 4)
  do move_to(post) if distance(post) > 1
  after 3s -> restart watch
}
state hunt {
  do move_to(toward(foe, enemy_base, min(foe.distance / 2, 3)))
  do attack(foe) if foe.in_range and not powered
}
state flee {
  do flee(foe)
  do use(kit) if kits > 0
}
state carry {
  do move_to(own_base)
}
";

/// The same brain with other names, numbers, comments, layout and order of states.
fn disguised(brain: &str) -> String {
    // The state `flee` is renamed, and the action and the mood are not.
    let mut text =
        brain.replace("flee", "leg_it").replace("leg_it(", "flee(").replace("leg_iting", "fleeing");
    for (old, new) in
        [("brave", "ħp_limit"), ("post", "p"), ("foe", "victim"), ("hunt", "pursue_them"), ("45", "50")]
    {
        text = text.replace(old, new);
    }
    let mut parts: Vec<_> = text.split("\nstate ").collect();
    parts[1..].reverse();
    parts.join("\n\n# All my own work\nstate ").replace("\n  ", "\n\t\t").replace(", ", " ,")
}

fn copy_of(folder: &Folder, mind: &str) -> String {
    folder.output(&format!("new ctf {mind}.brain --from {mind}"), 0);
    text_of(folder, &format!("{mind}.brain"))
}

/// With one short scenario, since the marks do not matter here.
fn pairs(folder: &Folder, more_keys: &str) -> Vec<String> {
    folder.write("work/b.toml", format!("game = 'ctf'\nscenarios = ['b.scenario']\n{more_keys}"));
    folder.write(
        "work/b.scenario",
        "game = 'ctf'\nseconds = 0.1\ngrid = 'R..........B'\nexpect = ['never emits died']",
    );
    let graded = Graded::by(folder, "grade work/b.toml class --out out --no-sandbox");
    assert!(graded.students().iter().all(|student| student["problem"].is_null()), "{}", graded.json);
    let similar = graded.json["similar"].as_array().unwrap().iter();
    let mut pairs: Vec<_> = similar
        .map(|pair| format!("{} {}", pair["a"].as_str().unwrap(), pair["b"].as_str().unwrap()))
        .collect();
    pairs.sort();
    pairs
}

#[test]
fn a_disguised_copy_is_found_and_shown_beside_its_original() {
    let folder =
        classroom(&[("ann.brain", GUARD), ("bo.brain", &disguised(GUARD)), ("cy.brain", super::RAIDER)]);
    assert_eq!(pairs(&folder, ""), ["ann bo"]);
    let page = text_of(&folder, "out/similar/1.html");
    assert!(page.contains("no verdict") && page.contains("<mark>when hp &lt; brave and"), "{page}");
    assert!(
        page.contains("<mark>when hp &lt; ħp_limit and") && page.contains("<span># All my own work"),
        "{page}"
    );
}

#[test]
fn a_copy_of_a_built_in_mind_is_named_unless_that_was_the_starter() {
    let folder = classroom(&[]);
    for (student, mind) in [("ann", "veteran"), ("bo", "champion"), ("cy", "classic")] {
        folder.write(&format!("class/{student}.brain"), disguised(&copy_of(&folder, mind)));
    }
    assert_eq!(pairs(&folder, ""), ["ann veteran", "bo champion", "cy classic"]);
    let report = text_of(&folder, "out/report.html");
    assert!(report.contains("built-in mind</h3><ul><li><bdi>"), "{report}");
    assert_eq!(pairs(&folder, "starter = 'veteran'"), ["bo champion", "cy classic"]);
}

#[test]
fn what_comes_from_a_starter_is_no_likeness() {
    let folder = classroom(&[("empty.brain", super::EMPTY)]);
    folder.write("work/guard.brain", GUARD);
    for name in ["ann.brain", "bo.brain", "cy.py", "di.py"] {
        folder.output(&format!("new ctf class/{name}"), 0);
    }
    folder.write("class/ed.brain", format!("{GUARD}do set_mood(winning) if hp > 90\n"));
    folder.write("class/flo.brain", format!("{GUARD}do set_mood(winning) if hp > 80\n"));
    assert_eq!(pairs(&folder, "starter = 'guard.brain'"), [""; 0]);
    let report = text_of(&folder, "out/report.html");
    let starters = report.split("next to nothing added").nth(1).unwrap().split("</ul>").next().unwrap();
    assert!(
        ["ann", "bo", "cy", "di"].iter().all(|name| starters.contains(&format!(">{name}<"))),
        "{starters}"
    );
    assert!(!starters.contains("empty"), "{starters}");
    assert_eq!(pairs(&folder, ""), ["ed flo"]);
    assert_eq!(pairs(&folder, "starter = ['classic', 'guard.brain']"), [""; 0]);
}

#[test]
fn bots_are_compared_too() {
    let logic = "foes = [it for it in me['things'].values() if it.get('hp', 0) > 0 and not it.get('ours')]
weakest = min(foes, key=lambda foe: foe['hp'] * 2 + foe['distance'], default=None)
while weakest is not None and len(foes) > 3 and weakest['distance'] < 4.5:
    foes = foes[1:] if tick % 2 == 0 else foes[:-1]";
    let renamed = logic.replace("foes", "them").replace("weakest", "w").replace(" > ", ">") + " # mine";
    let folder = classroom(&[("ann.py", &crate::bots::bare(logic)), ("bo.py", &crate::bots::bare(&renamed))]);
    assert_eq!(pairs(&folder, ""), ["ann bo"]);
}

#[test]
fn everybody_in_a_large_ring_is_listed_with_a_few_of_the_others() {
    let folder = classroom(&[]);
    for number in 10..70 {
        folder.write(&format!("class/s{number}.brain"), GUARD.replace("45", &number.to_string()));
    }
    let pairs = pairs(&folder, "");
    assert!(pairs.len() <= 60 * 8, "{}", pairs.len());
    assert!((10..70).all(|number| pairs.iter().any(|pair| pair.contains(&number.to_string()))), "{pairs:?}");
}
