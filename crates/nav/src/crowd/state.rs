//! What a game can read of a walker.

use crate::Point;
use crate::world::{Crossing, Location, Traveller};

/// How a walker is getting on with its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub enum Progress {
    /// It has no order.
    Idle,
    /// It is on its way.
    Moving,
    /// It is at its goal, or as near as the floor allows.
    Arrived,
    /// Others are in its way, or obstacles have left it no floor at all. It goes on trying, and where walls leave no way round it squeezes past in time.
    Blocked,
    /// It has come to a link, and waits for the game to carry it across. See [`Order::LeaveLink`](crate::Order::LeaveLink).
    AtLink,
    /// The game is carrying it across a link. It is off the floor, and nobody avoids it.
    OnLink,
}

/// A walker as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkerState {
    /// Where it is. On a link, that is where it set off.
    pub location: Location,
    /// In units a second.
    pub velocity: Point,
    /// The unit vector along which it looks.
    pub facing: Point,
    /// How it is getting on with its order.
    pub progress: Progress,
    /// Where it has been sent. If that is out of reach, it is [`Arrived`](Progress::Arrived) somewhere else.
    pub goal: Option<Location>,
    /// Its size and its abilities.
    pub traveller: Traveller,
    /// The link that it is at or on.
    pub crossing: Option<Crossing>,
}
