//! `format` changes no meaning, keeps every comment, and has nothing to do on a second run.

use hivestate_brain::{Brain, Machine};

use super::scrambling::{check_scrambles, without_lines};
use crate::saving::field::{compile, play};
use crate::saving::writer::{Dice, brain_text};

/// The effects of some thinks, and the work that each took. An explanation quotes the text, so it may differ.
fn behaviour(text: &str, seed: u64) -> Vec<String> {
    let lines = play(&mut Machine::new(&compile(text), seed), 30, &mut Dice::new(seed));
    lines.iter().filter(|line| !line.starts_with("Explanation")).map(|line| without_lines(line)).collect()
}

#[test]
fn a_random_brain_compiles_and_behaves_as_before() {
    for seed in 0..200 {
        let text = brain_text(seed.into(), 0);
        let laid_out = check_scrambles(&text, seed, compile);
        assert_eq!(behaviour(&laid_out, seed.into()), behaviour(&text, seed.into()), "{laid_out}");
    }
}

#[test]
fn so_does_one_whose_names_are_keywords() {
    let words = "not in if then else and - - ( ( ) ) 1 2s until when x < ==";
    let words: Vec<_> = words.split(' ').collect();
    let senses = "sense not: bool\nsense in: number\nsense if: number\nsense x: bool\nsense until: number";
    let dice = &mut Dice::new(1);
    let mut compiled = 0;
    for _ in 0..30_000 {
        let expression: Vec<_> = (0..2 + dice.below(5)).map(|_| dice.pick(&words)).collect();
        let text = format!("brain b\n{senses}\nstate x {{ do log({}) }}", expression.join(" "));
        if Brain::compile(&text).is_ok() {
            check_scrambles(&text, compiled as u8, |text| Brain::compile(text).unwrap());
            compiled += 1;
        }
    }
    assert!(compiled > 200, "{compiled}");
}
