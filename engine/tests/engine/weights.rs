//! The weights file.

use fastrand::Rng;
use gomoku_engine::{Rule, Weights, WeightsError};

use crate::rules;
use crate::scorer::random_network;

fn sample() -> (Weights, String) {
    let weights = random_network(rules(Rule::Renju, 15, 5), &mut Rng::with_seed(1));
    let text = weights.to_string();
    (weights, text)
}

#[test]
fn weights_survive_the_trip_through_an_editor() {
    let (weights, text) = sample();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    for text in [&text, &windows, &text.to_uppercase(), &text.replace(' ', " \t")] {
        assert_eq!(text.parse().as_ref(), Ok(&weights));
    }
}

#[test]
fn no_damage_goes_unnoticed() {
    let ((weights, text), mut random) = (sample(), Rng::with_seed(2));
    for _ in 0..300 {
        let (mut bytes, at) = (text.clone().into_bytes(), random.usize(..text.len()));
        match random.u8(..3) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..128),
            _ => bytes.insert(at, random.u8(b'0'..=b'9')),
        }
        let read = String::from_utf8(bytes).unwrap().parse::<Weights>();
        assert!(read.is_err() || read.as_ref() == Ok(&weights));
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    let text = sample().1;
    let refusal = |text: &str| text.parse::<Weights>().unwrap_err();
    assert_eq!(refusal("h8i9"), WeightsError::NotWeights);
    assert_eq!(
        refusal(&text.replace("weights 2", "weights 3")),
        WeightsError::Version { found: 3, newest: 2 }
    );
    assert_eq!(refusal(&text.replace("size 15", "size 14")), WeightsError::Checksum);
    assert!(matches!(refusal(&text[..text.len() / 2]), WeightsError::Truncated(_)));
    let message = refusal(&text.replacen("shapes\n", "shapes\n512 ", 1)).to_string();
    assert_eq!(message, "damaged at line 6: expected a number from -511 to 511, found \"512\"");
}

#[test]
fn every_rule_ships_with_weights_that_can_be_saved_and_read() {
    for rules in Rule::ALL.map(|rule| rules(rule, 20, 5)) {
        for (weights, format) in
            [(Weights::shipped_table(rules), 1), (Weights::shipped_network(rules), 2)]
        {
            assert_ne!(weights, Weights::zero(rules));
            assert!(weights.to_string().starts_with(&format!("gomoku-weights {format}\n")));
            assert_eq!(weights.to_string().parse(), Ok(weights));
        }
    }
}
