//! A slip gets one error, and following its hint gives a brain that compiles.

use hivestate_brain::{Brain, Problems, ThingId, Type, Vocabulary};

fn compile(body: &str) -> Result<Brain, Problems> {
    let mut game = Vocabulary::new("game");
    let kind = game.add_choice("kind", &["kit", "power_up"]);
    game.add_sense("hp", Type::Number, "");
    game.add_sense("armed", Type::Bool, "");
    game.add_sense("enemies", Type::Things, "");
    game.add_field("kind", kind, "");
    game.add_action("use", &[("item", kind)], "");
    game.add_action("attack", &[("foe", Type::Thing)], "");
    game.add_action("stop", &[], "");
    game.add_event("hit", &[("by", Type::Thing)], "");
    game.add_setting("range", Type::Number, "");
    game.name_things(|name| (name == "blue 1").then_some(ThingId(1)));
    Brain::compile_for(
        &format!(
            "brain b for game\nvar n = 0\nlet foe = nearest(enemies)\n{body}\nstate flee {{}}\nstate fight {{}}"
        ),
        &[&game],
    )
}

/// The help of the one mistake in this text.
fn hint(body: &str) -> String {
    let problems = compile(body).expect_err(body);
    assert_eq!(problems.len(), 1, "{body}\n{problems}");
    problems[0].help.clone().unwrap_or_else(|| panic!("{body}\n{problems}"))
}

/// What stands between backquotes.
fn code_in(hint: &str) -> Vec<&str> {
    hint.split('`').skip(1).step_by(2).collect()
}

fn assert_compiles(body: &str) {
    if let Err(problems) = compile(body) {
        panic!("{body}\n{problems}");
    }
}

/// Each slip stands between `«` and `»`. The hint's code must be as given, and must work in the slip's place.
fn follow(cases: &[(&str, &str)]) {
    for &(text, wanted) in cases {
        let (before, rest) = text.split_once('«').unwrap();
        let (slip, after) = rest.split_once('»').unwrap();
        let hint = hint(&format!("{before}{slip}{after}"));
        let code = code_in(&hint)[..wanted.lines().count()].join("\n");
        assert_eq!(code, wanted, "{hint}");
        assert_compiles(&format!("{before}{code}{after}"));
    }
}

#[test]
fn a_quoted_word_that_was_meant_as_a_choice() {
    follow(&[
        ("do use(«\"kit\"»)", "kit"),
        ("do use(«'kit'»)", "kit"),
        ("do use(«“Kit”»)", "kit"),
        ("do use(«\"power up\"»)", "power_up"),
        ("do use(«\"health kit\"»)", "kit"),
        ("when foe.kind == «\"kits\"» -> flee", "kit"),
        ("when «\"kit\"» == foe.kind -> flee", "kit"),
        ("do attack(«\"blue 1\"»)", "named(\"blue 1\")"),
        ("when hp < «\"50\"» -> flee", "50"),
        ("when time_in(«\"flee\"») > 1 -> fight", "flee"),
        ("do log(«'hello'»)", "\"hello\""),
    ]);
    assert_eq!(hint("do use(\"sword\")"), "write one of these, without quotes: kit, power_up");
}

#[test]
fn quoted_words_of_ones_own_get_one_choice_for_them_all() {
    let body = "var job = \"raider\"\ndo set job = \"keeper\", log(\"done\") if hp < 50\nwhen job == \"scout\" -> flee";
    let problems = compile(body).unwrap_err();
    for problem in problems.iter() {
        assert_eq!(code_in(problem.help.as_ref().unwrap())[0], "choice label { raider, keeper, scout }");
    }
    assert_compiles(&format!(
        "choice label {{ raider, keeper, scout }}\n{}",
        body.replace('"', "").replace("done", "1")
    ));
}

#[test]
fn a_message_that_nobody_sends() {
    let died = hint("on died -> flee");
    assert_eq!(code_in(&died), ["enter ACTIONS", "hit(by: thing)"]);
    assert_compiles("enter stop\non hit(by) do attack(by)");
    assert_eq!(code_in(&hint("on alarm -> flee"))[..2], ["message alarm", "do tell alarm"]);
    assert!(
        compile("message alarm\non alarm -> flee\ndo tell alarm")
            .unwrap()
            .check()
            .list
            .iter()
            .all(|found| found.code != "dead-rule")
    );
    follow(&[("on «hitt»(by) -> flee", "hit")]);
    assert!(hint("do tell hit(foe)").contains("a `message` of your own"));
}

