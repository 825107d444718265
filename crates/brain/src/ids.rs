//! Identifiers. Each is the position of a declaration, so a think looks nothing up by name.

macro_rules! declaration_ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u16);

        impl $name {
            /// The identifier of the declaration at this position, counting from 0.
            pub const fn new(index: usize) -> Self {
                Self(index as u16)
            }

            /// The position of the declaration, counting from 0.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

declaration_ids! {
    /// A sense in a vocabulary.
    SenseId
    /// A field of things in a vocabulary.
    FieldId
    /// An action in a vocabulary.
    ActionId
    /// A message in a vocabulary.
    MessageId
    /// A set of named options in a vocabulary.
    ChoiceId
    /// A state in a brain. The file itself is state 0, and the others follow in file order.
    StateId
    /// A question about the world in a vocabulary.
    QueryId
    /// A setting of the game in a vocabulary.
    SettingId
    /// A node of a behaviour tree in a brain. Each comes before its descendants.
    TreeNodeId
}

/// An agent, an item or anything else that a brain can point at. The game picks the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(pub u32);

/// A rule of a brain. They are numbered from 0 in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(pub(crate) u32);

impl RuleId {
    /// The position of the rule, counting from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
