//! What can be known of a game without playing it.

use hivestate_level::MarkerKind;

use crate::{AgentId, Ladder};

/// A game's names, sides and built-in files. Write it as `GameInfo { title, ..GameInfo::new(name) }`.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    /// Its name on the command line and in brains.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// A sentence about it.
    pub about: &'static str,
    /// The sides, each of which has one mind.
    pub sides: &'static [Side],
    /// What each side's [score](crate::Game::score) counts, in a few words such as "pollen brought home", in the order
    /// of the sides. Comparisons and tournaments quote it.
    pub score_meanings: &'static [&'static str],
    /// Built-in brains.
    pub brains: &'static [BuiltIn],
    /// Built-in levels. The first is the default, unless `standard_levels` or `preset_defaults` say otherwise.
    pub levels: &'static [BuiltIn],
    /// The names of the levels that a tournament plays unless told, the default first. If it is empty, that is all of
    /// them. It keeps out the levels that are made for a preset.
    pub standard_levels: &'static [&'static str],
    /// The kinds of marker that it looks for in a level. A Tiled map's objects can then be of these kinds, a marker of an
    /// unknown kind is refused, and [`Game::furnish`](crate::Game::furnish) is called. With none, a level comes as it is.
    pub markers: &'static [MarkerKind],
    /// Built-in files of settings.
    pub presets: &'static [BuiltIn],
    /// The presets that change the game so much that they bring levels or minds of their own.
    pub preset_defaults: &'static [PresetDefaults],
    /// Its ladders of built-in minds. The first that suits a mind is the one that it climbs unless told.
    pub ladders: &'static [Ladder],
    /// How many people can play at once in a shared room. They play the agents from 0 up.
    pub seats: u32,
    /// For a game with a [`pilot`](crate::Game::pilot), the names of its buttons, from button 0 up. The list may be
    /// empty. The page then lets a person play an agent, with Space for the first button and 1 to 7 for the others.
    pub pilot_buttons: Option<&'static [&'static str]>,
    /// Whether the page sends each click on the ground to [`Game::click`](crate::Game::click).
    pub takes_clicks: bool,
    /// The seconds that a match with no viewer lasts unless told, for a game that has no end.
    pub default_seconds: Option<f32>,
    /// Goes up whenever a match would unfold differently, so that an older recording is not re-simulated.
    pub rules_version: u32,
    /// The kinds of event that a timeline marks.
    pub notable_events: &'static [&'static str],
    /// The other kinds.
    pub routine_events: &'static [&'static str],
    /// The kinds of event that the page's result counts for each side, by their [`agent`](crate::Event::agent).
    pub totalled_events: &'static [&'static str],
    /// An agent's side, as [`Game::role`](crate::Game::role) gives it, but with no match to ask. Without it, a recording
    /// that is shown from its frames has no such counts, unless the game has only one side.
    pub side_of: Option<fn(AgentId) -> usize>,
    /// Whether the page has code of its own to draw this game, from its [`scenery`](crate::Game::scenery) and its
    /// [`view`](crate::Game::view). Any other game is drawn from its [`scene`](crate::Game::scene).
    pub has_own_look: bool,
    /// The files that a newcomer starts from, each named by its extension.
    pub starters: &'static [BuiltIn],
    /// Its challenges, which are `.scenario` files, and the files that those name, apart from their model answers. Each
    /// has its file name as its name. The page lists the challenges of all games in the order of those names.
    pub course: &'static [BuiltIn],
    /// The files of an assignment, which `new GAME assignment.toml` writes. Each is named by its path from the folder of
    /// the assignment's own file, which is the one named `assignment.toml`. There, `seed = SEED` gets a random seed.
    pub assignment: &'static [BuiltIn],
    // It is hidden so that every game starts from `new`, and a later release can add a field. `#[non_exhaustive]`
    // would forbid `..GameInfo::new(name)` as well.
    #[doc(hidden)]
    pub rest: (),
}

