//! Each command, good and bad.

use gomoku_engine::{Game, Point, Rule, Rules};
use gomoku_protocol::wire::numbers;

use crate::{QUICK, at, brain, replies, stones, transcript, without_messages};

fn point(reply: &str, size: u8) -> Point {
    let [x, y] = numbers(reply).unwrap_or_else(|| panic!("{reply:?} is not a move"));
    Point::from_top(x, y, size).unwrap()
}

#[test]
fn the_first_move_is_the_centre_of_any_square_board() {
    let script = "START 20;BEGIN;RESTART;BEGIN;RECTSTART 9,9;BOARD;DONE;START 5;BEGIN";
    assert_eq!(replies(script), ["OK", "10,10", "OK", "10,10", "OK", "4,4", "OK", "2,2"]);
}

#[test]
fn about_gives_name_and_version() {
    assert!(replies("about")[0].starts_with(r#"name="gomoku", version=""#));
}

#[test]
fn it_blocks_even_when_lost() {
    let lost = stones("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10");
    assert_eq!(replies(&format!("START 15;BOARD;{lost}")), ["OK", &at("e7")]);
}

#[test]
fn it_moves_when_the_only_block_is_forbidden() {
    let position = "h8g6f6g5f7g4h7g3g2a1";
    let answer = replies(&format!("START 15;INFO rule 4;BOARD;{}", stones(position)));
    let mut game = Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), position).unwrap();
    game.play(point(&answer[1], 15)).unwrap();
    assert_eq!(game.outcome(), None);
}

#[test]
fn the_rule_may_come_before_or_after_start() {
    // d1 makes six. White's four wins at o5 unless that wins first.
    let board = stones("a1o1b1o2c1o3e1o4f1i15");
    for (rule, best) in [(0, "d1"), (1, "o5"), (4, "o5"), (2, "d1"), (8, "d1"), (9, "o5")] {
        for head in [format!("INFO rule {rule};START 15"), format!("START 15;info RULE {rule}")] {
            assert_eq!(replies(&format!("{head};BOARD;{board}")), ["OK", &at(best)], "{head}");
        }
    }
}

#[test]
fn stones_in_any_order_may_hold_an_overline_that_did_not_win() {
    let own = "0,0,1;1,0,1;2,0,1;3,0,1;4,0,1;5,0,1";
    let opponent = "14,14,2;14,13,2;14,12,2;14,11,2;7,7,2;9,3,2;2,9,2";
    let script = |rule| format!("START 15;INFO rule {rule};BOARD;{opponent};{own};DONE");
    assert_eq!(replies(&script(1)), ["OK", "14,10"]);
    assert_eq!(replies(&script(0)), ["OK", "ERROR the game is over"]);
}

#[test]
fn rule_two_is_renju_only_to_yixin_board() {
    let game = format!("START 15;INFO rule 2;BOARD;{}", stones("a1o1b1o2c1o3e1o4f1i15"));
    assert_eq!(replies(&game), ["OK", &at("d1")]);
    assert_eq!(replies(&format!("yxshowinfo;{game}")), ["OK", &at("o5")]);
}

#[test]
fn a_board_may_be_any_diagram() {
    let script = "START 15;BOARD;0,0,2;1,0,2;2,0,2;3,0,2;DONE";
    assert_eq!(replies(script), ["OK", "4,0"]);
    // Whoever is listed first is black, and so may not make six.
    let (own, other) = ("0,0,1;1,0,1;2,0,1;4,0,1;5,0,1", "9,9,2");
    let renju =
        |lines: String| replies(&format!("START 15;INFO rule 4;BOARD;{lines};DONE")).remove(1);
    assert_ne!(renju(format!("{own};{other}")), "3,0");
    assert_eq!(renju(format!("{other};{own}")), "3,0");
}

#[test]
fn a_pass_is_minus_one_twice() {
    let four = "yxboard;0,0,1;-1,-1,2;1,0,1;-1,-1,2;2,0,1;-1,-1,2;3,0,1;done";
    let script = format!("START 15;{four};TURN -1,-1;TAKEBACK 4,0;TAKEBACK -1,-1;TURN 4,0");
    let answers = replies(&script);
    assert_eq!(answers[..4], ["OK", "4,0", "OK", "OK"]);
    // White has blocked this time, so the game goes on.
    point(&answers[4], 15);
}

#[test]
fn a_hash_table_too_large_for_the_turn_waits_for_the_next_game() {
    let script =
        "START 15\nINFO timeout_turn 50\nINFO hash_size 40000\nBEGIN\nTURN 0,0\nRESTART\nBEGIN";
    let output = transcript(brain(QUICK), script);
    let messages: Vec<_> = output.iter().filter(|line| line.contains("hash table")).collect();
    assert!(
        matches!(messages[..], [message] if message.contains("3 MiB until the next game")),
        "{output:?}"
    );
}

#[test]
fn a_stone_taken_back_is_gone() {
    let board = stones("h8a1i8a3j8a5k8g8");
    let (five, block) = (at("l8"), at("g8"));
    let script = format!("START 15;BOARD;{board};TAKEBACK {five};TAKEBACK {block};TURN {five}");
    assert_eq!(replies(&script), ["OK", &five, "OK", "OK", &block]);
}

#[test]
fn play_puts_down_the_managers_choice() {
    assert_eq!(replies("START 15;PLAY 3,4;TURN 3,4"), ["OK", "3,4", "ERROR 3,4 is already taken"]);
}

