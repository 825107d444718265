#![doc = include_str!("../README.md")]

mod asset;
mod errors;
mod events;
#[cfg(feature = "record")]
pub mod inspector;
mod library;
mod mind;
pub mod navigation;
mod plane;
mod plugin;
mod things;
mod thinking;
mod values;
mod words;

pub use asset::BrainAsset;
pub use errors::{BrainError, BrainErrors};
pub use events::{Act, Order, OrderEnd, OverBudget, Tell};
pub use hivestate_brain::{self as brain, choice};
pub use hivestate_sim::InputError;
pub use mind::{Mind, MindState, Team};
pub use plane::Plane;
pub use plugin::{HivestatePlugin, HivestateSystems};
pub use values::{BrainArguments, BrainValue, ListItem};
pub use words::HivestateAppExt;

/// All that a game needs to run brains.
pub mod prelude {
    #[cfg(feature = "record")]
    pub use crate::inspector::InspectorPlugin;
    pub use crate::{
        Act, BrainAsset, BrainError, BrainErrors, HivestateAppExt, HivestatePlugin, HivestateSystems, Mind,
        MindState, Order, OrderEnd, OverBudget, Plane, Team, Tell, choice,
    };
}
