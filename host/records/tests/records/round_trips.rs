//! What is written reads back, however it was saved in between.

use fastrand::Rng;
use gomoku_engine::{Game, Rule, Rules};
use gomoku_records::{Format, Record, RuleChoice};

use crate::{FORMATS, VARIANTS, open, random_record, read_file};

#[test]
fn each_format_keeps_all_that_it_has_room_for() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let record = random_record(&mut rng);
        assert_eq!(read_file("a.sgf", record.to_text(Format::Sgf)).record, record);
        let psq = read_file("a.psq", record.to_text(Format::Psq));
        assert_eq!(psq.record, record);
        let rules = record.game.rules();
        let choice = RuleChoice { rule: Some(rules.rule()), size: Some(rules.size()), win: None };
        let text = open("a.txt", record.to_text(Format::Position), choice).unwrap();
        assert_eq!(text.record.game, record.game);
    }
}

#[test]
fn a_record_knows_which_formats_lose_its_rules() {
    for (rule, size, win) in [(Rule::Freestyle, 15, 5), (Rule::Renju, 15, 5), (Rule::Caro, 8, 4)] {
        let record = Record::new(Game::parse(Rules::new(rule, size, win).unwrap(), "c3").unwrap());
        for (format, name) in FORMATS {
            let survived = read_file(name, record.to_text(format)).record.game == record.game;
            assert_eq!(record.rules_survive(format), survived, "{rule} as {format:?}");
        }
    }
}

#[test]
fn everyday_variants_read_like_the_clean_file() {
    let game = Game::parse(Rules::default(), "h8a1i8a2j8a3k8a4l8").unwrap();
    for (format, name) in FORMATS {
        let clean = Record::new(game.clone()).to_text(format).replace('\r', "");
        for text in VARIANTS.map(|variant| variant(&clean)) {
            for name in [name, &name.to_uppercase(), "no-extension"] {
                assert_eq!(read_file(name, &text).record.game, game, "{name}: {text:?}");
            }
        }
    }
}

#[test]
fn a_name_is_never_parsed_as_a_move() {
    let game = Game::parse(Rules::default(), "h8").unwrap();
    for name in ["3,4", "-1", "a\r\n5,5,0", "];W[aa", "1,Renju"] {
        let record = Record { players: [name.into(), String::new()], ..Record::new(game.clone()) };
        for (format, file) in FORMATS {
            assert_eq!(read_file(file, record.to_text(format)).record.game, game, "{name:?}");
        }
    }
}

#[test]
fn any_name_comes_back_unchanged() {
    let game = Game::parse(Rules::default(), "h8").unwrap();
    let names = ["-1", "0", "3,4", "1,Renju", "\"quoted\"", "007", "(;FF[4", "a\\", "CA[gbk", "é"];
    for players in names.iter().flat_map(|&one| names.map(|other| [one.into(), other.into()])) {
        let record =
            Record { players, times: vec![Default::default()], ..Record::new(game.clone()) };
        for (format, file) in &FORMATS[..2] {
            assert_eq!(read_file(file, record.to_text(*format)).record, record);
        }
    }
    let record = Record { players: ["-1".into(), "b".into()], ..Record::new(game) };
    assert!(record.to_text(Format::Psq).ends_with("0\r\n-1\r\nb\r\n-1\r\n-1,freestyle\r\n"));
}
