//! `fighter.brain` in `bonsai-bt`.

use bonsai_bt::{Action, ActionArgs, BT, Behavior, Event, Select, Sequence, Status, UpdateArgs};

use super::{Style, note_action};
use crate::situations::{Situation, Trail};

/// In the order in which the brain declares its actions.
enum Deed {
    ReturnHome,
    CallForHelp,
    Flee,
    Shoot,
    Escort,
    Approach,
    Collect,
    Chase,
    Advance,
}

/// One byte, since `bonsai-bt` clones its leaves as it goes.
#[derive(Clone, Copy)]
pub enum Leaf {
    HasFlag,
    IsInDanger,
    FriendHasFlag,
    EnemyIsNear,
    FlagIsFree,
    HasIntruder,
    EnemyIsInSight,
    ReturnHome,
    CallForHelp,
    Flee,
    Shoot,
    Escort,
    Approach,
    Collect,
    Chase,
    Advance,
}

pub fn tree(style: Style) -> BT<Leaf, ()> {
    use Leaf::*;
    let has_memory = style == Style::Resuming;
    let selector = |children: Vec<Behavior<Leaf>>| Select(children).memory(has_memory);
    let sequence = |children: Vec<Behavior<Leaf>>| Sequence(children).memory(has_memory);
    let root = selector(vec![
        sequence(vec![Action(HasFlag), Action(ReturnHome)]),
        sequence(vec![Action(IsInDanger), Action(CallForHelp), Action(Flee)]),
        sequence(vec![
            Action(FriendHasFlag),
            selector(vec![sequence(vec![Action(EnemyIsNear), Action(Shoot)]), Action(Escort)]),
        ]),
        sequence(vec![Action(FlagIsFree), Action(Approach), Action(Collect)]),
        sequence(vec![Action(HasIntruder), Action(Chase), Action(Shoot)]),
        sequence(vec![Action(EnemyIsInSight), Action(Chase), Action(Shoot)]),
        Action(Advance),
    ]);
    BT::new(root, ())
}

pub fn tick(tree: &mut BT<Leaf, ()>, now: &Situation, trail: &mut Trail) {
    if tree.is_finished() {
        tree.reset_bt();
    }
    let event: Event = UpdateArgs { dt: 1.0 / 30.0 }.into();
    tree.tick(&event, &mut |leaf: ActionArgs<Event, Leaf>, _| (status_of(*leaf.action, now, trail), leaf.dt));
}

fn status_of(leaf: Leaf, now: &Situation, trail: &mut Trail) -> Status {
    let check = |is_true| if is_true { Status::Success } else { Status::Failure };
    let mut act = |deed: Deed, distance, status| {
        note_action(trail, deed as usize, distance);
        status
    };
    match leaf {
        Leaf::HasFlag => check(now.has_flag),
        Leaf::IsInDanger => check(now.hp < 50.0 && now.threat < 5.0),
        Leaf::FriendHasFlag => check(now.friend_has_flag),
        Leaf::EnemyIsNear => check(now.threat < 5.0),
        Leaf::FlagIsFree => check(now.flag < 10.0 && now.threat > 3.0),
        Leaf::HasIntruder => check(now.intruder),
        Leaf::EnemyIsInSight => check(now.threat < 25.0),

        Leaf::CallForHelp => act(Deed::CallForHelp, 0.0, Status::Success),
        Leaf::Shoot => act(Deed::Shoot, now.threat, Status::Success),
        Leaf::Collect => act(Deed::Collect, 0.0, Status::Success),

        Leaf::ReturnHome if !now.has_flag => Status::Success,
        Leaf::ReturnHome => act(Deed::ReturnHome, 0.0, Status::Running),
        Leaf::Flee if now.threat > 10.0 => Status::Success,
        Leaf::Flee => act(Deed::Flee, now.threat, Status::Running),
        Leaf::Escort if !now.friend_has_flag => Status::Success,
        Leaf::Escort => act(Deed::Escort, 0.0, Status::Running),
        Leaf::Approach if now.flag < 2.0 => Status::Success,
        Leaf::Approach => act(Deed::Approach, now.flag, Status::Running),
        Leaf::Chase if now.threat < 5.0 => Status::Success,
        Leaf::Chase => act(Deed::Chase, now.threat, Status::Running),
        Leaf::Advance if now.flag < 10.0 => Status::Success,
        Leaf::Advance => act(Deed::Advance, 0.0, Status::Running),
    }
}
