//! A damaged save gives an error or a crowd that works, and never a panic.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hivestate_nav::{Crowd, Order, Traveller};
use serde_json::{Value, json};

use super::Format;
use super::game::STEP;
use super::versions::{JSON, MESSAGE_PACK};
use crate::floors::{Dice, rectangle};

#[derive(Debug, Default)]
struct Outcomes {
    refused: usize,
    loaded: usize,
    /// What was done to each save that led to a panic.
    panics: Vec<String>,
}

impl Outcomes {
    fn try_save(&mut self, format: Format, bytes: &[u8], damage: String) {
        match catch_unwind(AssertUnwindSafe(|| format.load(bytes).map(play))) {
            Ok(Ok(())) => self.loaded += 1,
            Ok(Err(_)) => self.refused += 1,
            Err(_) => self.panics.push(damage),
        }
    }

    #[track_caller]
    fn assert_no_panic(&self) {
        assert!(self.panics.is_empty() && self.refused > 200 && self.loaded > 200, "{self:#?}");
    }
}

/// Uses all of a crowd. Its orders may be refused, but it must stay whole enough to be saved and loaded again.
fn play(mut crowd: Crowd) {
    let walkers: Vec<_> = crowd.walkers().map(|(id, _)| id).collect();
    let goal = Order::MoveTo { goal: [1.0, 1.0].into(), within: 0.0 };
    for order in [Order::EnterLink, Order::LeaveLink, goal, Order::SetTraveller(Traveller::new(0.5))] {
        for _ in 0..3 {
            crowd.step(STEP);
        }
        for &walker in &walkers {
            let state = crowd.get(walker).unwrap();
            let points = crowd.path(walker).chain([state.location.point, state.velocity, state.facing]);
            assert!(points.flatten().all(f32::is_finite), "{state:?}");
            crowd.order(walker, order).ok();
        }
        if order == Order::EnterLink {
            let added = crowd.change(|world| world.add_obstacle(0, rectangle(1.0, 0.0, 2.0, 5.0)));
            if let Ok(id) = added {
                crowd.change(|world| world.set_open(id, true)).unwrap();
            }
        }
    }
    Format::MessagePack.load::<Crowd>(&Format::MessagePack.save(&crowd)).unwrap();
}

/// The JSON pointer of a value, and of everything in it.
fn pointers(value: &Value, pointer: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let inside = children.into_iter().flat_map(|(name, child)| pointers(child, format!("{pointer}/{name}")));
    inside.chain([pointer.clone()]).collect()
}

fn stand_ins(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) if number.is_f64() => [0.0, -1.0, 1e-40, 1e18, -3e38].map(Value::from).into(),
        Value::Number(_) => [0, 1, 7, i32::MIN.into(), i64::from(u32::MAX)].map(Value::from).into(),
        Value::Bool(holds) => vec![json!(!holds)],
        Value::String(_) => {
            ["OnFloor", "Lifted", "OnLink", "Stranded", "AtLink", "Arrived", "Idle"].map(Value::from).into()
        }
        Value::Array(items) if !items.is_empty() => {
            vec![Value::Null, json!([]), json!(items[1..]), json!([&items[..], &items[..]].concat())]
        }
        _ => vec![Value::Null, json!([0, 0]), json!("Stand")],
    }
}

#[test]
fn any_one_value_of_a_save_may_be_wrong() {
    let whole: Value = serde_json::from_slice(JSON).unwrap();
    let mut outcomes = Outcomes::default();
    for pointer in pointers(&whole, String::new()) {
        for stand_in in stand_ins(whole.pointer(&pointer).unwrap()) {
            let damage = format!("{pointer} = {stand_in}");
            let mut damaged = whole.clone();
            *damaged.pointer_mut(&pointer).unwrap() = stand_in;
            outcomes.try_save(Format::Json, &Format::Json.save(&damaged), damage);
        }
    }
    outcomes.assert_no_panic();
}

#[test]
fn any_bytes_of_a_save_may_be_wrong_or_missing() {
    let mut dice = Dice::new(1);
    let mut outcomes = Outcomes::default();
    for index in 0..MESSAGE_PACK.len() {
        let mut damaged = MESSAGE_PACK.to_vec();
        // JSON cannot spell NaN or infinity. At the start of a float, the first two of these do.
        let noise = [dice.index(256) as u8, dice.index(256) as u8];
        let bytes = dice.pick(&[[0x7f, 0xc0], [0xff, 0x80], noise]);
        for (byte, wrong) in damaged[index..].iter_mut().zip(bytes) {
            *byte = wrong;
        }
        outcomes.try_save(Format::MessagePack, &damaged, format!("{bytes:x?} at {index}"));
        assert!(Format::MessagePack.load::<Crowd>(&MESSAGE_PACK[..index]).is_err());
    }
    outcomes.assert_no_panic();
}
