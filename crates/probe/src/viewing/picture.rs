//! What a frame looks like: the game's own scene, and a pawn for each agent that it leaves out.

use std::collections::BTreeSet;

use hivestate_sim::{AgentId, Backdrop, Colour, Entity, Scene, Shape, Terrain};

use crate::history::{Cast, MOST_LABELLED, Member};

/// More pawns than this would slow the page down.
const MOST_PAWNS: usize = 2000;
/// Each brain gives its pawns the next of these.
const COLOURS: [Colour; 6] =
    [Colour::BLUE, Colour::RED, Colour::GREEN, Colour::YELLOW, Colour::PURPLE, Colour::ORANGE];
/// Agents that have no places stand in rows of this many, this far apart.
const ROW: u32 = 8;
const SPACING: f32 = 4.0;

pub fn backdrop(cast: &Cast, is_y_up: bool) -> Backdrop {
    let mut scene = scene(cast, None, is_y_up);
    if let Some(terrain) =
        cast.terrain.as_ref().and_then(|bytes| rmp_serde::from_slice::<Terrain>(bytes).ok())
    {
        scene = scene.terrain(if is_y_up { terrain.mirrored() } else { terrain });
    }
    Backdrop::new(&scene)
}

pub fn scene(cast: &Cast, watched: Option<AgentId>, is_y_up: bool) -> Scene {
    let mut scene = Scene::new();
    if let Some(bytes) = &cast.scene {
        match rmp_serde::from_slice(bytes) {
            Ok(drawn) => scene = drawn,
            Err(error) => scene.add_line(format!("The game's scene cannot be read: {error}.")),
        }
    }
    add_pawns(&mut scene, cast, watched);
    let is_crowd = cast.members().count() > MOST_LABELLED as usize;
    for entity in &mut scene.entities {
        // A scene lasts for some frames, and so may outlast an agent.
        let member = entity.agent.and_then(|agent| cast.member(agent.0));
        match member {
            None => entity.agent = None,
            Some(member) if entity.label.is_empty() && (!is_crowd || entity.agent == watched) => {
                entity.label = member.name.to_string();
            }
            Some(_) => {}
        }
        if is_y_up {
            entity.at = mirrored(entity.at);
            entity.facing = entity.facing.map(mirrored);
        }
    }
    if cast.frame == 0 {
        scene.add_line("No frame has been recorded yet.");
    }
    scene
}

fn add_pawns(scene: &mut Scene, cast: &Cast, watched: Option<AgentId>) {
    let drawn: BTreeSet<_> = scene.entities.iter().filter_map(|entity| entity.agent).collect();
    let have_places = cast.scene.is_some() || cast.members().any(|(_, member)| member.here != [0.0; 2]);
    let left_out = cast.members().filter(|&(agent, _)| !drawn.contains(&AgentId(agent)));
    let mut count = 0;
    for (agent, member) in left_out {
        count += 1;
        if count <= MOST_PAWNS || watched == Some(AgentId(agent)) {
            let place_in_row = [(agent % ROW) as f32 * SPACING, (agent / ROW) as f32 * SPACING];
            scene.add(pawn(agent, member, if have_places { member.here } else { place_in_row }));
        }
    }
    if count > MOST_PAWNS {
        scene.add_line(format!("Only the first {MOST_PAWNS} of {count} agents are drawn."));
    }
}

fn pawn(agent: u32, member: &Member, at: [f32; 2]) -> Entity {
    let side = member.edition.as_ref().map_or(0, |edition| edition.side);
    let entity = Entity::new(format!("agent:{agent}:{}", member.joined_at), at);
    entity.shape(Shape::Pawn).colour(COLOURS[side % COLOURS.len()]).tied_to(AgentId(agent))
}

fn mirrored([x, y]: [f32; 2]) -> [f32; 2] {
    [x, -y]
}
