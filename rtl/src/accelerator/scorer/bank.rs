//! One of the eleven banks. Each holds every eleventh point, and so takes one point of every line.

use super::contribution_memory::ContributionMemory;
use super::feature_transformer::FeatureTransformer;
use super::pattern_memory::PatternMemory;
use super::point_mux::{Centre, Offset, PointMux};
use super::shape_encoder::ShapeEncoder;
use super::types::{Patterns, PointUpdate, Terms};
use crate::accelerator::prelude::*;
use crate::accelerator::tag_replica::TagReplica;

/// The line tag at four places in the pipeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct StageTags {
    /// A slot and a cycle before [`ROUTE`], but for its flag `commits`, which comes a cycle later.
    pub pattern_commit: LineTag,
    /// A cycle before [`ROUTE`].
    pub route: LineTag,
    /// A slot and a cycle before [`READ_OLD`].
    pub contribution_commit: LineTag,
    /// A cycle before [`READ_OLD`].
    pub read_old: LineTag,
    /// That flag of `pattern_commit`.
    pub commits: Bit,
}

/// Takes its point's new patterns in cycle [`ROUTE`], and gives the point's old and new
/// contributions and its move scores in cycle `TERMS`.
#[derive(LogicBlock, Default)]
pub struct Bank {
    pub clock: Signal<In, Clock>,
    /// Weights and the rule pass from bank to bank, a cycle each, so that no wire has to reach them all.
    pub table_write: Signal<In, TableWrite>,
    pub passed_table_write: Signal<Out, TableWrite>,
    pub renju: Signal<In, Bit>,
    pub passed_renju: Signal<Out, Bit>,
    pub tags: Signal<In, StageTags>,
    /// The inputs of the [`PointMux`].
    pub centre: Signal<In, Centre>,
    pub offset: Signal<In, Offset>,
    pub patterns: Signal<In, Patterns>,
    pub vicinities: Signal<In, Bits<VICINITIES_W>>,
    /// The outputs of the [`ContributionMemory`].
    pub added: Signal<Out, Terms>,
    pub removed: Signal<Out, Terms>,
    pub speculative: Signal<Out, ScoreWrite>,
    pub committed: Signal<Out, ScoreWrite>,
    held_table_write: DFF<TableWrite>,
    held_renju: DFF<Bit>,
    pattern_commit: TagReplica,
    route: TagReplica,
    commit_tag: TagReplica,
    read_old: TagReplica,
    point_mux: PointMux,
    pattern_memory: PatternMemory,
    shape_encoders: [ShapeEncoder; 2],
    feature_transformer: FeatureTransformer,
    contribution_memory: ContributionMemory,
    read_old_delay: Delay<PointUpdate, { READ_OLD - ROUTE }>,
    vacant: DFF<Bit>,
}

impl Bank {
    pub fn new() -> Self {
        Self { shape_encoders: [ShapeEncoder::new(), ShapeEncoder::new()], ..Self::default() }
    }
}

impl Logic for Bank {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, point_mux, pattern_memory, feature_transformer);
        clock!(self, clock, contribution_memory, read_old_delay, vacant);
        clock!(
            self,
            clock,
            held_table_write,
            held_renju,
            pattern_commit,
            route,
            commit_tag,
            read_old
        );
        self.held_table_write.d.next = self.table_write.val();
        self.passed_table_write.next = self.held_table_write.q.val();
        self.held_renju.d.next = self.renju.val();
        self.passed_renju.next = self.held_renju.q.val();
        self.pattern_commit.early.next = self.tags.val().pattern_commit;
        self.route.early.next = self.tags.val().route;
        self.commit_tag.early.next = self.tags.val().contribution_commit;
        self.read_old.early.next = self.tags.val().read_old;

        connect!(self => point_mux: centre, offset, patterns, vicinities);

        // Whether it commits is known too late for the replica, but only enables the write.
        self.pattern_memory.commit_tag.next = self.pattern_commit.late.val();
        self.pattern_memory.commit_tag.next.commits = self.tags.val().commits;
        self.pattern_memory.next_commit_tag.next = self.tags.val().pattern_commit;
        self.pattern_memory.tag.next = self.route.late.val();
        self.pattern_memory.next_tag.next = self.tags.val().route;
        connect!(point_mux => pattern_memory: next_address, update, vicinity);
        self.shape_encoders[0].patterns.next = self.pattern_memory.black.val();
        self.shape_encoders[1].patterns.next = self.pattern_memory.white.val();

        self.read_old_delay.early.next = self.point_mux.update.val();
        self.vacant.d.next = self.read_old_delay.late.val().vacant;
        self.feature_transformer.table_write.next = self.held_table_write.q.val();
        self.feature_transformer.vacant.next = self.vacant.q.val();
        for c in 0..2 {
            self.shape_encoders[c].clock.next = self.clock.val();
            self.shape_encoders[c].is_black.next = c == 0;
            self.shape_encoders[c].renju.next = self.held_renju.q.val();
            self.feature_transformer.shapes[c].next = self.shape_encoders[c].shape.val();
            self.feature_transformer.threats[c].next = self.shape_encoders[c].threat.val();
            self.feature_transformer.vicinity_sums[c].next =
                self.pattern_memory.vicinity_sums[c].val();
        }

        self.contribution_memory.commit_tag.next = self.commit_tag.late.val();
        self.contribution_memory.next_commit_tag.next = self.tags.val().contribution_commit;
        self.contribution_memory.tag.next = self.read_old.late.val();
        self.contribution_memory.update.next = self.read_old_delay.late.val();
        self.contribution_memory.transformed.next = self.feature_transformer.transformed.val();
        connect!(contribution_memory => self: added, removed, speculative, committed);
    }
}
