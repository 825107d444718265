//! Puts fighters and flags where a scenario wants them, and sets its clock and its score.

use hivestate_nav::Point;
use hivestate_sim::{AgentId, Placement, Ticks};

use super::state::{Flag, ItemPlace};
use super::{Ctf, Kind, Scoring, Team};
use crate::distance;
use crate::staging::{agent_named, direction, head_start, on_floor, whole};

/// A cell of a grid has only one letter, so a scenario picks a stand or a plate by a place this near it.
const BESIDE: f32 = 3.0;
/// In seconds. It is the most that the setting `power_up_seconds` allows.
const LONGEST_POWER: f32 = 86_400.0;

impl Ctf {
    pub(super) fn stage(&mut self, placement: &Placement) -> Result<(), String> {
        match placement.name.as_str() {
            "clock" => self.head_start = head_start(placement, self.settings.match_seconds)?,
            "score" => self.stage_score(placement)?,
            _ => self.stage_on_floor(placement)?,
        }
        Ok(())
    }

    fn stage_score(&mut self, placement: &Placement) -> Result<(), String> {
        let scores = placement.read(Team::BOTH.map(Team::name))?;
        let to_win = self.settings.captures_to_win;
        for (team, score) in Team::BOTH.into_iter().zip(scores) {
            let Some(score) = whole("score", score)? else { continue };
            if self.settings.scoring == Scoring::Capture && score >= to_win {
                return Err(format!(
                    "with a `score` of {score}, {} has won already: `captures_to_win` is {to_win}",
                    team.name()
                ));
            }
            self.score[team.index()] = score;
        }
        Ok(())
    }

    fn stage_on_floor(&mut self, placement: &Placement) -> Result<(), String> {
        let name = &placement.name;
        let at = on_floor(&self.field.ways.floor, placement.at)?;
        let owner_of =
            |thing: &str| Team::BOTH.into_iter().find(|team| *name == format!("{} {thing}", team.name()));
        if let Some(owner) = owner_of("flag") {
            // A flag has no details, so this refuses any that are given.
            placement.read([])?;
            self.flags[owner.index()] = Flag::Dropped { at, since: self.now };
        } else if let Some(owner) = owner_of("stand") {
            placement.read([])?;
            self.hideouts[owner.index()].stand =
                pick(&self.field.base(owner).stands, placement, "hidden_flags")?;
        } else if let Some(owner) = owner_of("plate") {
            let [open] = placement.read(["open"])?;
            let hideout = &mut self.hideouts[owner.index()];
            hideout.plate = pick(&self.field.base(owner).plates, placement, "cages")?;
            hideout.is_open = open.is_some_and(|open| open != 0.0);
        } else {
            let most = self.settings.team_size;
            let unknown = || {
                format!(
                    "there is no `{name}`: with a `team_size` of {most}, place `red 1` to `blue {most}`, `red flag` or `blue flag`, or a side's `stand` or `plate`"
                )
            };
            let agent = agent_named(self, name).ok_or_else(unknown)?;
            self.stage_fighter(agent, at, placement)?;
        }
        self.reindex();
        Ok(())
    }

    fn stage_fighter(&mut self, agent: AgentId, at: Point, placement: &Placement) -> Result<(), String> {
        let [hp, kits, power_ups, has_flag, facing, powered] =
            placement.read(["hp", "kits", "power_ups", "has_flag", "facing", "powered"])?;
        let facing = direction(facing)?;
        self.fighters[agent.index()].walker.place(&mut self.crowd, at, facing.into());
        let most = self.settings.hp;
        let hp = hp.unwrap_or(most);
        let is_possible = hp > 0.0 && hp <= most;
        if !is_possible {
            return Err(format!("`hp` must be more than 0, and at most {most}"));
        }
        self.fighter_mut(agent).hp = hp;
        let powered = powered.unwrap_or(0.0);
        if !(0.0..=LONGEST_POWER).contains(&powered) {
            return Err(format!("`powered` must be from 0 to {LONGEST_POWER} seconds"));
        }
        self.fighter_mut(agent).powered_until = self.now + Ticks::from_seconds(powered);
        let kits = whole("kits", kits)?.unwrap_or(0);
        let power_ups = whole("power_ups", power_ups)?.unwrap_or(0);
        self.hand_out(agent, Kind::Kit, kits)?;
        self.hand_out(agent, Kind::PowerUp, power_ups)?;
        if self.fighter(agent).inventory.len() > self.settings.inventory_slots as usize {
            return Err(format!("an inventory has only {} slots", self.settings.inventory_slots));
        }
        if has_flag.is_some_and(|has_flag| has_flag != 0.0) {
            self.flags[Team::of(agent).enemy().index()] = Flag::Carried(agent);
        }
        Ok(())
    }

    /// Moves items from the ground to an agent's inventory.
    fn hand_out(&mut self, agent: AgentId, kind: Kind, count: u32) -> Result<(), String> {
        for _ in 0..count {
            let spare = self.items.iter_mut().find(|item| item.kind == kind && item.position().is_some());
            let Some(item) = spare else {
                let letter = if kind == Kind::Kit { '+' } else { '*' };
                return Err(format!("each {} comes from a spawner: draw another `{letter}`", kind.name()));
            };
            item.place = ItemPlace::Held;
            self.fighters[agent.index()].inventory.push(item.id);
        }
        Ok(())
    }
}

/// Which of a side's stands or plates is meant. The side has none unless `setting` is on.
fn pick(places: &[Point], placement: &Placement, setting: &str) -> Result<usize, String> {
    let Placement { name, at, .. } = placement;
    let away = |index: usize| distance(places[index], *at);
    let Some(nearest) = (0..places.len()).min_by(|&one, &other| away(one).total_cmp(&away(other))) else {
        return Err(format!(
            "there is no `{name}` without the setting `{setting}`: add `preset = \"league\"`"
        ));
    };
    if away(nearest) > BESIDE {
        return Err(format!("no {name} is within {BESIDE} units of {at:?}: they are at {places:?}"));
    }
    Ok(nearest)
}
