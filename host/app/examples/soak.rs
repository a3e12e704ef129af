//! `soak [GAMES [MILLISECONDS]]`: many fast games through the protocol, on one long-lived engine
//! for each win length. It fails on an illegal move, an overrun of the clock or growing memory.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use fastrand::Rng;
use gomoku_engine::{Engine, Game, Limits, Point, Rule, Rules, Settings};
use gomoku_protocol::Brain;
use gomoku_protocol::wire::{Lines, coordinates, numbers, rule_number};

const WIN_LENGTHS: [u8; 4] = [3, 4, 5, 6];
const REPORTS: u32 = 10;

struct Manager {
    commands: PipeWriter,
    replies: Lines<PipeReader>,
}

impl Manager {
    fn start(win: u8) -> Result<Self> {
        let ((input, commands), (replies, output)) = (io::pipe()?, io::pipe()?);
        let rules = Rules::new(Rule::Freestyle, 15, win)?;
        let mut brain = Brain::new(Engine::new(Settings::default()), rules, Limits::default());
        thread::spawn(move || brain.serve(Lines::new(input), output));
        Ok(Self { commands, replies: Lines::new(replies) })
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        self.commands.write_all(format!("{command}\n").as_bytes())?;
        self.replies.find(|line| !line.starts_with("MESSAGE")).context("the engine has gone")
    }

    /// Has the engine play both sides after a random stone, and returns the CPU time of each move,
    /// which other work on the machine cannot lengthen.
    fn play(&mut self, rules: Rules, turn_ms: u64, random: &mut Rng) -> Result<Vec<Duration>> {
        let (rule, size) = (rule_number(rules.rule()), rules.size());
        let start = format!("INFO rule {rule}\nINFO timeout_turn {turn_ms}\nSTART {size}");
        ensure!(self.ask(&start)? == "OK", "{rules} is refused");
        let first = Point::new(random.u8(..size), random.u8(..size));
        self.ask(&format!("PLAY {}", coordinates(first, size)))?;
        let (mut game, mut times) = (Game::from_moves(rules, &[first])?, Vec::new());
        while game.outcome().is_none() {
            let (asked, reply) = (ProcessTime::now(), self.ask("BEGIN")?);
            times.push(asked.elapsed());
            let point = numbers(&reply).and_then(|[x, y]| Point::from_top(x, y, size));
            let point = point.with_context(|| format!("{reply:?} after {game} in {rules}"))?;
            let barred = game.forbidden();
            let had_choice = barred.len() < game.board().empty_points().count();
            ensure!(!(had_choice && barred.contains(&point)), "{point} is a foul after {game}");
            game.play(point).with_context(|| format!("after {game} in {rules}"))?;
        }
        Ok(times)
    }
}

/// Any rules, with five in a row more often than not.
fn random_rules(random: &mut Rng) -> Rules {
    loop {
        let win = if random.bool() { 5 } else { WIN_LENGTHS[random.usize(..WIN_LENGTHS.len())] };
        let rule = Rule::ALL[random.usize(..Rule::ALL.len())];
        if let Ok(rules) = Rules::new(rule, random.u8(3..=20), win) {
            return rules;
        }
    }
}

fn resident_kib() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    Ok(line.context("no VmRSS in /proc")?.trim_end_matches("kB").trim().parse()?)
}

fn main() -> Result<()> {
    let argument = |place, default| env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (games, turn_ms): (u64, u64) = (argument(1, 2000)?, argument(2, 8)?);
    let mut managers = WIN_LENGTHS.map(Manager::start).into_iter().collect::<Result<Vec<_>>>()?;
    let (mut random, mut memory) = (Rng::with_seed(1), Vec::new());
    let (mut moves, mut overruns, mut longest) = (0, 0, Duration::ZERO);
    let batch = games.div_ceil(REPORTS.into());
    for report in 1..=u64::from(REPORTS) {
        let mut peak_kib = 0;
        for _ in 0..batch {
            let rules = random_rules(&mut random);
            let manager = &mut managers[usize::from(rules.win() - WIN_LENGTHS[0])];
            for time in manager.play(rules, turn_ms, &mut random)? {
                (moves, longest) = (moves + 1, longest.max(time));
                overruns += u32::from(time > Duration::from_millis(turn_ms));
            }
            peak_kib = peak_kib.max(resident_kib()?);
        }
        memory.push(peak_kib);
        println!(
            "{} games, {moves} moves, the longest {longest:.1?}, {overruns} over {turn_ms} ms; \
             up to {peak_kib} KiB",
            report * batch
        );
    }
    ensure!(overruns == 0, "{overruns} moves overran the clock");
    // The pattern tables come and go with the rules, so only peaks can be compared.
    let (early, late) = memory.split_at(memory.len() / 2);
    let peak = |kib: &[u64]| kib.iter().copied().max().unwrap_or(0);
    ensure!(peak(late) <= peak(early) + peak(early) / 10, "memory grew");
    Ok(())
}