impl GameInfo {
    /// A game with one side and nothing built in, to fill in with `..GameInfo::new(name)`.
    pub const fn new(name: &'static str) -> Self {
        let sides = &[Side { name: "agents", option: "mind", minds: &[] }];
        Self {
            name,
            title: name,
            about: "",
            sides,
            score_meanings: &[],
            brains: &[],
            levels: &[],
            standard_levels: &[],
            markers: &[],
            presets: &[],
            preset_defaults: &[],
            ladders: &[],
            seats: 0,
            pilot_buttons: None,
            takes_clicks: false,
            default_seconds: None,
            rules_version: 1,
            notable_events: &[],
            routine_events: &[],
            totalled_events: &[],
            side_of: None,
            has_own_look: false,
            starters: &[],
            course: &[],
            assignment: &[],
            rest: (),
        }
    }

    /// The levels that are played under a preset, or under none, unless told. One match takes the first, and a
    /// tournament takes them all in turn.
    pub fn default_levels(&self, preset: Option<&str>) -> Vec<&'static BuiltIn> {
        let own = self.defaults_of(preset).map(|defaults| defaults.levels);
        let names = own.filter(|names| !names.is_empty()).unwrap_or(self.standard_levels);
        if names.is_empty() {
            return self.levels.iter().collect();
        }
        names.iter().filter_map(|&name| self.levels.iter().find(|level| level.name == name)).collect()
    }

    /// The name of the mind that a side has under a preset, or under none, unless told.
    pub fn default_mind(&self, side: usize, preset: Option<&str>) -> Option<&'static str> {
        let own = self.defaults_of(preset).and_then(|defaults| defaults.minds.get(side));
        own.or(self.sides.get(side)?.minds.first()).copied()
    }

    fn defaults_of(&self, preset: Option<&str>) -> Option<&'static PresetDefaults> {
        self.preset_defaults.iter().find(|defaults| Some(defaults.preset) == preset)
    }
}

/// The levels and minds that a preset is played with, unless others are chosen.
///
/// ```
/// use hivestate_sim::PresetDefaults;
///
/// const NIGHT: PresetDefaults = PresetDefaults::of("night").on(&["forest", "random"]).played_by(&["owl", "owl"]);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PresetDefaults {
    /// The name of the preset.
    pub preset: &'static str,
    /// The names of built-in levels, the default first. If it is empty, they are the game's usual ones.
    pub levels: &'static [&'static str],
    /// The name of each side's mind, in the order of the sides. A side that is left out has its usual one.
    pub minds: &'static [&'static str],
}

impl PresetDefaults {
    /// Those of the preset of this name, which so far are the game's usual ones.
    pub const fn of(preset: &'static str) -> Self {
        Self { preset, levels: &[], minds: &[] }
    }

    /// The same, on these levels.
    #[must_use]
    pub const fn on(self, levels: &'static [&'static str]) -> Self {
        Self { levels, ..self }
    }

    /// The same, with one of these minds for each side.
    #[must_use]
    pub const fn played_by(self, minds: &'static [&'static str]) -> Self {
        Self { minds, ..self }
    }
}

/// The agents that one mind commands.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// Its name in results.
    pub name: &'static str,
    /// The command-line option that picks its mind.
    pub option: &'static str,
    /// The names of the built-in brains, or of the Rust minds, that are meant for it. The first is its default.
    pub minds: &'static [&'static str],
}

impl Side {
    /// One with no built-in minds.
    pub const fn new(name: &'static str) -> Self {
        Self { name, option: name, minds: &[] }
    }
}

/// A brain, a level or a preset that comes with a game.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What users call it.
    pub name: &'static str,
    /// The file. Its first line is a comment that says what it is.
    pub text: &'static str,
}

impl BuiltIn {
    /// The sentence on its first line.
    pub fn about(&self) -> &'static str {
        let first_line = self.text.lines().next().unwrap_or_default();
        first_line.strip_prefix('#').unwrap_or_default().trim()
    }
}
