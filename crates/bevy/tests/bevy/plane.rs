use bevy_hivestate::Plane;
use bevy_math::Vec3;

#[test]
fn a_position_is_a_point_and_a_height() {
    let position = Vec3::new(1.0, 2.0, 3.0);
    assert_eq!(Plane::XY.to_point(position), [1.0, 2.0]);
    assert_eq!(Plane::XZ.to_point(position), [1.0, 3.0]);
    for plane in [Plane::XY, Plane::XZ] {
        assert_eq!(plane.to_world(plane.to_point(position), plane.height(position)), position);
    }
}