#[test]
fn yixin_boards_lower_case_dialect_is_understood() {
    let board = stones("h8a1i8a3j9a5j10o15").to_lowercase();
    let script = format!(
        "yxshowinfo;start 15 15;info rule 2;info max_depth 2;info hash_size 64;info thread_num 1;\
         yxboard;done;yxshowforbid;yxstop;yxhashclear;yxboard;{board};yxshowforbid"
    );
    assert_eq!(replies(&script), ["OK", "FORBID .", "FORBID 0907."]);
}

#[test]
fn yxboard_may_leave_either_side_to_move() {
    let script = "start 15;yxboard;0,0,2;9,9,1;1,0,2;9,11,1;2,0,2;12,2,1;done;turn 3,0";
    assert_eq!(replies(script), ["OK", "4,0"]);
}

#[test]
fn swap2_offers_three_stones_and_takes_the_better_side() {
    let offer = &replies("START 15;SWAP2BOARD;DONE")[1];
    let moves: Vec<_> = offer.split(' ').map(|stone| point(stone, 15)).collect();
    assert_eq!(Game::from_moves(Rules::default(), &moves).unwrap().moves().len(), 3);
    assert_eq!(replies("START 15;SWAP2BOARD;7,7;0,0;8,7;DONE")[1], "SWAP");
    point(&replies("START 15;SWAP2BOARD;0,0;7,7;14,0;8,7;0,14;DONE")[1], 15);
}

#[test]
fn a_bad_line_gets_one_reply_and_changes_nothing() {
    let block = at("e1");
    let before = format!("START 15;YXBOARD;{}", stones("a1h8b1h10c1o15"));
    for (bad, reply) in [
        ("FLY 1,2", "UNKNOWN command \"FLY\""),
        ("7,7", "UNKNOWN command \"7,7\""),
        ("START 4", "ERROR win length 5 does not fit a board of size 4"),
        ("START 21", "ERROR board size 21 is outside 3 to 20"),
        ("START -1", "ERROR no board has size -1"),
        ("START", "ERROR expected a board size"),
        ("RECTSTART 15,20", "ERROR only square boards are played"),
        ("TURN 15,0", "ERROR 15,0 is off the board"),
        ("TURN 7,7", "ERROR 7,7 is already taken"),
        ("TURN h8", "ERROR expected a point as x,y"),
        ("TAKEBACK 1,1", "ERROR 1,1 is empty"),
        ("DONE", "ERROR DONE follows no BOARD"),
        ("BOARD;1,1,2;oops;99,1,1;DONE", "ERROR expected x,y,owner or DONE"),
        ("BOARD;1,1,2;1,1,1;DONE", "ERROR 1,1 is already taken"),
        ("BOARD;1,1,3;DONE", "ERROR continuous games are not played"),
        ("BOARD;1,1,2", "ERROR expected DONE before TURN"),
        ("SWAP2BOARD;1,1;DONE", "ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1"),
    ] {
        let script = format!("{before};{bad};TURN {}", at("d1"));
        assert_eq!(replies(&script), ["OK", reply, &block], "{bad}");
    }
}

#[test]
fn info_never_replies_and_its_faults_wait_for_the_move() {
    let script = "INFO\nINFO colour blue\nINFO timeout_turn soon\nINFO rule 3\nSTART 15\nBEGIN\n\
                  INFO rule 0\nBEGIN";
    let output = transcript(brain(QUICK), script);
    assert_eq!(output[..2], ["OK", "ERROR rule 3 is not played; 0, 1, 4, 8 and 9 are"]);
    assert_eq!(output[2], "MESSAGE INFO timeout_turn is not a number and was ignored");
    assert_eq!(output.last().unwrap(), "7,7");
}

#[test]
fn any_line_end_and_padding_will_do() {
    let script = "\u{feff}start\t15\r\r\n\n  board \r7 , 7 , 2\r\nDone\ntakeback 7,7";
    assert_eq!(replies(script), replies("START 15;BOARD;7,7,2;DONE;TAKEBACK 7,7"));
    assert_eq!(replies(script).len(), 3);
}

#[test]
fn after_random_input_a_new_game_starts_cleanly() {
    let words: Vec<_> = "START;RECTSTART;RESTART;BEGIN;TURN;TURN;TURN;PLAY;TAKEBACK;BOARD;YXBOARD;\
        SWAP2BOARD;DONE;DONE;YXSHOWFORBID;YXHASHCLEAR;YXSTOP;ABOUT;INFO rule;INFO timeout_turn;\
        INFO timeout_match;INFO time_left;INFO max_depth;INFO max_node;INFO max_memory;;;;"
        .split(';')
        .collect();
    let odd =
        ["-1", "255", "256", "4294967296", "-9223372036854775808", "9223372036854775807", "é"];
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut script = b"START 6\n".to_vec();
        for _ in 0..200 {
            let count = *rng.choice(&[0, 1, 2, 2, 2, 3]).unwrap();
            let mut value = || match rng.u8(..8) {
                0 => (*rng.choice(&odd).unwrap()).to_owned(),
                _ => rng.u8(..7).to_string(),
            };
            let values = (0..count).map(|_| value()).collect::<Vec<_>>().join(",");
            script.extend(format!("{} {values}", rng.choice(&words).unwrap()).bytes());
            script.extend((rng.u8(..20) == 0).then(|| rng.u8(..)));
            script.push(b'\n');
        }
        script.extend(b"START 15\nINFO rule 0\nBEGIN\n");
        let output = without_messages(transcript(brain(QUICK), script));
        assert_eq!(output[output.len() - 2..], ["OK", "7,7"], "seed {seed}");
    }
}
