//! Colours, and which side has which.

use serde::{Deserialize, Serialize};

use crate::GameInfo;

/// A colour, as the number `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "sim.ts"))]
pub struct Colour(u32);

/// The colours that sides get, in order, with the names that claim them.
const SIDE_COLOURS: [(&str, Colour); 10] = [
    ("red", Colour::RED),
    ("blue", Colour::BLUE),
    ("green", Colour::GREEN),
    ("yellow", Colour::YELLOW),
    ("purple", Colour::PURPLE),
    ("orange", Colour::ORANGE),
    ("pink", Colour::PINK),
    ("brown", Colour::BROWN),
    ("white", Colour::WHITE),
    ("black", Colour::BLACK),
];

#[expect(missing_docs, reason = "each name says which colour it is")]
impl Colour {
    pub const RED: Self = Self(0xe5484d);
    pub const BLUE: Self = Self(0x3e83f8);
    pub const GREEN: Self = Self(0x3fb963);
    pub const YELLOW: Self = Self(0xf5c93b);
    pub const PURPLE: Self = Self(0x9b6bdf);
    pub const ORANGE: Self = Self(0xf58a2e);
    pub const PINK: Self = Self(0xf283b6);
    pub const BROWN: Self = Self(0x96673f);
    pub const WHITE: Self = Self(0xf4f4f0);
    pub const GREY: Self = Self(0x9399a1);
    pub const BLACK: Self = Self(0x24262b);
}

impl Colour {
    /// Any colour, from its red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// The colour of one of a game's [`sides`](GameInfo::sides). A side that is named after a colour, such as `blue`,
    /// has that one. The rest take those that are left, starting with red, blue, green and yellow.
    pub fn of_side(info: &GameInfo, side: usize) -> Self {
        let Some(wanted) = info.sides.get(side) else { return Self::GREY };
        if let Some(colour) = Self::named(wanted.name) {
            return colour;
        }
        let turn = info.sides[..side].iter().filter(|earlier| Self::named(earlier.name).is_none()).count();
        let is_unclaimed = |name: &str| !info.sides.iter().any(|other| other.name.eq_ignore_ascii_case(name));
        let unclaimed = SIDE_COLOURS.iter().filter(|(name, _)| is_unclaimed(name));
        unclaimed.cycle().nth(turn).map_or(Self::GREY, |&(_, colour)| colour)
    }

    fn named(wanted: &str) -> Option<Self> {
        SIDE_COLOURS.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, colour)| colour)
    }
}

impl Default for Colour {
    fn default() -> Self {
        Self::WHITE
    }
}
