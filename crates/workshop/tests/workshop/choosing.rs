//! What can be started, and what cannot.

use hivestate_sim::{BuiltIn, PresetDefaults, Ticks};
use hivestate_workshop::{Catalog, Launch, MemoryLimit};
use serde_json::json;

use crate::host::{Host, as_the_page_reads, brain_that_runs};
use crate::race::race;

#[test]
fn the_welcome_offers_each_side_its_own_minds_and_those_in_rust_that_no_side_lists() {
    let welcome = as_the_page_reads(&Host::plain().catalog.welcome(true));
    let card = &welcome["games"][0];
    let minds_of = |side: usize| {
        let offers = card["sides"][side][1].as_array().unwrap();
        offers.iter().map(|offer| offer["name"].as_str().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(minds_of(0), ["steady", "late", "hare", "favourite"]);
    assert_eq!(minds_of(1), ["steady", "hare"]);
    assert_eq!(card["defaults"]["minds"], json!(["late", "steady"]));
    assert_eq!(welcome["program"], "racing");
}

#[test]
fn a_preset_brings_its_own_minds_to_the_sides_that_it_names() {
    const DEFAULTS: &[PresetDefaults] = &[PresetDefaults::of("sprint").played_by(&["favourite"])];
    let mut game = race();
    game.info.presets = &[BuiltIn { name: "sprint", text: "" }, BuiltIn { name: "plain", text: "" }];
    game.info.preset_defaults = DEFAULTS;
    let mut launch = Launch::default();
    launch.setup.preset = Some(game.preset("sprint").unwrap());
    let welcome = as_the_page_reads(&Catalog::new("racing", &[game], launch).unwrap().welcome(true));
    let card = &welcome["games"][0];
    assert_eq!(card["defaults"]["minds"], json!(["favourite", "steady"]));
    assert_eq!(
        card["usual"],
        json!([
            { "preset": null, "level": null, "minds": ["late", "steady"] },
            { "preset": "sprint", "level": null, "minds": ["favourite", "steady"] },
            { "preset": "plain", "level": null, "minds": ["late", "steady"] },
        ])
    );
}

#[test]
fn a_catalogue_needs_the_game_that_it_is_launched_with() {
    let mut launch = Launch::default();
    assert!(Catalog::new("racing", &[], launch.clone()).is_err());
    launch.game = Some("rase".into());
    let error = Catalog::new("racing", &[race()], launch).err().unwrap();
    assert_eq!(error.headline(), "unknown game `rase`: did you mean `race`?");
}

#[test]
fn a_match_that_cannot_start_says_why_and_leaves_the_old_one_playing() {
    let mut host = Host::racing();
    let mistakes = [
        ("game", json!("chess"), "unknown game `chess`"),
        ("seed", json!("many"), "the seed must be a whole number"),
        ("minds", json!(["/etc/passwd"]), "unknown mind `/etc/passwd`"),
        ("level", json!("maze"), "unknown level `maze`"),
        ("settings", json!(["length=0"]), "length"),
    ];
    for (beat, (field, value, cause)) in (1..).zip(mistakes) {
        let mut choices = json!({ "game": "race", "seed": "1", "minds": [], "settings": [] });
        choices[field] = value;
        host.start_with(choices);
        host.beats(1);
        assert!(host.message("trouble").contains(cause), "{}", host.message("trouble"));
        assert_eq!(host.tick(), beat);
    }
    assert_eq!(host.file_uses, 0);
}

#[test]
fn an_open_seed_is_filled_in_anew_for_each_match() {
    let mut host = Host::plain();
    let mut seeds = Vec::new();
    for _ in 0..2 {
        host.start_with(json!({ "game": "race", "seed": "", "minds": [], "settings": [] }));
        seeds.push(host.last("started")["choices"]["seed"].as_str().unwrap().parse::<u64>().unwrap());
    }
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn it_opens_at_the_tick_and_on_the_agent_that_it_was_launched_with() {
    let mut launch = Launch::default();
    launch.at = Some(Ticks(40));
    launch.watch = Some("Agent 2".into());
    let mut host = Host::new(launch, true);
    host.use_tool(json!({ "type": "show", "is_open": true }));
    host.ask(json!({ "type": "open" }));
    host.beats(3);
    assert_eq!(host.tick(), 40);
    assert_eq!(host.tools()["inspection"]["agent"], 1);
    assert_eq!(host.tools()["inspection"]["tick"], 39);
}

#[test]
fn a_tool_says_so_when_there_is_no_match() {
    let mut host = Host::plain();
    host.use_tool(json!({ "type": "seek", "tick": 3 }));
    assert_eq!(host.message("remark"), "There is no match yet.");
}

#[test]
fn dropped_files_that_are_of_no_use_here_get_advice_in_the_programs_own_words() {
    let mut host = Host::racing();
    host.drop_file("bot.py", b"brain mine for race");
    assert!(host.message("trouble").contains("`racing play race --left bot.py`"));
    host.drop_file("yard.level", b"grid = '''\n...\n...\n'''");
    assert!(host.message("trouble").contains("yard.level is a map, and no game here has levels"));
}

struct AtMost(usize);

impl MemoryLimit for AtMost {
    fn claim(&mut self, bytes: usize, copies: usize) -> Result<(), String> {
        if bytes * copies <= self.0 { Ok(()) } else { Err("needs too much memory".into()) }
    }
}

#[test]
fn a_match_or_a_comparison_that_does_not_fit_the_memory_is_refused() {
    let mut host = Host::plain();
    host.workshop.limit_memory(Box::new(AtMost(300_000)));
    host.start("late");
    host.start_with(json!({ "game": "race", "seed": "1", "minds": [], "settings": ["length=1000"] }));
    assert!(host.message("trouble").contains("this match needs too much memory"));

    host.use_tool(json!({ "type": "apply", "side": 0, "text": brain_that_runs(2.0) }));
    host.beats(5);
    assert_eq!(
        host.message("remark"),
        "The old match is not kept, since a comparison needs too much memory."
    );
    assert_eq!(host.distance(0), 10.0);
    assert!(host.tools()["comparison"].is_null());
}
