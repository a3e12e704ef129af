//! The selector's two moves, against a scan of random scores.

use std::collections::HashMap;

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_rtl::accelerator::schedule::{BANKS, SLOT_CYCLES, SUMS, TERMS};
use gomoku_rtl::accelerator::types::{
    Force, LineTag, Move, MoveFilter, PointScore, ScoreWrite, Threats,
};
use gomoku_rtl::accelerator::{SelectRequest, Selection, Selector};
use gomoku_rtl::prelude::*;

use super::{tag_at, word};

/// Spots from here up are never on the board.
const SPOTS: usize = 240;

/// Few different scores, so that many tie.
fn random_point(random: &mut Rng) -> PointScore {
    let forces = [Force::Four, Force::OpenFour, Force::Five];
    let [black_force, white_force] =
        [(); 2].map(|()| *forces.get(random.usize(..30)).unwrap_or(&Force::Quiet));
    let [black_score, white_score] = [(); 2].map(|()| bits(1 + 5 * random.u64(..26)));
    let linked = random.bool();
    let point =
        PointScore { vacant: true, black_score, white_score, black_force, white_force, linked };
    if random.u8(..4) == 0 { PointScore::default() } else { point }
}

/// The point as a move for that side, if it passes the filter.
fn candidate(spot: usize, point: PointScore, white: bool, filter: MoveFilter) -> Option<Move> {
    let (score, own, foe) = match white {
        true => (point.white_score, point.white_force, point.black_force),
        false => (point.black_score, point.black_force, point.white_force),
    };
    let four = own != Force::Quiet;
    let passes = match filter {
        MoveFilter::All => true,
        MoveFilter::Fours => four,
        MoveFilter::LinkedFours => four && point.linked,
        MoveFilter::Defences => four || foe != Force::Quiet,
        MoveFilter::Blocks => foe == Force::Five,
        MoveFilter::Wins => matches!(own, Force::OpenFour | Force::Five),
    };
    (point.vacant && passes).then_some(Move { score, spot: spot.to_bits(), four })
}

fn rank(it: &Move) -> (usize, usize) {
    (it.score.index(), it.spot.index())
}

#[test]
fn both_selections_are_the_best_moves_that_pass_their_filters() {
    use MoveFilter::*;
    let (mut bench, mut random) = (Bench::of(Selector::new), Rng::with_seed(3));
    for round in 0..300 {
        let (context, white) = (bits(random.u64(..6)), random.bool());
        let write = |spot: usize, point_score| {
            let address = (spot / BANKS).to_bits();
            word(ScoreWrite { changes: true, clears: false, context, address, point_score })
        };
        let mut before: Vec<_> = (0..SPOTS).map(|_| random_point(&mut random)).collect();
        before.resize(24 * BANKS, PointScore::default());
        for (spot, &point) in before.iter().enumerate() {
            bench.set(&format!("committed_{}", spot % BANKS), write(spot, point));
            bench.run(u64::from(spot % BANKS == BANKS - 1));
        }
        (0..BANKS).for_each(|bank| bench.set(&format!("committed_{bank}"), 0));

        // A command changes at most one point of each bank in each line.
        let mut changes = HashMap::new();
        for spot in random.choose_multiple(0..SPOTS, 40) {
            changes.insert((spot % BANKS, random.usize(..4)), (spot, random_point(&mut random)));
        }
        let [after_spot, skip, hash_move] = [(); 3].map(|()| random.usize(..SPOTS).to_bits());
        let filter = random.choice([All, All, Fours, Defences, Blocks, Wins, LinkedFours]).unwrap();
        let (after_score, only_fours) = (bits(1 + 5 * random.u64(..26)), random.u8(..4) == 0);
        let request = SelectRequest {
            filter,
            after_score,
            after_spot,
            skip,
            hash_move,
            only_fours,
            first_skips: false,
            lists_fours: true,
        };
        let [five, open_four] = [(); 2].map(|()| random.u8(..4) == 0);
        bench.set("request", word(request));
        bench.set("foe", word(Threats { five, open_four, ..Threats::default() }));
        let tag = LineTag { context, white, ..LineTag::default() };
        for cycle in TERMS..TERMS + 8 * SLOT_CYCLES {
            bench.set("slot_ends", u64::from(cycle % SLOT_CYCLES == SLOT_CYCLES - 1));
            bench.set("terms_tag", tag_at(tag, cycle, TERMS));
            bench.set("sums_tag", tag_at(tag, cycle, SUMS));
            for bank in 0..BANKS {
                let change = changes.get(&(bank, (cycle - TERMS) % SLOT_CYCLES));
                let change = change.map_or(0, |&(spot, point)| write(spot, point));
                bench.set(&format!("speculative_{bank}"), change);
            }
            bench.tick();
        }

        let mut after = before.clone();
        changes.values().for_each(|&(spot, point)| after[spot] = point);
        let moves = |points: Vec<PointScore>, white, filter| {
            (0..SPOTS).filter_map(move |spot| candidate(spot, points[spot], white, filter))
        };
        let hash_move_is_vacant = before[hash_move.index()].vacant;
        let next = moves(before, white, filter)
            .filter(|it| rank(it) < (after_score.index(), after_spot.index()) && it.spot != skip)
            .max_by_key(rank);
        let filters = [(five, Blocks), (only_fours, LinkedFours), (open_four, Defences)];
        let first_filter = filters.iter().find(|it| it.0).map_or(All, |it| it.1);
        let first = moves(after, !white, first_filter).max_by_key(rank);
        let expected = Selection {
            next_move: next.unwrap_or_default(),
            first: first.unwrap_or_default(),
            has_first: first.is_some(),
            hash_move_is_vacant,
        };
        // Of a move that does not exist, only the score of 0 has a meaning.
        let ignored = |found: Option<Move>| match found {
            Some(_) => Move::default(),
            None => Move { spot: bits(255), four: true, ..Move::default() },
        };
        let ignored =
            Selection { next_move: ignored(next), first: ignored(first), ..Selection::default() };
        assert_eq!(bench.get("selection") & !word(ignored), word(expected), "round {round}");
    }
}
