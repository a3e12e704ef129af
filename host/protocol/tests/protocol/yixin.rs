//! Yixin-Board's commands, as it sends them.

use gomoku_engine::Limits;

use crate::{QUICK, at, brain, stones, transcript};

/// What is said after the greeting.
fn output(script: &str) -> Vec<String> {
    let greeting = "info show_detail 1;yxshowinfo;START 15 15;INFO rule 2;";
    let brain = brain(Limits { nodes: Some(60_000), ..QUICK });
    let mut lines = transcript(brain, format!("{greeting}{script}").replace(';', "\n"));
    let greeted: Vec<_> = lines.drain(..3).collect();
    assert!(greeted[0].starts_with("MESSAGE INFO MAX_THREAD_NUM ") && greeted[2] == "OK");
    assert!(
        !lines.iter().any(|it| it.starts_with("ERROR") || it.starts_with("UNKNOWN")),
        "{lines:?}"
    );
    lines
}

/// The lines with no numbers.
fn forms(script: &str) -> String {
    let words = output(script).join(" | ").replace("MESSAGE ", "");
    words.split(' ').filter(|word| word.parse::<u8>().is_err()).collect::<Vec<_>>().join(" ")
}

#[test]
fn database_commands_get_no_reply() {
    let script = "yxquerydatabaseall;7,7;done;yxedittvddatabase 2 -1 5 0;7,7;done;yxdbcheck;\
                  yxblockpathreset;yxdeletedatabaseall wl;done";
    assert!(output(script).is_empty());
    assert_eq!(
        output("yxsetdatabase;begin;yxhashload;restart").len(),
        2,
        "those are names of files"
    );
}

#[test]
fn a_search_is_followed_live_with_points_named_as_the_board_shows_them() {
    // Its row 0, column 4 is its e15.
    let lines = output("board;0,0,2;7,7,1;0,1,2;9,9,1;0,2,2;11,7,1;0,3,2;done");
    assert!(lines.contains(&"MESSAGE REALTIME BEST 0,4".to_owned()), "{lines:?}");
    assert!(lines.iter().any(|line| line.starts_with("MESSAGE REALTIME PV e15")), "{lines:?}");

    let lines = output(&format!("yxboard;{};yxnbest 3", stones("h8i9j8")));
    assert!(lines.iter().any(|line| line.starts_with("MESSAGE (3) depth")), "{lines:?}");
    assert!(lines.contains(&format!("MESSAGE REALTIME BEST {}", lines.last().unwrap())));

    let lines = output(&format!("yxboard;{};yxsearchdefend", stones("a1h8a2h9a3h10a4")));
    assert_eq!(lines.iter().filter(|line| line.contains("REALTIME LOSE")).count(), 217);
    assert_eq!(lines.last(), Some(&at("a5")));
}

#[test]
fn a_blocked_point_is_not_played_until_it_is_freed() {
    let (board, five) = (format!("start 15 15;board;{}", stones("a1h8a2h9a3h10a4o1")), at("a5"));
    let answer = |before: &str| output(&format!("{before};{board}")).pop().unwrap();
    let block = format!("yxblock;{five};done");
    assert_ne!(answer(&block), five);
    assert_eq!(answer(&format!("{block};yxblockundo;{five};done")), five);
    assert_eq!(answer(&format!("{block};yxblockreset")), five);
    assert_ne!(answer(&format!("yxforbid add {five} 0")), five);
    assert_eq!(answer(&format!("yxforbid add {five} 1")), five);
}

#[test]
fn every_step_of_an_opening_gets_the_messages_that_it_waits_for() {
    let (strong, weak) = (stones("h8a1i8"), stones("a1h8o15"));
    for (script, expected) in [
        ("yxswap2step1".to_owned(), "SWAP2 MOVE1 | SWAP2 MOVE2 | SWAP2 MOVE3"),
        (format!("yxboard;{strong};yxswap2step2"), "SWAP2 SWAP1 YES"),
        (format!("yxboard;{weak};yxswap2step2"), "SWAP2 SWAP1 NO"),
        (format!("yxboard;{};yxswap2step3", stones("h8a1i8a15h9")), "SWAP2 SWAP2 YES"),
        (format!("yxboard;{};yxswap2step3", stones("a1h8o15i8a15")), "SWAP2 SWAP2 NO"),
        ("yxsoosorvstep1".into(), "SOOSORV MOVE1 | SOOSORV MOVE2 | SOOSORV MOVE3"),
        ("yxsoosorvstep3;7,7;7,6;8,6;done".into(), "SOOSORV MOVE4"),
        ("yxsoosorvstep4 1;7,7;7,6;8,6;0,0;done".into(), "SOOSORV SWAP2 NO"),
        (
            "yxsoosorvstep5 2;7,7;7,6;8,6;9,5;done".into(),
            "SOOSORV MOVE5 REFRESH | SOOSORV MOVE5 | SOOSORV MOVE5 | SOOSORV MOVE5 DONE",
        ),
    ] {
        assert_eq!(forms(&script), expected);
    }
    assert!(forms("yxsoosorvstep2;7,7;7,6;8,6;done").starts_with("SOOSORV SWAP1 "));
    assert_eq!(
        output("yxsoosorvstep6;7,7;7,6;8,6;9,5;8,7;14,14;done"),
        ["MESSAGE SOOSORV MOVE5C 14 14"]
    );
    assert_eq!(output(&format!("yxboard;{weak};yxbalancetwo 0")).len(), 2);
}
