//! What can be chosen for one game.

use hivestate_sim::{BuiltIn, GameEntry, Setup, Side, Source};

use crate::judging::ladders_of;
use crate::protocol::{GameCard, Offer, UsualChoices};
use crate::{Choices, HostFile, editor};

pub(super) struct GameOffers {
    pub game: GameEntry,
    /// What the host was launched with for this game, with its files as they were then.
    pub given: Setup,
    pub has_seed: bool,
}

impl GameOffers {
    pub fn new(game: &GameEntry) -> Self {
        Self { game: *game, given: Setup::default(), has_seed: false }
    }

    pub fn card(&self) -> GameCard {
        let info = &self.game.info;
        let mut usual = vec![self.usual_choices(None)];
        usual.extend(info.presets.iter().map(|preset| self.usual_choices(Some(preset.name))));
        GameCard {
            title: info.title.into(),
            about: info.about,
            seats: info.seats,
            has_own_look: info.has_own_look,
            notable_events: info.notable_events,
            pilot_buttons: info.pilot_buttons,
            takes_clicks: info.takes_clicks,
            sides: info.sides.iter().map(|side| (side.name, self.minds_for(side))).collect(),
            levels: self.levels(),
            presets: info.presets.iter().map(built_in_offer).collect(),
            defaults: self.default_choices(),
            usual,
            words: editor::words(&self.game.vocabulary()),
            starter: self.starter(),
            ladder_sides: (0..info.sides.len())
                .filter(|&side| ladders_of(info, side).next().is_some())
                .collect(),
        }
    }

    /// A starter's indented comments suggest commands, which are of no use in a page.
    fn starter(&self) -> String {
        let info = &self.game.info;
        match info.starters.iter().find(|starter| starter.name == "brain") {
            Some(starter) => {
                starter.text.split_inclusive('\n').filter(|line| !line.starts_with("#   ")).collect()
            }
            None => format!("brain starter for {}\n\notherwise -> idle\n\nstate idle {{\n}}\n", info.name),
        }
    }

    fn usual_choices(&self, preset: Option<&'static str>) -> UsualChoices {
        let info = &self.game.info;
        UsualChoices {
            preset,
            level: info.default_levels(preset).first().map(|level| level.name),
            minds: (0..info.sides.len()).map_while(|side| info.default_mind(side, preset)).collect(),
        }
    }

    pub fn default_choices(&self) -> Choices {
        let info = &self.game.info;
        let mut minds = Vec::new();
        let preset = self.given.preset_name();
        for side in 0..info.sides.len() {
            let given = self.given.brains.get(side).map(Source::name);
            let Some(name) = given.or(info.default_mind(side, preset)) else { break };
            minds.push(name.into());
        }
        let given_level = self.given.level.as_ref().map(Source::name);
        let first_level = info.default_levels(preset).first().map(|level| level.name);
        Choices {
            game: info.name.into(),
            seed: if self.has_seed { self.given.seed.to_string() } else { String::new() },
            level: given_level.or(first_level).map(String::from),
            preset: preset.map(String::from),
            minds,
            settings: self.given.settings.clone(),
            scenario: None,
        }
    }

    /// The game's own minds, and then the host's files.
    pub fn minds(&self) -> Vec<Offer> {
        let mut offers = Vec::new();
        for mind in self.game.minds() {
            offers.push(Offer { name: mind.name.into(), about: mind.about.into() });
        }
        add_files(&mut offers, &self.given.brains);
        offers
    }

    /// The game's own levels, and then the host's file.
    pub fn levels(&self) -> Vec<Offer> {
        let mut offers: Vec<_> = self.game.info.levels.iter().map(built_in_offer).collect();
        add_files(&mut offers, self.given.level.as_slice());
        offers
    }

    /// The host's file that a page means by this name of a mind, with its text at the launch.
    /// This is the only way from a page's words to a file, or to a process.
    pub fn mind_file(&self, name: &str) -> Option<(HostFile, &Source)> {
        if self.game.named_mind(name).is_some() {
            return None;
        }
        let side = self.given.brains.iter().position(|mind| mind.name() == name)?;
        Some((HostFile::Mind(side), &self.given.brains[side]))
    }

    /// The same for the name of a level.
    pub fn level_file(&self, name: &str) -> Option<&Source> {
        let is_built_in = self.game.info.levels.iter().any(|level| level.name == name);
        self.given.level.as_ref().filter(|level| level.name() == name && !is_built_in)
    }

    pub fn has_files(&self) -> bool {
        !self.files_for(&self.default_choices()).is_empty()
    }

    pub fn files_for(&self, choices: &Choices) -> Vec<HostFile> {
        let mut files = Vec::new();
        for name in choices.minds.iter().take(self.game.info.sides.len()) {
            if let Some((file, _)) = self.mind_file(name)
                && !files.contains(&file)
            {
                files.push(file);
            }
        }
        if choices.level.as_deref().is_some_and(|name| self.level_file(name).is_some()) {
            files.push(HostFile::Level);
        }
        if self.given.config.is_some() {
            files.push(HostFile::Settings);
        }
        files
    }

    /// A built-in brain is offered only to the sides that it is meant for. So is a mind in Rust that some side lists.
    fn minds_for(&self, side: &Side) -> Vec<Offer> {
        let info = &self.game.info;
        let is_for_certain_sides = |name: &str| {
            info.brains.iter().any(|brain| brain.name == name)
                || info.sides.iter().any(|side| side.minds.contains(&name))
        };
        let mut minds = self.minds();
        minds.retain(|mind| side.minds.contains(&&*mind.name) || !is_for_certain_sides(&mind.name));
        minds
    }
}

fn built_in_offer(file: &BuiltIn) -> Offer {
    Offer { name: file.name.into(), about: file.about().into() }
}

fn add_files(offers: &mut Vec<Offer>, files: &[Source]) {
    for file in files {
        if offers.iter().all(|offer| offer.name != file.name()) {
            offers.push(Offer { name: file.name().into(), about: "A file from the command line.".into() });
        }
    }
}
