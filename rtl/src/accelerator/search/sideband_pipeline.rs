//! The sideband pipeline: it carries each sideband beside its command, and meanwhile plans the
//! child, probes the transposition table and decodes the node.

use super::node_decoder::NodeDecoder;
use super::planner::Planner;
use super::probe_decoder::ProbeDecoder;
use super::transposition_table::{TableControl, TranspositionTable};
use super::types::{ChildSearch, Costs, DecodedNode, Job, Plan, ProbeResult, Sideband, TtEntry};
use super::zobrist_keys::ZobristKeys;
use crate::accelerator::prelude::*;
use crate::accelerator::selector::SelectRequest;

/// The slot in which the table's entry is decoded, where the command's own is slot 0.
const PROBE_SLOT: usize = 2;
/// The slot of the turn that receives the reply.
const REPLY_SLOT: usize = REPLY_SLOTS - 1;

/// | Slot | Stage |
/// |---|---|
/// | 0 | plan the child's window and depth; read the transposition table |
/// | 1 | write the transposition table |
/// | 2 | decode the entry |
/// | before the threats | give the selector its request |
/// | of the threats | decode the node |
#[derive(LogicBlock, Default)]
pub struct SidebandPipeline {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub table_write: Signal<In, TableWrite>,
    pub table_control: Signal<In, TableControl>,
    pub renju: Signal<In, Bit>,
    pub job: Signal<In, Job>,
    pub costs: Signal<In, Costs>,
    /// These five in slot 0.
    pub command: Signal<In, Command>,
    pub tag: Signal<In, LineTag>,
    pub sideband: Signal<In, Sideband>,
    pub plan: Signal<In, Plan>,
    pub to_store: Signal<In, TtEntry>,
    /// To the selector, and from the scorer a slot later.
    pub request: Signal<Out, SelectRequest>,
    pub own: Signal<In, Threats>,
    pub foe: Signal<In, Threats>,
    /// The context whose reply arrives in the next slot, if any.
    pub next_context: Signal<Out, Bits<CONTEXT_W>>,
    /// These two in the slot of the reply.
    pub reply: Signal<Out, Sideband>,
    pub decoded: Signal<Out, DecodedNode>,
    planner: Planner,
    zobrist_keys: ZobristKeys,
    transposition_table: TranspositionTable,
    probe_decoder: ProbeDecoder,
    node_decoder: NodeDecoder,
    probing: SlotDelay<Sideband, PROBE_SLOT>,
    requesting: SlotDelay<Sideband, { THREATS_SLOT - 1 - PROBE_SLOT }>,
    decoding: SlotDelay<Sideband, 1>,
    announcing: SlotDelay<Sideband, { REPLY_SLOT - 1 - THREATS_SLOT }>,
    replying: SlotDelay<Sideband, 1>,
    entry: SlotDelay<TtEntry, 1>,
    probe_for_request: SlotDelay<ProbeResult, { THREATS_SLOT - 1 - PROBE_SLOT }>,
    probe_for_decoder: SlotDelay<ProbeResult, 1>,
    decoded_delay: SlotDelay<DecodedNode, { REPLY_SLOT - THREATS_SLOT }>,
    search: Signal<Local, ChildSearch>,
    horizon: Horizon,
    none: NoContext,
}

impl SidebandPipeline {
    pub fn new() -> Self {
        Self {
            zobrist_keys: ZobristKeys::new(),
            transposition_table: TranspositionTable::new(),
            ..Self::default()
        }
    }
}

impl Logic for SidebandPipeline {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, planner, zobrist_keys, transposition_table, probe_decoder);
        clock!(self, clock, node_decoder, probing, requesting, decoding);
        clock!(self, clock, announcing, replying, entry);
        clock!(self, clock, probe_for_request, probe_for_decoder, decoded_delay);
        connect!(self => probing, requesting, decoding, announcing, replying: slot_ends);
        connect!(self => entry, probe_for_request, probe_for_decoder, decoded_delay: slot_ends);

        connect!(self => planner: table_write, costs, sideband, plan);
        connect!(self => zobrist_keys: command, tag);
        self.transposition_table.table_control.next = self.table_control.val();
        self.transposition_table.self_check.next =
            self.job.val().self_check && !self.sideband.val().query;
        self.transposition_table.cycle.next = self.tag.val().line;
        self.transposition_table.key.next = self.zobrist_keys.key.val();
        self.transposition_table.entry.next = self.to_store.val();
        self.probing.early.next = self.planner.planned.val();
        self.entry.early.next = self.transposition_table.found.val();

        connect!(self => probe_decoder: job);
        self.probe_decoder.sideband.next = self.probing.late.val();
        self.probe_decoder.entry.next = self.entry.late.val();
        self.requesting.early.next = self.probing.late.val();
        self.probe_for_request.early.next = self.probe_decoder.probe.val();

        self.search.next = self.requesting.late.val().search;
        connect!(requesting.late.val() => request.next: filter, after_score);
        self.request.next.after_spot = self.search.val().spot;
        self.request.next.skip = self.requesting.late.val().skip;
        self.request.next.only_fours = self.requesting.late.val().depth <= self.horizon.val();
        self.request.next.first_skips = self.probe_for_request.late.val().first_is_searched;
        self.request.next.hash_move = self.probe_for_request.late.val().hash_move;
        self.request.next.lists_fours = self.requesting.late.val().wants_reply;
        self.decoding.early.next = self.requesting.late.val();
        self.probe_for_decoder.early.next = self.probe_for_request.late.val();

        connect!(self => node_decoder: table_write, renju, job, costs, own, foe);
        self.node_decoder.sideband.next = self.decoding.late.val();
        self.node_decoder.probe.next = self.probe_for_decoder.late.val();
        self.announcing.early.next = self.decoding.late.val();
        self.decoded_delay.early.next = self.node_decoder.decoded.val();

        self.next_context.next = self.none.val();
        if self.announcing.late.val().wants_reply {
            self.next_context.next = self.announcing.late.val().context;
        }
        self.replying.early.next = self.announcing.late.val();
        self.reply.next = self.replying.late.val();
        self.decoded.next = self.decoded_delay.late.val();
    }
}
