//! Scenes: the default one, one that a game draws itself, and one from another program.

use hivestate_level::{Level, LevelError};
use hivestate_sim::{
    AgentId, Backdrop, BuiltIn, Colour, Entity, Frame, Game, GameEntry, GameInfo, Lexicon, MatchEvent,
    Refusal, Report, Role, Scene, Setup, Shape, Show, Side, StateHasher, Summary, Take, Ticks, Whereabouts,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::coins::{COINS, Collected, END, Knowledge, NAP, Rules, RunTo, setup};
use crate::films::is_close;
use crate::{frame, go_to, open_as_film, record, scenery, start};

#[test]
fn the_default_scene_has_the_level_the_living_agents_and_the_scores() {
    let mut take = start();
    let backdrop = scenery(take.shown());
    assert_eq!(backdrop["terrain"]["title"], "Vault");
    assert_eq!(backdrop["terrain"]["bounds"], json!([[0.0, 0.0], [12.0, 10.0]]));
    assert_eq!(backdrop["terrain"]["walls"].as_array().unwrap().len(), 1);
    assert_eq!(backdrop["is_open_ended"], false);
    assert_eq!(
        backdrop["sides"],
        json!([{ "name": "robber", "colour": Colour::BLUE }, { "name": "red", "colour": Colour::RED }])
    );
    let second = json!({
        "id": "agent:1", "shape": "pawn", "size": [1.0, 1.0], "at": [11.0, 8.0], "facing": null,
        "colour": Colour::RED, "label": "agent 2", "bars": [], "agent": 1,
    });
    assert_eq!(frame(take.shown())["view"]["entities"][1], second);

    go_to(&mut take, Ticks(NAP.start));
    assert_eq!(frame(take.shown())["view"]["entities"].as_array().unwrap().len(), 1);
    assert_eq!(frame(take.shown())["result"], Value::Null);

    go_to(&mut take, END);
    let last = frame(take.shown());
    let scores = json!([
        { "label": "robber", "value": 13.0, "colour": Colour::BLUE },
        { "label": "red", "value": 3.0, "colour": Colour::RED },
    ]);
    assert_eq!(last["view"]["scores"], scores);
    assert_eq!(last["result"]["standings"], json!({ "scores": scores, "winner": 0 }));
}

#[test]
fn a_draw_has_no_winner() {
    let mut setup = setup();
    setup.settings = vec!["speed=0".into()];
    let mut take = Take::start(&COINS, &setup).unwrap();
    go_to(&mut take, END);
    assert_eq!(frame(take.shown())["result"]["standings"]["winner"], Value::Null);
}

#[test]
fn sides_get_different_colours_and_those_named_after_one_keep_it() {
    const SIDES: &[Side] = &[Side::new("cats"), Side::new("Blue"), Side::new("dogs"), Side::new("red")];
    let info = GameInfo { sides: SIDES, ..GameInfo::new("pets") };
    let colours: Vec<_> = (0..5).map(|side| Colour::of_side(&info, side)).collect();
    assert_eq!(colours, [Colour::GREEN, Colour::BLUE, Colour::YELLOW, Colour::RED, Colour::GREY]);
    assert_eq!(json!(Colour::rgb(0x12, 0x34, 0x56)), 0x123456);
}

/// A game with no level, in which one agent walks right and leaves a footprint on every hundredth tick.
#[derive(Clone)]
struct Walk<const HAS_OWN_LOOK: bool> {
    speed: f32,
    now: Ticks,
}

impl<const HAS_OWN_LOOK: bool> Game for Walk<HAS_OWN_LOOK> {
    const INFO: GameInfo = GameInfo {
        sides: &[Side { name: "walker", option: "mind", minds: &["idler"] }],
        brains: &[BuiltIn { name: "idler", text: "brain idler for walk\nstate idle { }" }],
        has_own_look: HAS_OWN_LOOK,
        ..GameInfo::new("walk")
    };

    type Settings = Rules;
    type Observation = Knowledge;
    type Command = RunTo;
    type Event = Collected;

    fn lexicon() -> Lexicon<Self> {
        Lexicon::default()
    }

    fn new(rules: Rules, _: &Level, _: u64) -> Result<Self, LevelError> {
        Ok(Self { speed: rules.speed, now: Ticks(0) })
    }

    fn agents(&self) -> usize {
        1
    }

    fn role(&self, _: AgentId) -> Role {
        Role { side: 0, team: 0, life: Some(0) }
    }

    fn whereabouts(&self, _: AgentId) -> Whereabouts {
        Whereabouts { at: [self.now.0 as f32 * self.speed, 2.0], is_travelling: true }
    }

    fn observe(&self, _: AgentId, _: Ticks, _: &mut Knowledge) {}

    fn accept(&mut self, _: AgentId, _: &Knowledge, _: RunTo) -> Result<(), Refusal> {
        Ok(())
    }

    fn advance(&mut self, now: Ticks, _: &mut Report<Self>) {
        self.now = now;
    }

    fn outcome(&self) -> impl Serialize {}

    fn hash(&self, _: &mut StateHasher) {}

    fn view(&self, _: Option<AgentId>) -> impl Serialize {
        "its own view"
    }

    fn scene(&self, player: Option<AgentId>) -> Scene {
        assert!(!HAS_OWN_LOOK, "a game with its own look must not be asked for a scene");
        let mut scene = Scene::new().field(400.0 * self.speed, 4.0);
        let walker = Entity::agent(self, AgentId(0)).facing([3.0, -4.0]).size(0.5);
        scene.add(walker.bar("way", self.now.0 as f32 / 400.0, Colour::GREEN));
        for step in 0..self.now.0 / 100 {
            scene.add(Entity::new("footprint", [step as f32, 2.0]).shape(Shape::Tile).extent(0.4, 0.2));
        }
        scene.add_score("ticks", self.now.0, Colour::WHITE);
        scene.add_line(if player.is_some() { "You walk" } else { "It walks" });
        scene
    }
}

const WALK: GameEntry = GameEntry::of::<Walk<false>>();

#[test]
fn a_game_draws_its_own_scene_on_its_own_field_and_a_film_keeps_it() {
    let mut take = Take::start(&WALK, &setup()).unwrap();
    let backdrop = scenery(take.shown());
    assert_eq!(backdrop["terrain"]["bounds"], json!([[0.0, 0.0], [80.0, 4.0]]));
    assert_eq!(backdrop["is_open_ended"], false);

    go_to(&mut take, Ticks(300));
    let scene = &frame(take.shown())["view"];
    let ids: Vec<_> = scene["entities"].as_array().unwrap().iter().map(|entity| &entity["id"]).collect();
    assert_eq!(ids, ["agent:0", "footprint", "footprint#2", "footprint#3"]);
    assert!(is_close(&scene["entities"][0]["facing"], &json!([0.6, -0.8])));
    assert_eq!(
        scene["entities"][0]["bars"],
        json!([{ "label": "way", "fill": 0.75, "colour": Colour::GREEN }])
    );
    assert_eq!(scene["lines"], json!(["It walks"]));
    assert!(scene.get("terrain").is_none());
    let for_player: Value = rmp_serde::from_slice(&take.shown().frame(Some(AgentId(0)), None)).unwrap();
    assert_eq!(for_player["view"]["lines"], json!(["You walk"]));

    let mut film = open_as_film(&WALK, &record(take));
    film.approach(Ticks(300));
    assert_eq!(scenery(film.shown()), backdrop);
    assert!(is_close(&frame(film.shown())["view"], scene));
}

#[test]
fn a_field_with_no_area_gives_way_to_a_guess_and_the_scene_says_so() {
    let mut setup = Setup::default();
    setup.settings = vec!["speed=0".into()];
    let take = Take::start(&WALK, &setup).unwrap();
    let backdrop = scenery(take.shown());
    assert_eq!(backdrop["is_open_ended"], true);
    assert_eq!(backdrop["terrain"]["bounds"], json!([[-5.0, -3.0], [5.0, 7.0]]));
    assert!(frame(take.shown())["view"]["lines"][1].as_str().unwrap().starts_with("The field is not drawn"));
}

#[test]
fn a_game_with_its_own_look_is_never_asked_for_a_scene() {
    let game = GameEntry::of::<Walk<true>>();
    let mut take = Take::start(&game, &setup()).unwrap();
    go_to(&mut take, END);
    assert_eq!(scenery(take.shown()), Value::Null);
    let last = frame(take.shown());
    assert_eq!(last["view"], "its own view");
    assert!(last["result"].get("standings").is_none());

    let mut film = open_as_film(&game, &record(take));
    film.approach(END);
    assert_eq!(frame(film.shown()), last);
}

#[test]
fn what_cannot_be_drawn_is_left_out_and_named() {
    let mut scene = Scene::new();
    scene.add(Entity::new("lost", [f32::NAN, 0.0]));
    scene.add(Entity::new("inside out", [0.0, 0.0]).size(-1.0));
    let still = Entity::new(7, [0.0, 0.0]).facing([0.0, 0.0]);
    scene.add(still.bar("over", 3.0, Colour::RED).bar("unknown", f32::NAN, Colour::RED));
    let scene = scene.ready_to_draw();
    assert!(scene.lines[0].starts_with("`lost` is not drawn"), "{:?}", scene.lines);
    let [still] = &scene.entities[..] else { panic!("{:?}", scene.entities) };
    assert_eq!(still.id, "7");
    assert_eq!(still.facing, None);
    assert_eq!(still.bars[0].fill, 1.0);
    assert_eq!(still.bars[1].fill, 0.0);
}

/// A game in another engine, which has sent one scene as JSON.
struct OtherEngine {
    scene: Scene,
}

impl Show for OtherEngine {
    fn now(&self) -> Ticks {
        Ticks(9)
    }

    fn is_over(&self) -> bool {
        false
    }

    fn scenery(&self) -> Vec<u8> {
        Backdrop::new(&self.scene).to_bytes()
    }

    fn frame(&self, _: Option<AgentId>, _: Option<AgentId>) -> Vec<u8> {
        Frame::new(self.now(), self.scene.clone().ready_to_draw()).to_bytes()
    }

    fn events(&self) -> Vec<MatchEvent> {
        Vec::new()
    }

    fn news(&self, _: Option<AgentId>) -> Vec<MatchEvent> {
        Vec::new()
    }

    fn state(&self, _: AgentId) -> String {
        String::new()
    }

    fn summary(&self) -> Summary {
        Summary::new("other", 0, self.now())
    }
}

#[test]
fn another_engine_can_show_a_scene_that_it_wrote_as_json() {
    let sent = r#"{
        "terrain": { "bounds": [[0, 0], [8, 8]], "ground": [[[[0, 0], [8, 0], [0, 8]]]] },
        "entities": [{ "id": "guard", "at": [1, 2], "agent": 0 }]
    }"#;
    let other = OtherEngine { scene: serde_json::from_str(sent).unwrap() };
    assert_eq!(scenery(&other)["terrain"]["ground"], json!([[[[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]]]]));

    let shown = frame(&other);
    let simulated = frame(start().shown());
    let fields = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(&shown), fields(&simulated));
    assert_eq!(fields(&shown["view"]["entities"][0]), fields(&simulated["view"]["entities"][0]));
    assert_eq!(shown["tick"], 9);
    assert_eq!(shown["view"]["entities"][0]["size"], json!([1.0, 1.0]));
}
