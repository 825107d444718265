use serde_json::json;

use super::{CHOOSER, RAIDER};
use crate::program::Folder;

const SMALL: &[u8] = b"brain b for ctf
state hunt {
  best {
    score 0.6 if hp < 50 -> rest
    score 0.3 do stop
  }
  selector {
    check named(\"red 1\").hp < 5
    keep wander
  }
}
state rest {}";

#[test]
fn mermaid_has_a_tree_inside_its_state_and_a_best_beside_it() {
    assert_eq!(
        Folder::with(&[("b.brain", SMALL)]).output("diagram b.brain", 0),
        r#"stateDiagram-v2
  direction LR
  state "hunt" as s1 {
    state "(tree)" as tree0 {
      direction TB
      state "7#58; selector" as n0
      state "8#58; check named(#34;red 1#34;).hp #60; 5" as n1
      state "9#58; keep wander" as n2
      n0 --> n1: 1
      n0 --> n2: 2
    }
  }
  [*] --> s1
  state "3#58; best" as best1_3
  state "do stop" as option1
  state "rest" as s2
  s1 --> best1_3
  best1_3 --> option1: 5#58; score 0.3
  best1_3 --> s2: 4#58; score 0.6 if hp #60; 50
"#
    );
}

#[test]
fn graphviz_has_the_same() {
    let dot = Folder::with(&[("b.brain", SMALL)]).output("diagram b.brain --format dot", 0);
    for part in [
        "subgraph cluster1 {",
        r#"n1 [label="8: check named(\"red 1\").hp < 5", shape=ellipse"#,
        r#"n0 -> n2 [arrowhead=none, label="2"]"#,
        "s1 -> best1_3 [ltail=cluster1]",
        r#"best1_3 -> s2 [label="4: score 0.6 if hp < 50"]"#,
        r#"best1_3 -> option1 [label="5: score 0.3"]"#,
    ] {
        assert!(dot.contains(part), "{part}: {dot}");
    }
}

#[test]
fn its_json_has_the_nodes_and_says_which_arrows_are_options() {
    let folder = Folder::with(&[("raider.brain", RAIDER), ("chooser.brain", CHOOSER)]);
    let raider = folder.json("diagram raider.brain --json", "").remove(0);
    assert_eq!(raider["states"][0]["trees"], json!([0]));
    assert_eq!(
        raider["nodes"][11],
        json!({ "line": 19, "keyword": "run", "name": "grab", "text": "run grab(enemy_flag)", "children": [12, 13] })
    );
    assert_eq!(folder.json("diagram chooser.brain --json", "")[0]["arrows"][0]["best"], 2);
}

#[test]
fn the_text_of_a_log_stays_text() {
    let brain = "brain b\nsequence { do log(\"[[fork]] _a_b `c` $$ &lt; direction LR\") }";
    let folder = Folder::with(&[("b.brain", brain.as_bytes())]);
    let mermaid = folder.output("diagram b.brain", 0);
    let escaped = "#91;#91;fork#93;#93; #95;a_b #96;c#96; #36;#36; #38;lt#59; direction#32;LR";
    assert!(mermaid.contains(escaped), "{mermaid}");
    assert!(folder.output("diagram b.brain --format dot", 0).contains("$$ &amp;lt; direction"));
}
