//! Files that hold no game.

use std::{fs::File, path::Path};

use fastrand::Rng;
use gomoku_engine::{Game, Rules};
use gomoku_records::{Error, MAX_FILE_BYTES, RuleChoice, openings, parse, parse_rec, read};

use crate::{FORMATS, open, random_record};

#[test]
fn each_fault_is_named() {
    for (name, text, cause) in [
        ("a.txt", "", "the file is empty"),
        ("a.psq", "8,8,0", "line 1: expected a header"),
        ("a.psq", "Piskvorky 15x20, 0:0, 0", "line 1: the board is 15x20"),
        ("a.psq", "Piskvorky 40x40, 0:0, 0", "line 1: the board is 40x40"),
        ("a.psq", "Piskvorky 15x15\n\n0,8,0", "line 3: 0,8 is off the 15x15 board"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n8,8,0", "move 2: h8 is already taken"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n?,9,0\n7,7,0", "line 3: expected a move"),
        ("a.psq", "Piskvorky 15x15\n8,8,0\n9,", "line 3: expected a move"),
        ("a.rec", "One\nTwo\n", "expected two names and then moves"),
        ("a.rec", "One\nTwo\n1,1,0\nThree", "line 4: expected a move"),
        ("a.sgf", "h8i9", "expected a game that opens with"),
        ("a.sgf", "(;B[hh];W[ig]", "the game is cut off"),
        ("a.sgf", "(;B[hh]\n;W[ig", "line 2: expected a value closed by"),
        ("a.sgf", "(;B[hh]\n\n;W[8])", "line 3: expected a point such as hh"),
        ("a.sgf", "(;B[hh];B[ig])", "move 2: black plays out of turn"),
        ("a.sgf", "(;B[hh];W[];B[ig])", "move 2: white passes"),
        ("a.sgf", "(;B[hh];AE[hh])", "line 1: AE edits the board"),
        ("a.sgf", "(;AB[aa][bb][cc])", "no game sets up 3 black and 0 white"),
        ("a.sgf", "(;SZ[9];B[jj])", "jj is off the 9x9 board"),
        ("a.sgf", "(;SZ[300])", "line 1: the board is 300x300"),
        ("a.txt", "h8 hello", "expected a point such as h8"),
        ("a.txt", "h\x008\0", "the file is not UTF-8 or ASCII text"),
    ] {
        let error = open(name, text, RuleChoice::default()).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_game_does_not_move_to_another_board() {
    let choice = RuleChoice { size: Some(20), ..RuleChoice::default() };
    let error = open("a.sgf", "(;SZ[15];B[hh])", choice).unwrap_err();
    assert!(matches!(error, Error::OtherSize { stated: 15, chosen: 20 }));
}

#[test]
fn a_huge_or_missing_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    File::set_len(file.as_file(), MAX_FILE_BYTES + 1).unwrap();
    assert!(matches!(read(file.path(), RuleChoice::default()), Err(Error::TooLarge)));
    assert!(matches!(read(Path::new("no/such.psq"), RuleChoice::default()), Err(Error::Io(_))));
}

fn mutate(text: &str, rng: &mut Rng) -> String {
    let pieces = "( ) [ ] ; : \\ , \n - x 0 255 -9223372036854775808 9223372036854775807 é \u{feff} \
                  AB[aa:zz] AW[bb] SZ[3] SZ[20] WIN[0] WIN[4] B[] W[tt] RE[B+] RU[9]";
    let mut chars: Vec<_> = text.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=chars.len());
        let end = (start + rng.usize(..4)).min(chars.len());
        let piece = rng.choice(pieces.split(' ').collect::<Vec<_>>()).filter(|_| rng.u8(..4) > 0);
        chars.splice(start..end, piece.unwrap_or_default().chars());
    }
    chars.into_iter().collect()
}

#[test]
fn mutated_files_give_a_game_that_can_be_saved_again_or_a_short_error() {
    let (mut rng, choice) = (Rng::with_seed(2), RuleChoice::default());
    let (mut games, mut errors) = (0, 0);
    for _ in 0..200 {
        let mut record = random_record(&mut rng);
        let moves = &record.game.moves()[..record.game.moves().len().min(9)];
        record.game = Game::from_moves(record.game.rules(), moves).unwrap();
        for (format, _) in FORMATS.into_iter().cycle().take(60) {
            let text = mutate(&record.to_text(format), &mut rng);
            let headless = text.split_once('\n').map_or("", |(_, rest)| rest);
            for result in [parse(&text, format, choice), parse_rec(headless, choice)] {
                match result.map(|reading| reading.record) {
                    Ok(record) => {
                        let saved = parse(&record.to_text(FORMATS[1].0), FORMATS[1].0, choice);
                        assert_eq!(saved.unwrap().record.game, record.game, "{text:?}");
                        games += 1;
                    }
                    Err(error) => {
                        assert!(error.to_string().len() < 400, "{error}");
                        errors += 1;
                    }
                }
            }
        }
    }
    assert!(games > 1000 && errors > 1000, "{games} games and {errors} errors");
}

#[test]
fn mutated_openings_are_playable_or_refused() {
    let (mut rng, rules) = (Rng::with_seed(3), Rules::default());
    let lists = (0..5000).map(|_| mutate("0,0, 1,-1, -7,7\nh8i9j10\n", &mut rng));
    let games: Vec<_> =
        lists.filter_map(|text| openings::parse(&text, rules).ok()).flatten().collect();
    assert!(games.len() > 100);
    for game in games {
        assert_eq!(openings::parse(&openings::to_offsets(&game), rules).unwrap(), [game]);
    }
}
