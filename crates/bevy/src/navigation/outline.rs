//! The shapes of floors, walls and obstacles.

use std::f32::consts::PI;

use bevy_math::{Affine2, Rect, Vec2, ops};
use hivestate_nav::Polygon;

use super::placement::NOT_FINITE;

const SIDES_OF_A_CIRCLE: u8 = 16;

/// A closed shape, around its entity's `Transform`. Its points are (x, y) or (x, z), as the [`Plane`](crate::Plane) says.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    corners: Vec<Vec2>,
}

impl Outline {
    /// Any polygon, wound either way. The last corner joins the first.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { corners: corners.into_iter().map(Into::into).collect() }
    }

    /// A rectangle with its middle at the origin. For one elsewhere, convert a [`Rect`].
    pub fn rectangle(width: f32, length: f32) -> Self {
        let half = Vec2::new(width, length) / 2.0;
        Rect { min: -half, max: half }.into()
    }

    /// The polygon of 16 sides that just holds a circle around the origin.
    pub fn circle(radius: f32) -> Self {
        let half_side = PI / f32::from(SIDES_OF_A_CIRCLE);
        let reach = radius / ops::cos(half_side);
        Self::polygon((0..SIDES_OF_A_CIRCLE).map(|corner| {
            let (sine, cosine) = ops::sin_cos(half_side * f32::from(2 * corner + 1));
            Vec2::new(cosine, sine) * reach
        }))
    }

    /// Its corners, in order.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// Its corners in the world. An error calls it by `name`.
    pub(super) fn placed(&self, placement: Affine2, name: &str) -> Result<Polygon, String> {
        if let Some(corner) = self.corners.iter().find(|corner| !corner.is_finite()) {
            return Err(format!("{name} has the corner {corner}, which is not finite"));
        }
        if !has_area(&self.corners) {
            return Err(format!("{name} has no area: give three or more corners that are not on one line"));
        }
        let placed: Vec<Vec2> =
            self.corners.iter().map(|&corner| placement.transform_point2(corner)).collect();
        if !placed.iter().all(|corner| corner.is_finite()) {
            return Err(NOT_FINITE.into());
        }
        if !has_area(&placed) {
            return Err(format!(
                "its `Transform` leaves {name} no area in the plane: check its scale and its rotation"
            ));
        }
        Ok(placed.into_iter().map(Into::into).collect())
    }
}

impl From<Rect> for Outline {
    fn from(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)])
    }
}

/// Whether some corner is off the line of the others by more than rounding.
fn has_area(corners: &[Vec2]) -> bool {
    let offsets = || corners.iter().map(|corner| corner.as_dvec2() - corners[0].as_dvec2());
    let Some(longest) =
        offsets().max_by(|one, other| one.length_squared().total_cmp(&other.length_squared()))
    else {
        return false;
    };
    let rounding = 4.0 * f64::from(f32::EPSILON) * longest.length_squared();
    offsets().any(|offset| longest.perp_dot(offset).abs() > rounding)
}