#[test]
fn if_and_else_among_a_states_lines() {
    let two_lines = "do stop if hp < 50\ndo attack(foe) if not (hp < 50)";
    follow(&[
        ("state s {\n«if hp < 50 {\n  do stop\n} else {\n  do attack(foe)\n}»\n}", two_lines),
        ("state s {\n«if hp < 50 {\n  stop\n}\nelse {\n  attack(foe)\n}»\n}", two_lines),
        ("state s {\n  «if hp < 50:\n    do stop\n  else:\n    do attack(foe)»\n  do stop\n}", two_lines),
        ("state s {\n  «if hp < 50\n    do stop\n  else\n    do attack(foe)»\n}", two_lines),
        ("state s { «if hp < 50 then stop else attack(foe)» }", two_lines),
        ("«if hp < 50 do stop\nelse do attack(foe)»", two_lines),
        ("«do stop if hp < 50 else attack(foe)»", two_lines),
        ("«do if hp < 50 then stop else attack(foe)»", two_lines),
        ("«if armed {\n  do stop\n  do use(kit)\n}»", "do stop, use(kit) if armed"),
        (
            "«if armed { stop } else if hp < 9 or n > 1 { use(kit) } else { attack(foe) }»",
            "do stop if armed\ndo use(kit) if not (armed) and (hp < 9 or n > 1)\ndo attack(foe) if not (armed) and not (hp < 9 or n > 1)",
        ),
        (
            "«if n == 0 {\ndo set n = 1\n} else {\ndo set n = 0\n}»",
            "selector {\nif n == 0 { try { do set n = 1 } }\ndo set n = 0\n}",
        ),
        (
            "«do stop if chance(0.5) else use(kit)»",
            "selector {\nif chance(0.5) { try { do stop } }\ndo use(kit)\n}",
        ),
        ("«enter stop if armed else use(kit)»", "enter stop if armed\nenter use(kit) if not (armed)"),
        ("«if hp < 50 -> flee»", "when hp < 50 -> flee"),
        (
            "«if hp < 50 -> flee\nelif armed -> fight\nelse -> flee»",
            "when hp < 50 -> flee\nwhen armed -> fight\notherwise -> flee",
        ),
        ("when armed -> fight\n«else» -> flee", "otherwise"),
        ("selector {\nif armed { keep stop } «else» { do use(kit) }\n}", "if not (armed)"),
    ]);
    assert!(hint("if armed { keep stop }").ends_with("put it inside `selector { }`"));
    assert_compiles("selector { if armed { keep stop } }");
}

#[test]
fn first_of_a_list() {
    follow(&[
        ("do attack(«first(enemies)»)", "nearest(enemies)"),
        ("do attack(«first(enemies where it.kind == kit)»)", "nearest(enemies where it.kind == kit)"),
        ("do attack(«first(foe)»)", "foe"),
    ]);
    assert_compiles(&format!("do attack({})", code_in(&hint("do attack(first(enemies))"))[1]));
}

#[test]
fn assignments_from_other_languages() {
    follow(&[
        ("do «set n += 1»", "set n = n + 1"),
        ("when armed do stop, «set n -= hp - 1» if hp > 1", "set n = n - (hp - 1)"),
        ("do «set n++»", "set n = n + 1"),
        ("do «n *= 2»", "set n = n * 2"),
        ("do «n = 2»", "set n = 2"),
        ("«set n += 1»", "do set n = n + 1"),
        ("«set n = 1»", "do set n = 1"),
        ("«n--»", "do set n = n - 1"),
        ("sequence {\n«set n += 1»\n}", "do set n = n + 1"),
    ]);
}

#[test]
fn half_an_assignment_is_a_mistake_and_an_action_may_still_be_called_set() {
    for body in ["do stop =", "do stop +=", "do set n +="] {
        assert!(compile(body).is_err(), "{body}");
    }
    assert!(Brain::compile("brain b\naction set\nsense p: bool\ndo set if p").is_ok());
}

#[test]
fn a_guard_that_goes_on_to_a_second_line() {
    for (start, first_line, second_line, end) in [
        ("when ", "hp < 50 and", "armed", " -> flee"),
        ("when ", "hp < 50", "and armed", " -> flee"),
        ("when ", "hp < 50 or\n  armed or", "n > 1", " -> flee"),
        ("when ", "hp <", "50", " -> flee"),
        ("do stop if ", "hp < 50", "or armed", ""),
        ("do stop if ", "hp < 50 and not", "armed", ""),
        ("let weak = ", "hp < 50", "and armed", "\nwhen weak -> flee"),
        ("let total = ", "hp", "+ n", ""),
        ("selector {\nif ", "armed and", "hp < 50", " {\nkeep stop\n}\n}"),
        ("selector {\nif ", "armed", "and hp < 50", " {\nkeep stop\n}\n}"),
        ("best {\nscore ", "hp *", "n", " -> flee\n}"),
    ] {
        for slip in [format!("{first_line}\n  {second_line}"), format!("({first_line}\n{second_line})")] {
            assert!(
                hint(&format!("{start}{slip}{end}")).starts_with("put the whole expression in parentheses"),
                "{slip}"
            );
        }
        assert_compiles(&format!("{start}({first_line}\n  {second_line}){end}"));
    }
    assert_eq!(hint("when armed\n  -> flee"), "join the two lines");
    assert_eq!(hint("sequence {\ndo stop\n  until armed\n}"), "join the two lines");
}

