//! Every point's registers, the threats among them, and the best move.

use rust_hdl::prelude::*;

use super::knockout::{Duel, Knockout};
use super::layout::{BANKS, points_of};
use super::site::Site;
use super::words::{Candidate, Mark, Sieve};

/// The points of one bank, and their best move two cycles after the sieve.
#[derive(LogicBlock, Default)]
struct Heat {
    pub clock: Signal<In, Clock>,
    pub threats_address: Signal<In, Bits<4>>,
    pub new_threats: Signal<In, Bits<10>>,
    pub mark_address: Signal<In, Bits<4>>,
    pub new_mark: Signal<In, Mark>,
    pub sieve: Signal<In, Sieve>,
    /// The OR of the points' outputs.
    pub threats: Signal<Out, Bits<10>>,
    pub fives: Signal<Out, Bits<60>>,
    pub winner: Signal<Out, Candidate>,
    /// Highest spot first, so scores alone decide.
    sites: Vec<Site>,
    duels: Vec<Duel>,
    rounds: Knockout<7>,
    held: DFF<Candidate>,
    candidates: [Signal<Local, Candidate>; 12],
    passes: [Signal<Local, Bit>; 12],
    winners: [Signal<Local, Candidate>; 8],
}

impl Heat {
    fn new(bank: usize) -> Self {
        let sites: Vec<_> = points_of(bank).map(Site::new).collect();
        let duels = sites.chunks(2).map(|_| Duel::default()).collect();
        Self { sites, duels, rounds: Knockout::new(), ..Self::default() }
    }
}

impl Logic for Heat {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.threats.next = 0.into();
        self.fives.next = 0.into();
        for s in 0..12 {
            self.candidates[s].next = 0.into();
            self.passes[s].next = false;
        }
        for s in 0..self.sites.len() {
            self.sites[s].clock.next = self.clock.val();
            self.sites[s].threats_address.next = self.threats_address.val();
            self.sites[s].new_threats.next = self.new_threats.val();
            self.sites[s].mark_address.next = self.mark_address.val();
            self.sites[s].new_mark.next = self.new_mark.val();
            self.sites[s].sieve.next = self.sieve.val();
            self.threats.next = self.threats.val() | self.sites[s].threats.val();
            self.fives.next = self.fives.val() | self.sites[s].fives.val();
            self.candidates[s].next = self.sites[s].candidate.val();
            self.passes[s].next = self.sites[s].passes.val();
        }
        for d in 0..8 {
            self.winners[d].next = 0.into();
        }
        for d in 0..self.duels.len() {
            self.duels[d].clock.next = self.clock.val();
            self.duels[d].first.next = self.candidates[2 * d].val();
            self.duels[d].first_passes.next = self.passes[2 * d].val();
            self.duels[d].second.next = self.candidates[2 * d + 1].val();
            self.duels[d].second_passes.next = self.passes[2 * d + 1].val();
            self.winners[d].next = self.duels[d].winner.val();
        }
        for d in 0..8 {
            self.rounds.entrants[d].next = self.winners[d].val();
        }
        self.held.d.next = self.rounds.winner.val();
        self.winner.next = self.held.q.val();
    }
}

/// Takes a sieve every cycle, and gives its best move late in the third cycle after.
#[derive(LogicBlock, Default)]
pub struct Selector {
    pub clock: Signal<In, Clock>,
    /// These four come from the banks.
    pub threats_addresses: [Signal<In, Bits<4>>; BANKS],
    pub new_threats: [Signal<In, Bits<10>>; BANKS],
    pub mark_addresses: [Signal<In, Bits<4>>; BANKS],
    pub new_marks: [Signal<In, Mark>; BANKS],
    pub sieve: Signal<In, Sieve>,
    /// Black's threat bits, then white's, over the whole board. Not registered.
    pub threats: Signal<Out, Bits<10>>,
    /// The columns and the rows where black makes five, then white's. Not registered.
    pub fives: Signal<Out, Bits<60>>,
    pub best: Signal<Out, Candidate>,
    /// Whether `best` scores at least `least`. It is known earlier in the cycle than `best`.
    pub found: Signal<Out, Bit>,
    pub least: Signal<In, Bits<7>>,
    heats: [Heat; BANKS],
    first_semifinal: Knockout<15>,
    second_semifinal: Knockout<15>,
    third_semifinal: Knockout<15>,
    finalists: [DFF<Candidate>; 3],
    last_rounds: Knockout<15>,
    winners: [Signal<Local, Candidate>; 24],
}

impl Selector {
    pub fn new() -> Self {
        Self {
            heats: std::array::from_fn(Heat::new),
            first_semifinal: Knockout::new(),
            second_semifinal: Knockout::new(),
            third_semifinal: Knockout::new(),
            last_rounds: Knockout::new(),
            ..Self::default()
        }
    }
}

impl Logic for Selector {
    #[hdl_gen]
    fn update(&mut self) {
        self.threats.next = 0.into();
        self.fives.next = 0.into();
        for b in 0..BANKS {
            self.heats[b].clock.next = self.clock.val();
            self.heats[b].threats_address.next = self.threats_addresses[b].val();
            self.heats[b].new_threats.next = self.new_threats[b].val();
            self.heats[b].mark_address.next = self.mark_addresses[b].val();
            self.heats[b].new_mark.next = self.new_marks[b].val();
            self.heats[b].sieve.next = self.sieve.val();
            self.threats.next = self.threats.val() | self.heats[b].threats.val();
            self.fives.next = self.fives.val() | self.heats[b].fives.val();
            self.winners[b].next = self.heats[b].winner.val();
        }
        self.winners[23].next = 0.into();
        for e in 0..8 {
            self.first_semifinal.entrants[e].next = self.winners[e].val();
            self.second_semifinal.entrants[e].next = self.winners[8 + e].val();
            self.third_semifinal.entrants[e].next = self.winners[16 + e].val();
            self.last_rounds.entrants[e].next = 0.into();
        }
        self.finalists[0].d.next = self.first_semifinal.winner.val();
        self.finalists[1].d.next = self.second_semifinal.winner.val();
        self.finalists[2].d.next = self.third_semifinal.winner.val();
        self.found.next = false;
        for f in 0..3 {
            self.finalists[f].clock.next = self.clock.val();
            self.last_rounds.entrants[f].next = self.finalists[f].q.val();
            self.found.next =
                self.found.val() | (self.finalists[f].q.val().get_bits::<7>(9) >= self.least.val());
        }
        self.best.next = self.last_rounds.winner.val();
    }
}
