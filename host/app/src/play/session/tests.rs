//! The real-time loop on a card that has stalled: a named pipe in the place of the first save.

use std::fs;
use std::sync::{Arc, Mutex};
use std::thread;

use gomoku_console::{Opponent, Store};
use gomoku_engine::{Engine, Game, Limits, Rules};
use gomoku_input::Input;

use super::*;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

struct Player {
    inputs: Arc<Mutex<Vec<Input>>>,
    pictures: Sender<View>,
}

impl Frontend for Player {
    fn poll(&mut self, send: &mut dyn FnMut(DeviceEvent)) -> Result<bool> {
        self.inputs.lock().unwrap().drain(..).map(Into::into).for_each(send);
        Ok(true)
    }

    fn show(&mut self, view: &View, _: Option<Pixel>) -> Result<()> {
        Ok(self.pictures.send(view.clone())?)
    }

    fn has_keyboard(&self) -> bool {
        false
    }
}

#[test]
fn stones_are_drawn_before_they_are_saved_and_events_and_signals_wait_for_the_saves() {
    // SAFETY: it installs no handler. The tests themselves may run under `nohup`.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
    [libc::SIGTERM, libc::SIGINT, libc::SIGHUP].into_iter().for_each(interrupt_stalled_saves);
}

fn interrupt_stalled_saves(signal: i32) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    assert!(Command::new("mkfifo").arg(path("place.json")).status().unwrap().success());
    let home = UserFolder::new(folder.path().into());
    let events = Events::create(&path("events")).unwrap();
    let (inputs, (pictures, shown)) = (Arc::default(), mpsc::channel());
    let player = Player { inputs: Arc::clone(&inputs), pictures };
    let play = thread::spawn(move || {
        let mut console = Console::new(Store::default(), 1);
        console.start(Opponent::Friend, Game::new(Rules::default()));
        let engine = Engine::new(Default::default());
        let runner = TaskRunner::new(engine, Limits::default(), home.clone());
        let mut session = Session::new(console, runner, Saver::spawn(home).unwrap(), Some(events));
        session.attach(Box::new(player));
        session.run()
    });

    let points = gomoku_engine::parse_points("h8a1i8a2j8a3k8a4l8").unwrap();
    inputs.lock().unwrap().extend(points.into_iter().map(Input::Typed));
    while shown.recv_timeout(TIMEOUT).unwrap().board.game.outcome().is_none() {}
    signal_hook::low_level::raise(signal).unwrap();
    assert!(!path("games").exists());
    assert_eq!(fs::read_to_string(path("events")).unwrap(), "");

    fs::read(path("place.json")).unwrap();
    play.join().unwrap().unwrap();
    let events = fs::read_to_string(path("events")).unwrap();
    assert_eq!((events.matches("\"move\"").count(), events.matches("\"over\"").count()), (9, 1));
    assert!(fs::read_to_string(path("games/0001.json")).unwrap().contains("a4l8"));
}