#[test]
fn a_final_if_on_a_leaf_is_offered_both_of_its_meanings() {
    for leaf in ["do stop", "keep attack(foe)", "do stop until armed", "wait 1s"] {
        let hint = hint(&format!("sequence {{\n{leaf} if hp < 50\n}}"));
        let guarded = format!("if hp < 50 {{ {leaf} }}");
        assert_eq!(code_in(&hint), [guarded.clone(), format!("try {{ {guarded} }}")]);
        for code in code_in(&hint) {
            assert_compiles(&format!("sequence {{\n{code}\n}}"));
        }
    }
}

#[test]
fn other_slips_with_the_new_words_are_reported_once() {
    for (body, help) in [
        ("keep stop", "put it inside `sequence { }`"),
        ("cooldown 1s {\ndo stop\n}", "put it inside `sequence { }`"),
        ("do stop until armed", "inside `sequence { }`"),
        (
            "sequnce {\ncheck armed\ndo stop until armed\nif armed { keep stop }\n}",
            "did you mean `sequence`?",
        ),
        ("behavior b { do stop }\nrun b", "did you mean `behaviour`?"),
        ("behaviour b(x) {\nkeep stop\n}\nrun b(1)", "give its type"),
        ("behaviour b { do stopp }\nall {\nrun b\nrun b\n}", "did you mean `stop`?"),
        ("behaviour b { do stopp }", "did you mean `stop`?"),
        ("behaviour b { run b }", "never itself"),
        ("let f(x: number) = f(x)", "never itself"),
        ("behaviour b { do set late = 1 }\nvar late = 0", "only those above it"),
        ("behaviour b(x: number) { do set x = 1 }", "`var`"),
        ("behaviour b { do stop }\ndo b", "write `run`"),
        ("run stop", "write `do`"),
        ("sequence {\nattack(foe)\n}", "`do attack`"),
        ("do attack(enemies[0])", "`at(LIST, POSITION)`"),
        ("do mark((3, 4))", "`point(X, Y)`"),
        ("when len(enemies) > 1 -> flee", "`count`"),
        ("when foe != None -> flee", "`exists(…)`"),
        ("let f(x: number) = x\nwhen f(1, 2) > 0 -> flee", "it is `f(x: number)`"),
        ("let f(x: number) = x\nwhen f > 0 -> flee", "`f(…)`"),
        ("sequence { keep stop until armed }", "write `do`"),
        ("sequence { wait 2 }", "write `2s`"),
        ("sequence {}", "give it a child"),
        ("sequence {\nrepeat {\ndo stop\n}\n}", "`repeat 3`"),
        ("sequence { repeat 2s { do stop } }", "`timeout`"),
        ("sequence {\nparallel {\ndo stop\n}\n}", "`all`"),
        ("sequence {\nwhen armed -> flee\ndo stop\n}", "move it out of the tree"),
        ("sequence raid { do stop }\nwhen succeeded(riad) -> flee", "did you mean `raid`?"),
        ("sequence raid { do stop }\nwhen raid -> flee", "`running(raid)`"),
        ("when running(flee) -> fight", "`in flee`"),
        ("score 1 -> flee", "inside `best { }`"),
        ("best {}", "`score 0.5 -> STATE`"),
        ("best { score 1 when armed -> flee }", "write `if`"),
        ("best {\nscore 1 -> fle\nscore 2 -> fight\n}", "did you mean `flee`?"),
        ("choice role { a b }", "`choice role { raider, keeper }`"),
        ("team n2 = 1", "`team var"),
        ("team var seen: places", "`tell`"),
        ("var seen: places\ndo set seen = seen + here", "`[here]`"),
        ("when nearest([here]).distance > 1 -> flee", "`distance(nearest([here]))`"),
        ("when range > 1 -> flee", "`settings.range`"),
        ("when settings.rnage > 1 -> flee", "did you mean `range`?"),
        ("when age(foe) > 1 -> flee", "`.age`"),
    ] {
        let hint = hint(body);
        assert!(hint.contains(help), "{body}\n{hint}");
    }
}
