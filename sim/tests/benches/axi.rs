//! The bus slave between a master that stalls at random and pages that answer late or never.

use std::collections::VecDeque;

use fastrand::Rng;
use gomoku_bench::{Burst, BurstKind, Model};
use gomoku_registers::{NO_ANSWER, PAGE_TIMEOUT_CYCLES};
use gomoku_sim::designs;

/// A word address, and the word if it is written.
type Access = (u32, Option<u32>);

/// Pages from here up never answer.
const FIRST_DEAD_PAGE: u32 = 14;

fn random_burst(rng: &mut Rng) -> Burst {
    let kind =
        rng.choice([BurstKind::Fixed, BurstKind::Incrementing, BurstKind::Wrapping]).unwrap();
    let beats =
        if kind == BurstKind::Wrapping { 2 << rng.u8(..4) } else { 1 + rng.u8(..16) * rng.u8(..2) };
    let size = rng.choice([0, 1, 2, 2, 2]).unwrap();
    // No burst may cross a 4 KB boundary.
    let address = rng.u32(..512) << 12 | rng.u32(..4096 - 64) >> size << size;
    Burst { id: rng.u16(..4096), address, beats, size, kind }
}

/// The word address of each beat, by the AXI specification's formulas.
fn words(burst: Burst) -> impl Iterator<Item = u32> {
    let (bytes, beats) = (1 << burst.size, u32::from(burst.beats));
    let boundary = burst.address / (bytes * beats) * (bytes * beats);
    (0..beats).map(move |beat| match burst.kind {
        BurstKind::Fixed => burst.address / 4,
        BurstKind::Incrementing => (burst.address + beat * bytes) / 4,
        BurstKind::Wrapping => {
            (boundary + (burst.address - boundary + beat * bytes) % (bytes * beats)) / 4
        }
    })
}

fn is_dead(word: u32) -> bool {
    word >> 15 >= FIRST_DEAD_PAGE
}

fn contents(word: u32) -> u32 {
    word.wrapping_mul(0x9e37_79b9)
}

/// The master's channels, the pages and the scoreboard.
struct Bench {
    model: Model,
    rng: Rng,
    /// A channel is ready on one cycle in so many, at random.
    ready_period: u8,
    read_bursts: VecDeque<Burst>,
    write_bursts: VecDeque<Burst>,
    /// Data, strobes and last.
    write_beats: VecDeque<[u64; 3]>,
    /// ID, data and last.
    expected_reads: VecDeque<[u64; 3]>,
    expected_responses: VecDeque<u16>,
    page_reads: VecDeque<Access>,
    page_writes: VecDeque<Access>,
    /// The access that a page is working on, and the cycles until it answers.
    page_busy: Option<(Access, u32)>,
    timeouts_due: usize,
}

impl Bench {
    fn new(seed: u64) -> Self {
        let mut bench = Self {
            model: Model::new(&designs::AXI_SLAVE).recording("axi", seed),
            rng: Rng::with_seed(seed),
            ready_period: [1, 2, 8][seed as usize % 3],
            read_bursts: VecDeque::new(),
            write_bursts: VecDeque::new(),
            write_beats: VecDeque::new(),
            expected_reads: VecDeque::new(),
            expected_responses: VecDeque::new(),
            page_reads: VecDeque::new(),
            page_writes: VecDeque::new(),
            page_busy: None,
            timeouts_due: 0,
        };
        for _ in 0..100 {
            bench.plan_read();
            bench.plan_write();
        }
        bench
    }

    fn plan_read(&mut self) {
        let burst = random_burst(&mut self.rng);
        self.read_bursts.push_back(burst);
        for (word, beat) in words(burst).zip(1..) {
            let data = if is_dead(word) { NO_ANSWER } else { contents(word) };
            self.expected_reads.push_back([
                burst.id.into(),
                data.into(),
                (beat == burst.beats).into(),
            ]);
            self.page_reads.push_back((word, None));
        }
    }

    fn plan_write(&mut self) {
        let burst = random_burst(&mut self.rng);
        self.write_bursts.push_back(burst);
        self.expected_responses.push_back(burst.id);
        for (word, beat) in words(burst).zip(1..) {
            let whole = burst.size == 2 && self.rng.u8(..8) > 0;
            let (data, strobes) = (self.rng.u32(..), if whole { 15 } else { self.rng.u64(..15) });
            self.write_beats.push_back([data.into(), strobes, (beat == burst.beats).into()]);
            self.page_writes.extend(whole.then_some((word, Some(data))));
        }
    }

    fn get(&self, name: &str) -> u64 {
        self.model.read(name)
    }

    fn set(&mut self, name: &str, value: impl Into<u64>) {
        self.model.drive(name, value);
    }

    fn is_ready(&mut self) -> bool {
        self.rng.u8(..self.ready_period) == 0
    }

