//! What a host would believe about a brain's trees from the effects alone.

use hivestate_brain::{Effect, Machine, NodeOutline, Outcome};

struct Account {
    node: NodeOutline,
    is_running: bool,
    /// Whether it is a `do … until` or a `keep` that has run since it was last released.
    is_owed_release: bool,
}

pub struct Ledger(Vec<Account>);

/// Of the `do` leaves, only those with an `until` are ever running.
fn gives_lasting_orders(node: &NodeOutline) -> bool {
    matches!(node.keyword, "do" | "keep")
}

impl Ledger {
    pub fn of(machine: &Machine) -> Self {
        let account = |node: NodeOutline| {
            let is_running = machine.is_running(node.id);
            Account { is_running, is_owed_release: is_running && gives_lasting_orders(&node), node }
        };
        Self(machine.brain().nodes().map(account).collect())
    }

    pub fn note(&mut self, effect: Effect) {
        match effect {
            Effect::Ticked { node, outcome, is_start, .. } => {
                let account = &mut self.0[node.index()];
                assert_eq!(is_start, !account.is_running, "{:?}", account.node);
                account.is_running = outcome == Outcome::Running;
                account.is_owed_release |= account.is_running && gives_lasting_orders(&account.node);
            }
            Effect::Halted { node, .. } => {
                let account = &mut self.0[node.index()];
                assert!(account.is_running, "it was halted but not running: {:?}", account.node);
                account.is_running = false;
            }
            Effect::Action { leaf: Some(leaf), owner, .. } => {
                let account = &mut self.0[leaf.index()];
                assert_eq!(owner, account.node.state);
                account.is_owed_release = true;
            }
            Effect::Released { leaf, .. } => {
                let account = &mut self.0[leaf.index()];
                assert!(account.is_owed_release, "it was released twice, or never ran: {:?}", account.node);
                account.is_owed_release = false;
            }
            _ => {}
        }
    }

    /// What must hold between two thinks.
    pub fn check(&self, machine: &Machine) {
        for Account { node, is_running, is_owed_release } in &self.0 {
            assert_eq!(*is_running, machine.is_running(node.id), "the effects were wrong about {node:?}");
            if *is_running {
                let has_running_parent = node.parent.is_none_or(|parent| machine.is_running(parent));
                assert!(has_running_parent, "it runs inside a node that does not: {node:?}");
                assert!(machine.is_active(node.state), "it runs in a state that is not active: {node:?}");
            } else {
                assert!(!is_owed_release, "it stopped, and was not released: {node:?}");
            }
        }
    }
}
