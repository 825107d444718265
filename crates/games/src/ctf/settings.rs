//! The numbers of capture the flag.

use hivestate_sim::SettingValue;

hivestate_sim::settings! {
    /// The numbers of capture the flag.
    pub struct CtfSettings {
        /// Agents on each side.
        team_size: u32 = 3, in 1..=500;
        /// With `capture`, a flag brought home scores 1. With `hold`, it scores 1 for each second that it lies there.
        scoring: Scoring = Scoring::Capture;
        /// The captures that end a match. `hold` is always played to the clock.
        captures_to_win: u32 = 5, in 1..=1_000_000;
        /// The length of a match, at most.
        match_seconds: f32 = 300.0, in 1.0..=86_400.0;
        /// A team scores only while its own flag is home.
        needs_own_flag: bool = false;
        /// Seconds after which a dropped flag goes home.
        flag_return_seconds: f32 = 30.0, in 0.0..=86_400.0;
        /// The size of a base.
        base_radius: f32 = 4.0, in 0.5..=1000.0;
        /// HP a second that an agent regains in its own base.
        base_healing: f32 = 3.0, in 0.0..=10_000.0;
        /// An agent's health when it spawns.
        hp: f32 = 100.0, in 1.0..=100_000.0;
        /// Seconds from a death to the respawn.
        respawn_seconds: f32 = 5.0, in 0.0..=86_400.0;
        /// An agent's radius.
        radius: f32 = 0.4, in 0.05..=10.0;
        /// An agent's top speed, in units a second.
        speed: f32 = 5.0, in 0.1..=50.0;
        /// How fast its speed changes, in units a second squared.
        acceleration: f32 = 30.0, in 1.0..=1000.0;
        /// The share of its speed that a flag's carrier loses.
        carrier_slowdown: f32 = 0.15, in 0.0..=0.95;
        /// How far an agent sees.
        sight: f32 = 25.0, in 0.0..=10_000.0;
        /// How many things of one kind an agent sees or remembers, at most.
        attention: u32 = 8, in 1..=32;
        /// Seconds that an agent remembers where it last saw a thing.
        memory_seconds: f32 = 3.0, in 0.0..=86_400.0;
        /// How far an attack reaches.
        attack_range: f32 = 2.0, in 0.0..=1000.0;
        /// The share of swings that hit.
        hit_chance: f32 = 0.5, in 0.0..=1.0;
        /// The HP that a hit takes.
        damage: f32 = 10.0, in 0.0..=100_000.0;
        /// Seconds from one swing to the next.
        swing_seconds: f32 = 0.3, in 0.0..=3600.0;
        /// How many items an agent can hold. A flag takes no slot.
        inventory_slots: u32 = 4, in 0..=16;
        /// How near an item or a flag must be to collect it.
        reach: f32 = 1.0, in 0.2..=1000.0;
        /// The HP that a kit restores.
        kit_healing: f32 = 50.0, in 0.0..=100_000.0;
        /// What a power-up multiplies damage by.
        power_up_factor: f32 = 2.0, in 0.0..=1000.0;
        /// Seconds that a power-up lasts.
        power_up_seconds: f32 = 10.0, in 0.0..=86_400.0;
        /// Seconds after its use until an item is back at its spawner.
        item_respawn_seconds: f32 = 5.0, in 0.0..=86_400.0;
        /// Each flag is at one of its side's stands, which the enemy must find. It moves after a capture.
        hidden_flags: bool = false;
        /// A flag at home is in a cage. One raider must wait at it while another stands on the right plate.
        cages: bool = false;
        /// How near a cage a raider must wait.
        cage_reach: f32 = 3.0, in 0.5..=1000.0;
        /// Seconds on a plate until it opens the cage or, if it is the wrong one, moves the flag.
        plate_seconds: f32 = 1.5, in 0.0..=3600.0;
        /// With `cages`, a level match ends with a point for the team that has worked the right plates for longer.
        tie_break: bool = false;
        /// A team is not told that its flag has been taken. Somebody has to see it.
        quiet_thefts: bool = false;
        /// Seconds that are added to `respawn_seconds` for each teammate who is dead already.
        rout_seconds: f32 = 0.0, in 0.0..=86_400.0;
        /// The angle that an agent sees, in degrees.
        field_of_view: f32 = 360.0, in 10.0..=360.0;
        /// What a blow from behind multiplies damage by.
        backstab_factor: f32 = 1.0, in 1.0..=1000.0;
    }
}

/// How a team scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// By bringing the enemy flag into its base.
    Capture,
    /// For each second that the enemy flag lies in its base.
    Hold,
}

impl SettingValue for Scoring {
    const EXPECTED: &str = "`capture` or `hold`";

    fn parse(text: &str) -> Option<Self> {
        [Self::Capture, Self::Hold].into_iter().find(|scoring| scoring.spell().eq_ignore_ascii_case(text))
    }

    fn spell(&self) -> String {
        match self {
            Self::Capture => "capture".into(),
            Self::Hold => "hold".into(),
        }
    }
}
