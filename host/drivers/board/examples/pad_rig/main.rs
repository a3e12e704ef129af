//! Plays `gomoku` from emulated Xbox One pads, through the kernel's real xpad driver.
//!
//! It runs inside the guest of `scripts/check-arm`, and needs that guest's modules. With no argument
//! it starts the program itself and puts it through trials. `pad_rig GAMES SEED` plays on the console
//! that the card has started, and then switches it off. `pad_rig board` only stands in for the FPGA.

mod board;
mod events;
mod gadget;
mod game;
mod hid;
mod player;

use std::process::Command;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use board::Board;
use gadget::{A, D_PAD, DRIFT, Gadget, Motors, START, STICK, TIMEOUT};
use game::{Game, Place};

/// Longer than a held direction takes to repeat, and than a lost pad takes to be noticed.
const A_WHILE: Duration = Duration::from_millis(1500);

fn main() -> Result<()> {
    if let [games, seed] = &Vec::from_iter(std::env::args().skip(1))[..] {
        return player::play(games.parse()?, seed.parse()?);
    }
    let mut board = Board::new()?;
    if std::env::args().any(|it| it == "board") {
        std::fs::write("/rig/run/board", "")?;
        loop {
            thread::park();
        }
    }
    let (mut first, mut second) = (Gadget::new(0)?, Gadget::new(1)?);
    let rumbles = doctor(&mut first)?;
    against_the_computer(&mut first, rumbles)?;
    two_people(&mut first, &mut second, rumbles, &mut board)?;
    peripherals()?;
    println!("pad rig: passed");
    Ok(())
}

/// Gives the turn rumble and the end rumble, as they arrive over USB.
fn doctor(pad: &mut Gadget) -> Result<[Motors; 2]> {
    pad.plug()?;
    thread::sleep(A_WHILE);
    let report = String::from_utf8(Command::new("gomoku").arg("doctor").output()?.stdout)?;
    println!("The doctor, on a board whose accelerator is only memory:\n{report}");
    ensure!(report.contains("failed  accelerator"), "the doctor should fail there and no sooner");
    ensure!(report.contains("pad 1 is Microsoft"), "the doctor missed the pad");
    let [turn, end] = [(); 2].map(|()| pad.rumble(A_WHILE).context("the doctor sent no rumble"));
    let (turn, end) = (turn?, end?);
    ensure!(turn != end, "both rumbles are {turn:?}");
    println!("ok: the pad gets motor speeds {turn:?} for a turn and {end:?} for the end");
    pad.unplug()?;
    Ok([turn, end])
}

fn feel(pad: &mut Gadget, expected: Motors) -> Result<()> {
    let felt = pad.rumble(TIMEOUT);
    ensure!(felt == Some(expected), "expected the rumble {expected:?}, but got {felt:?}");
    Ok(())
}

fn against_the_computer(pad: &mut Gadget, [turn, end]: [Motors; 2]) -> Result<()> {
    let mut game = Game::start(&["--mode", "ai", "--level", "master", "--depth", "3"])?;
    thread::sleep(A_WHILE);
    game.plug(pad, "0")?;
    println!("ok: a pad plugged in after the start is found");

    // Far apart, so that the computer wins soon.
    let mut places = [2, 5, 11, 14].into_iter().flat_map(|row| [2, 6, 10, 14].map(|c| (c, row)));
    for round in 0.. {
        pad.forget_rumbles();
        match round {
            1 => {
                pad.hold(&[DRIFT])?;
                thread::sleep(A_WHILE);
            }
            2 => replug(pad, &mut game)?,
            3 => overflow(pad, &game)?,
            _ => {}
        }
        let target: Place = places.find(|&place| game.is_empty(place)).context("nobody won")?;
        game.place(pad, [D_PAD, STICK][round % 2], target)?;
        let reply = game.next(&["move"])?;
        println!(
            "ok: {} by {}, answered at {}",
            game::name(target),
            ["D-pad", "stick"][round % 2],
            reply["point"]
        );
        let next = game.next(&["rumble", "over"])?;
        if next["reason"] != "turn" {
            ensure!(round > 3, "the game ended before every trial was made");
            feel(pad, end)?;
            println!(
                "ok: the game is over, after a turn rumble at each turn and then the end rumble"
            );
            break;
        }
        feel(pad, turn)?;
    }
    drop(game);
    pad.unplug()
}

/// The next stone lands where it is aimed only if the game paused and nothing stayed held.
fn replug(pad: &mut Gadget, game: &mut Game) -> Result<()> {
    game.pull_while_holding(pad)?;
    game.plug(pad, "0")?;
    // Start resumes a paused game, and would pause a running one.
    pad.tap(START)?;
    println!("ok: unplugged with a direction held, plugged in again and resumed");
    Ok(())
}

/// Overflows the kernel's event queue, so that the program meets `SYN_DROPPED`.
fn overflow(pad: &mut Gadget, game: &Game) -> Result<()> {
    game.while_stopped(|| (0..400).try_for_each(|_| pad.tap(DRIFT)))?;
    thread::sleep(A_WHILE);
    println!("ok: 800 reports sent while the program was stopped");
    Ok(())
}

fn two_people(
    black: &mut Gadget,
    white: &mut Gadget,
    [turn, end]: [Motors; 2],
    board: &mut Board,
) -> Result<()> {
    let mut game = Game::start(&["--mode", "pvp"])?;
    game.plug(black, "0")?;
    game.plug(white, "1")?;
    // Out of turn: were it taken, the first stone would land at the centre.
    white.tap(A)?;
    for column in 1..=4 {
        game.place(black, D_PAD, (column, 7))?;
        feel(white, turn)?;
        game.place(white, STICK, (column, 9))?;
        feel(black, turn)?;
    }
    // From d9 to e7 on the board's own keys: right, down twice, and A.
    [(0, 2), (1, 2), (1, 2), (1, 0)].into_iter().try_for_each(|(sw, key)| board.tap(sw, key))?;
    ensure!(game.next(&["over"])?["result"] == "black");
    feel(black, end)?;
    feel(white, end)?;
    println!(
        "ok: two pads play a colour each, each feels only its own turn, and both feel the end"
    );
    println!("ok: the board's keys placed the winning stone");
    Ok(())
}

fn peripherals() -> Result<()> {
    let mut game = Game::start(&["--mode", "pvp"])?;
    thread::sleep(A_WHILE);
    hid::plug()?;
    thread::sleep(2 * A_WHILE);
    let mut expect = |kind, point: &str, device| {
        let event = game.next(&["move", "undo"])?;
        ensure!(event["event"] == kind && event["point"] == point, "the {device} gave {event}");
        println!("ok: a USB {device} gave {event}");
        Ok(())
    };
    [hid::RIGHT, hid::ENTER].into_iter().try_for_each(hid::type_key)?;
    expect("move", "i8", "keyboard")?;
    hid::type_key(hid::BACKSPACE)?;
    expect("undo", "i8", "keyboard")?;
    hid::click([300, 120])?;
    expect("move", "c12", "mouse")?;
    hid::touch([485, 297])?;
    expect("move", "j5", "tablet")
}