    fn drive_master(&mut self) {
        if self.get("axi_arvalid") == 0
            && self.is_ready()
            && let Some(burst) = self.read_bursts.pop_front()
        {
            burst.offer(&mut self.model, "ar");
        }
        if self.get("axi_awvalid") == 0
            && self.is_ready()
            && let Some(burst) = self.write_bursts.pop_front()
        {
            burst.offer(&mut self.model, "aw");
        }
        // Data may come before its address.
        if self.get("axi_wvalid") == 0
            && self.is_ready()
            && let Some([data, strobes, last]) = self.write_beats.pop_front()
        {
            for (name, value) in [
                ("axi_wdata", data),
                ("axi_wstrb", strobes),
                ("axi_wlast", last),
                ("axi_wvalid", 1),
            ] {
                self.set(name, value);
            }
        }
        for ready in ["axi_rready", "axi_bready"] {
            let is_ready = self.is_ready();
            self.set(ready, is_ready);
        }
    }

    fn drive_pages(&mut self) {
        let (word, data) = (
            (self.get("page") << 15 | self.get("bus_address")) as u32,
            self.get("bus_write_data") as u32,
        );
        let (mut done, mut read_data) = (false, self.rng.u32(..));
        if let Some((access, cycles)) = self.page_busy.take() {
            assert_eq!(
                (word, access.1.and(Some(data))),
                access,
                "the access changed before its answer"
            );
            match cycles {
                1 => (done, read_data) = (true, contents(word)),
                _ => self.page_busy = Some((access, cycles - 1)),
            }
        }
        self.set("bus_done", done);
        self.set("bus_read_data", read_data);

        let writing = self.get("bus_write") == 1;
        if writing || self.get("bus_read") == 1 {
            assert!(self.page_busy.is_none() && !done, "a strobe came during an access");
            let access = (word, writing.then_some(data));
            assert_eq!(
                Some(access),
                if writing { &mut self.page_writes } else { &mut self.page_reads }.pop_front()
            );
            let cycles = self.rng.choice([1, 1, 1, 1, 2, 3, 9, PAGE_TIMEOUT_CYCLES]).unwrap();
            self.page_busy = (!is_dead(word)).then_some((access, cycles));
            self.timeouts_due += usize::from(is_dead(word));
        }
        if self.get("timed_out") == 1 {
            self.timeouts_due =
                self.timeouts_due.checked_sub(1).expect("a live page was timed out");
        }
    }

    /// Checks the answers on offer, makes the clock edge, and tells whether any channel moved.
    fn cycle(&mut self) -> bool {
        self.drive_master();
        self.drive_pages();
        let [r, b] = ["axi_rvalid", "axi_bvalid"].map(|valid| self.get(valid) == 1);
        if r {
            let answer = ["axi_rid", "axi_rdata", "axi_rlast"].map(|name| self.get(name));
            assert_eq!((Some(&answer), self.get("axi_rresp")), (self.expected_reads.front(), 0));
        }
        if b {
            assert_eq!(
                (Some(&(self.get("axi_bid") as u16)), self.get("axi_bresp")),
                (self.expected_responses.front(), 0)
            );
        }
        let moves = ["ar", "aw", "w", "r", "b"].map(|channel| {
            self.get(&format!("axi_{channel}valid")) & self.get(&format!("axi_{channel}ready")) == 1
        });
        self.model.tick();

        for (valid, moved) in ["axi_arvalid", "axi_awvalid", "axi_wvalid"].into_iter().zip(moves) {
            if moved {
                self.set(valid, false);
            }
        }
        let [.., r_moved, b_moved] = moves;
        assert!(!r || r_moved || self.get("axi_rvalid") == 1, "read data was withdrawn");
        assert!(!b || b_moved || self.get("axi_bvalid") == 1, "a write response was withdrawn");
        self.expected_reads.drain(..usize::from(r_moved));
        self.expected_responses.drain(..usize::from(b_moved));
        moves.contains(&true)
    }

    fn run(&mut self) {
        while !(self.expected_reads.is_empty() && self.expected_responses.is_empty()) {
            assert!((0..400).any(|_| self.cycle()), "the bus hangs");
        }
        assert!(!(0..100).any(|_| self.cycle()));
        assert_eq!((self.page_reads.len(), self.page_writes.len(), self.timeouts_due), (0, 0, 0));
    }
}

#[test]
fn random_bursts_stalls_and_ids_all_get_the_right_response() {
    (0..12).for_each(|seed| Bench::new(seed).run());
}

#[test]
fn the_bridges_reset_drops_a_transaction_at_any_point() {
    for seed in 0..6 {
        let mut interrupted = Bench::new(seed);
        (0..50 + 37 * seed).for_each(|_| _ = interrupted.cycle());
        for (name, value) in
            [("axi_arvalid", false), ("axi_awvalid", false), ("axi_wvalid", false), ("reset", true)]
        {
            interrupted.set(name, value);
        }
        interrupted.model.run(2);
        interrupted.set("reset", false);
        interrupted.model.settle();
        Bench { model: interrupted.model, ..Bench::new(100 + seed) }.run();
    }
}
