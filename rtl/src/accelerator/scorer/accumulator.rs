//! One accumulator: a sum over the whole board, for every context.

use crate::accelerator::prelude::*;

/// A term is subtracted by adding its inverse, which adds `2^width - 1` too. This is that excess
/// for one line.
pub const fn excess(width: u32) -> u64 {
    BANKS as u64 * ((1 << width) - 1)
}

/// Adds each bank's new term of `W` bits and takes off its old one, modulo `2^SUM`. `ALL` is the
/// width of the eleven terms side by side, and `WIDTH` is `W` again for the kernel.
#[derive(LogicBlock, Default)]
pub struct Accumulator<
    const W: usize,
    const ALL: usize,
    const SUM: usize,
    const WIDTH: u64,
    const EXCESS: u64,
> {
    pub clock: Signal<In, Clock>,
    /// A line's new terms, side by side.
    pub added: Signal<In, Bits<ALL>>,
    /// Its old terms, with every bit inverted.
    pub removed: Signal<In, Bits<ALL>>,
    /// The tag of the terms of two cycles ago, and of those of three.
    pub tag: Signal<In, LineTag>,
    pub last_tag: Signal<In, LineTag>,
    /// Valid for one cycle: three after a command's last terms.
    pub sum: Signal<Out, Bits<SUM>>,
    /// The adder tree's two stages: sums of two banks, and of six.
    pairs: [DFF<Bits<SUM>>; 6],
    halves: [DFF<Bits<SUM>>; 2],
    running: DFF<Bits<SUM>>,
    /// By context and version.
    stored: Mlab<Bits<SUM>, VERSION_ADDRESS_W>,
    terms: [Signal<Local, Bits<W>>; 2],
    changes: [Signal<Local, Bits<SUM>>; 12],
    so_far: Signal<Local, Bits<SUM>>,
    width: Const<4, WIDTH>,
    excess: Const<SUM, EXCESS>,
}

impl<const W: usize, const ALL: usize, const SUM: usize, const WIDTH: u64, const EXCESS: u64> Logic
    for Accumulator<W, ALL, SUM, WIDTH, EXCESS>
{
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, running, stored);
        self.changes[11].next = 0.into();
        for b in 0..BANKS {
            self.terms[0].next = self.added.val().get_bits::<W>(b * self.width.val().index());
            self.terms[1].next = self.removed.val().get_bits::<W>(b * self.width.val().index());
            self.changes[b].next =
                bit_cast::<SUM, _>(self.terms[0].val()) + bit_cast::<SUM, _>(self.terms[1].val());
        }
        for p in 0..6 {
            self.pairs[p].clock.next = self.clock.val();
            self.pairs[p].d.next = self.changes[2 * p].val() + self.changes[2 * p + 1].val();
        }
        for h in 0..2 {
            self.halves[h].clock.next = self.clock.val();
            self.halves[h].d.next = self.pairs[3 * h].q.val()
                + self.pairs[3 * h + 1].q.val()
                + self.pairs[3 * h + 2].q.val();
        }

        self.stored.read_address.next = (bit_cast::<VERSION_ADDRESS_W, _>(self.tag.val().context)
            << 1)
            .replace_bit(0, self.tag.val().version);
        self.so_far.next = self.running.q.val();
        if self.tag.val().line == 0 {
            self.so_far.next = self.stored.read_data.val();
        }
        self.running.d.next = self.so_far.val()
            + (self.halves[0].q.val() + self.halves[1].q.val() - self.excess.val());
        if self.tag.val().clears {
            self.running.d.next = 0.into();
        }
        self.stored.write_enable.next = self.last_tag.val().line == 3;
        self.stored.write_address.next =
            (bit_cast::<VERSION_ADDRESS_W, _>(self.last_tag.val().context) << 1)
                .replace_bit(0, !self.last_tag.val().version);
        self.stored.write_data.next = self.running.q.val();
        self.sum.next = self.running.q.val();
    }
}
