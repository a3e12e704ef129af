//! Renju games that save format 2 stored, with a double three that its release took for legal.

use gomoku_console::{GameState, link::Series, save_format};
use gomoku_engine::{Game, Outcome, Rule, Rules, Stone, parse_points};
use serde_json::{Value, json};

/// The last move is the double three.
const MOVES: &str = "h8a1f8a3g8a5h11a7h10a9i9a11j9a13g7a15h7o1e7";

fn rules() -> Value {
    json!({ "rule": "renju", "size": 15, "win": 5 })
}

fn stored(moves: &str, stoppage: &Value) -> GameState {
    let file = json!({
        "version": 2, "game": { "rules": rules(), "moves": moves }, "players": ["person", "person"],
        "black": "first", "opening": { "done": 0 }, "used_ms": [0, 0], "wins": [0, 0],
        "stoppage": stoppage,
    });
    save_format::decode(&file.to_string()).unwrap()
}

#[test]
fn a_stored_game_keeps_its_moves_and_its_result() {
    let black = Some(Outcome::Win(Stone::Black));
    for (moves, stoppage, outcome) in [
        (MOVES.to_owned(), Value::Null, None),
        (MOVES.to_owned(), json!({ "resigned": "second" }), black),
        (format!("{MOVES}o3h9"), Value::Null, black),
    ] {
        let state = stored(&moves, &stoppage);
        assert_eq!((state.game.to_string(), state.outcome()), (moves, outcome));
        let again: GameState = save_format::decode(&save_format::encode(&state)).unwrap();
        assert_eq!(again.outcome(), outcome);
    }
}

#[test]
fn a_game_that_is_lost_by_that_foul_today_stays_lost() {
    let mut state = stored("", &Value::Null);
    state.game = Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), MOVES).unwrap();
    let again: GameState = save_format::decode(&save_format::encode(&state)).unwrap();
    assert_eq!(again.outcome(), Some(Outcome::Win(Stone::White)));
}

#[test]
fn a_stored_network_game_can_go_on() {
    let turns = parse_points(MOVES).unwrap().into_iter().zip(["host", "guest"].into_iter().cycle());
    let entry = |(point, by)| json!({ "by": by, "deed": { "play": format!("{point}") }, "used_ms": [0, 0] });
    let file = json!({
        "version": 2, "meeting": { "role": "host", "address": "", "code": "K" },
        "charter": {
            "id": 1, "terms": { "rules": rules(), "head_start": 0, "serious": false },
            "names": ["", ""],
        },
        "entries": turns.map(entry).collect::<Vec<_>>(),
    });
    assert!(save_format::decode::<Series>(&file.to_string()).unwrap().is_unfinished());
}
