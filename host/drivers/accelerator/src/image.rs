//! Weights and margins as the words that load them, in both directions.

use std::array::from_fn;
use std::collections::BTreeMap;

use gomoku_engine::{
    DepthLimits, Network, PLY, PruningTables, Rules, ShapeChannels, ShapeTable, ShapeWeights,
    Stone, Vicinity, Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{Field, Register};

const CHANNEL_BITS: usize = 6;

/// Words of the page, by address.
#[derive(Default)]
pub struct Image(pub BTreeMap<u32, u32>);

/// The addresses and words that load `weights` and `margins`, for a program with no
/// [`Driver`](crate::Driver). A write to `RULES` must follow them.
pub fn setup_words(weights: &Weights, margins: &PruningTables) -> Vec<(u32, u32)> {
    Image::of_weights(weights).0.into_iter().chain(Image::of_margins(margins).0).collect()
}

/// Numbers of `BITS` bits each, the first lowest, with `offset` added.
fn packed<const BITS: usize>(numbers: impl IntoIterator<Item = i32>, offset: i32) -> Vec<u32> {
    let bits = |number: i32| (0..BITS).map(move |bit| (number + offset) as u32 >> bit & 1);
    let bits: Vec<u32> = numbers.into_iter().flat_map(bits).collect();
    bits.chunks(32).map(|word| word.iter().rev().fold(0, |high, bit| high << 1 | bit)).collect()
}

/// The word of a vicinity, as black sees it.
fn vicinity_word(vicinity: Vicinity) -> u32 {
    let straight = Vicinity::COUNT / 2;
    (vicinity.index() / straight) as u32 * DIAGONAL_VICINITIES
        + (vicinity.index() % straight) as u32
}

fn saturated(field: Field, count: u32) -> u32 {
    field.put(count.min(field.max()))
}

impl Image {
    fn put(&mut self, window: Register, first: u32, words: impl IntoIterator<Item = u32>) {
        self.0.extend((first..).map(|index| window.at(index)).zip(words));
    }

    fn word(&self, window: Register, index: usize) -> u32 {
        self.0.get(&window.at(index as u32)).copied().unwrap_or(0)
    }

    /// The inverse of [`packed`], for the words from `first`.
    fn unpacked<const BITS: usize>(&self, window: Register, first: usize, index: usize) -> i32 {
        let bit = |at: usize| self.word(window, first + at / 32) >> (at % 32) & 1;
        (0..BITS).rev().fold(0, |high, at| high << 1 | bit(index * BITS + at)) as i32
    }

    /// They must be [tied](Weights::are_tied). Tables load with a network that adds nothing.
    pub fn of_weights(weights: &Weights) -> Self {
        let tables = Stone::BOTH.map(|stone| weights.table(stone));
        let networks = Stone::BOTH.map(|stone| weights.network(stone).unwrap_or(&Network::ZERO));
        let (table, network) = (tables[0], networks[0]);
        let mut image = Self::default();
        for ((shape, channels), first) in
            table.shapes.iter().zip(&network.shapes).zip((0..).step_by(4))
        {
            let word = shape_word(shape.own_value, shape.foe_value, shape.attack, shape.defence);
            let parts = channels.own.into_iter().chain(channels.foe).map(i32::from);
            image.put(SHAPES, first, [word]);
            image.put(SHAPES, first + 1, packed::<CHANNEL_BITS>(parts, LANE_OFFSET));
        }
        for seen in Vicinity::all() {
            let weight = |colour: usize| networks[colour].vicinities[seen[colour].index()];
            let [black, white] = [0, 1].map(|it| (i32::from(weight(it)) + VICINITY_OFFSET) as u32);
            let word = VICINITIES_BLACK.put(black) | VICINITIES_WHITE.put(white);
            image.put(VICINITIES, vicinity_word(seen[0]), [word]);
        }
        let of_unit = |unit: usize| network.hidden.map(|by_unit| i32::from(by_unit[unit]));
        let biases =
            networks.iter().flat_map(|it| it.hidden_bias.as_flattened()).map(|&bias| bias.into());
        image.put(HIDDEN, 0, packed::<8>((0..Network::HIDDEN).flat_map(of_unit), WEIGHT_OFFSET));
        image.put(HIDDEN_BIASES, 0, packed::<16>(biases, HIDDEN_BIAS_OFFSET));
        image.put(OUTPUTS, 0, packed::<8>(network.output.map(i32::from), WEIGHT_OFFSET));
        image.put(BIASES, 0, tables.iter().flat_map(|it| it.bias).map(bias_word));
        image
    }

    pub fn weights(&self, rules: Rules) -> Weights {
        let value = |field: Field, word| (field.get(word) as i32 - VALUE_OFFSET) as i16;
        let shape = |word| ShapeWeights {
            own_value: value(SHAPES_OWN_VALUE, word),
            foe_value: value(SHAPES_FOE_VALUE, word),
            attack: SHAPES_ATTACK.get(word) as u8,
            defence: SHAPES_DEFENCE.get(word) as u8,
        };
        let state = |colour: usize, state: usize| colour * ShapeTable::BIASES + state;
        let table = |colour| ShapeTable {
            shapes: from_fn(|index| shape(self.word(SHAPES, 4 * index))),
            bias: from_fn(|it| (self.word(BIASES, state(colour, it)) as i32 - BIAS_OFFSET) as i16),
        };
        let part = |shape: usize, index| {
            (self.unpacked::<CHANNEL_BITS>(SHAPES, 4 * shape + 1, index) - LANE_OFFSET) as i8
        };
        let weight = |window, index| (self.unpacked::<8>(window, 0, index) - WEIGHT_OFFSET) as i8;
        let bias =
            |index| (self.unpacked::<16>(HIDDEN_BIASES, 0, index) - HIDDEN_BIAS_OFFSET) as i16;
        let vicinities = |colour: usize| {
            let mut weights = Network::ZERO.vicinities;
            for seen in Vicinity::all() {
                let word = self.word(VICINITIES, vicinity_word(seen[0]) as usize);
                let weight = [VICINITIES_BLACK, VICINITIES_WHITE][colour].get(word);
                weights[seen[colour].index()] = (weight as i32 - VICINITY_OFFSET) as i8;
            }
            weights
        };
        let network = |colour| Network {
            shapes: from_fn(|shape| ShapeChannels {
                own: from_fn(|channel| part(shape, channel)),
                foe: from_fn(|channel| part(shape, Network::CHANNELS + channel)),
            }),
            hidden: from_fn(|channel| {
                from_fn(|unit| weight(HIDDEN, 2 * Network::CHANNELS * unit + channel))
            }),
            hidden_bias: from_fn(|it| {
                from_fn(|unit| bias(Network::HIDDEN * state(colour, it) + unit))
            }),
            output: from_fn(|unit| weight(OUTPUTS, unit)),
            vicinities: vicinities(colour),
        };
        Weights::new(rules, table).with_networks(network)
    }

    pub fn of_margins(margins: &PruningTables) -> Self {
        let root = from_fn(|row| margins.root_row((row as i32 + 1) * PLY));
        let ([quiet, threatened], mut image) = (margins.rows, Self::default());
        let margin = |row: DepthLimits| {
            MARGINS_FUTILITY.put(row.futility as u32) | MARGINS_RAZOR.put(row.razor as u32)
        };
        let limit = |row: DepthLimits| {
            saturated(LIMITS_MOVES, row.move_limit) | LIMITS_GAP.put(row.gap_limit.into())
        };
        for (first, rows) in [(0, quiet), (THREATENED_ROWS, threatened), (ROOT_ROWS, root)] {
            image.put(MARGINS, first, rows.map(margin));
            image.put(LIMITS, first, rows.map(limit));
        }
        image.put(LATE_REDUCTIONS, 0, margins.late_reduction.concat().into_iter().map(u32::from));
        image.put(GAP_REDUCTIONS, 0, margins.gap_reduction.map(u32::from));
        let [[quiet, four], [defence, delaying_four]] =
            margins.costs.map(|it| it.map(|cost| cost as u32));
        let costs = COSTS_QUIET.put(quiet)
            | COSTS_FOUR.put(four)
            | COSTS_DEFENCE.put(defence)
            | COSTS_STALLING.put(delaying_four)
            | COSTS_RELIEF.put(margins.principal_relief as u32);
        let patience = saturated(PATIENCE_LOSING, margins.losing_limit)
            | saturated(PATIENCE_VCF_STEPS, margins.chase_steps as u32);
        image.put(COSTS, 0, [costs]);
        image.put(PATIENCE, 0, [patience]);
        image
    }

    pub fn margins(&self) -> PruningTables {
        let row = |first: u32, row: usize| {
            let [margin, limit] = [MARGINS, LIMITS].map(|it| self.word(it, first as usize + row));
            DepthLimits {
                futility: MARGINS_FUTILITY.get(margin) as i32,
                razor: MARGINS_RAZOR.get(margin) as i32,
                move_limit: LIMITS_MOVES.get(limit),
                gap_limit: LIMITS_GAP.get(limit) as u8,
            }
        };
        let (cost, patience) =
            (|it: Field| it.get(self.word(COSTS, 0)) as i32, self.word(PATIENCE, 0));
        let late = |row: usize| from_fn(|tried| self.word(LATE_REDUCTIONS, 32 * row + tried) as u8);
        PruningTables {
            rows: [0, THREATENED_ROWS].map(|first| from_fn(|index| row(first, index))),
            late_reduction: from_fn(late),
            gap_reduction: from_fn(|gap| self.word(GAP_REDUCTIONS, gap) as u8),
            losing_limit: PATIENCE_LOSING.get(patience),
            chase_steps: PATIENCE_VCF_STEPS.get(patience) as i32,
            principal_relief: cost(COSTS_RELIEF),
            costs: [[COSTS_QUIET, COSTS_FOUR], [COSTS_DEFENCE, COSTS_STALLING]]
                .map(|it| it.map(cost)),
            ..PruningTables::new(&gomoku_engine::Tuning::default())
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_engine::{Rule, Tuning};

    use super::*;

    #[test]
    fn weights_and_margins_come_back_from_their_words() {
        for rule in [Rule::Freestyle, Rule::Renju] {
            let weights = Weights::shipped_network(Rules::new(rule, 15, 5).unwrap());
            assert!(Image::of_weights(&weights).weights(weights.rules()) == weights);
        }
        let margins = PruningTables::new(&Tuning::default());
        assert_eq!(Image::of_margins(&margins).margins(), margins);
    }
}
