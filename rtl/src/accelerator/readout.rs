//! The readable registers of the accelerator's page.

use gomoku_registers::Register;
use gomoku_registers::accelerator as map;
use rust_hdl::prelude::*;

use super::given::{Fixed, fixed};

/// The word at `address`, in the same cycle. Reading changes nothing.
#[derive(LogicBlock, Default)]
pub struct Readout {
    pub clock: Signal<In, Clock>,
    pub address: Signal<In, Bits<15>>,
    pub word: Signal<Out, Bits<32>>,
    pub busy: Signal<In, Bit>,
    pub refused: Signal<In, Bit>,
    pub report: Signal<In, Bits<32>>,
    pub moves: [Signal<In, Bits<32>>; 2],
    pub searching: Signal<In, Bit>,
    pub stopped: Signal<In, Bit>,
    pub score: Signal<In, Bits<14>>,
    pub best_spot: Signal<In, Bits<8>>,
    pub nodes: Signal<In, Bits<32>>,
    search_cycles: DFF<Bits<32>>,
    at_unit: Fixed<Bits<15>>,
    at_nodes: Fixed<Bits<15>>,
    at_cycles: Fixed<Bits<15>>,
    at_report: Fixed<Bits<15>>,
    at_moves: [Fixed<Bits<15>>; 2],
}

impl Readout {
    pub fn new() -> Self {
        let at = |register: Register, index: u32| fixed((register.word() + index).to_bits());
        Self {
            at_unit: at(map::UNIT, 0),
            at_nodes: at(map::NODES, 0),
            at_cycles: at(map::SEARCH_CYCLES, 0),
            at_report: at(map::REPORT, 0),
            at_moves: [at(map::MOVES, 0), at(map::MOVES, 1)],
            ..Self::default()
        }
    }
}

impl Logic for Readout {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, search_cycles);
        if self.searching.val() {
            self.search_cycles.d.next = self.search_cycles.q.val() + 1;
        }

        self.word.next = 0.into();
        if self.address.val() == self.at_unit.val() {
            self.word.next = bit_cast::<32, 1>(self.busy.val().into())
                | (bit_cast::<32, 1>(self.stopped.val().into()) << 1)
                | (bit_cast::<32, 14>(self.score.val()) << 2)
                | (bit_cast::<32, 8>(self.best_spot.val()) << 16)
                | (bit_cast::<32, 1>(self.refused.val().into()) << 24);
        } else if self.address.val() == self.at_nodes.val() {
            self.word.next = self.nodes.val();
        } else if self.address.val() == self.at_cycles.val() {
            self.word.next = self.search_cycles.q.val();
        } else if self.address.val() == self.at_report.val() {
            self.word.next = self.report.val();
        } else if self.address.val() == self.at_moves[0].val() {
            self.word.next = self.moves[0].val();
        } else if self.address.val() == self.at_moves[1].val() {
            self.word.next = self.moves[1].val();
        }
    }
}
