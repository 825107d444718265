//! The machine's cores and memory, shared among the rooms, so that no page can spoil the others' matches.

mod beat_budget;
mod cores;
mod memory;

use std::sync::Arc;

pub use cores::CoreShare;
pub use memory::MemoryClaim;

/// What all rooms draw on.
#[derive(Clone, Default)]
pub struct Resources {
    cores: Arc<cores::Cores>,
    memory: Arc<memory::Memory>,
}

impl Resources {
    pub fn core_share(&self) -> CoreShare {
        CoreShare::new(self.cores.clone())
    }

    /// A claim to nothing, so far.
    pub fn memory_claim(&self) -> MemoryClaim {
        MemoryClaim::new(self.memory.clone())
    }
}
