//! The slow, obvious scorer: it keeps nothing between calls and reads every line from the board.

use gomoku_engine::{
    Board, Direction, Force, Network, Occupant, Pattern, Point, Score, ScoredMove, Shape, Spot,
    StaticEval, Stone, Threat, Threats, Vicinity, Weights,
};

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Own,
    Empty,
    Foe,
    Edge,
}

/// The line through a point as one colour sees it, with that colour's stone on the point.
#[derive(Clone)]
struct Line {
    cells: [Cell; 2 * Line::REACH + 1],
    win: usize,
    exact: bool,
    caro: bool,
}

impl Line {
    const REACH: usize = 12;

    fn new(board: &Board, point: Point, direction: Direction, stone: Stone) -> Self {
        let rules = board.rules();
        let cell = |index: usize| match point.step(
            direction,
            index as i32 - Self::REACH as i32,
            rules.size(),
        ) {
            None => Cell::Edge,
            Some(at) if at == point || board.get(at) == Some(stone) => Cell::Own,
            Some(at) if board.get(at).is_none() => Cell::Empty,
            Some(_) => Cell::Foe,
        };
        Self {
            cells: std::array::from_fn(cell),
            win: rules.win().into(),
            exact: !rules.rule().overline_wins(stone),
            caro: rules.rule().ends_can_block(),
        }
    }

    fn with(&self, index: usize, cell: Cell) -> Self {
        let mut line = self.clone();
        line.cells[index] = cell;
        line
    }

    /// The empty cells among `width` from `start`, and the two beside them, if all are usable.
    fn stretch(&self, start: usize, width: usize) -> Option<(usize, [Cell; 2])> {
        let (cells, flanks) =
            (&self.cells[start..][..width], [self.cells[start - 1], self.cells[start + width]]);
        let usable = cells.iter().all(|cell| matches!(cell, Cell::Own | Cell::Empty));
        let gaps = cells.iter().filter(|&&cell| cell == Cell::Empty).count();
        (usable && !(self.exact && flanks.contains(&Cell::Own))).then_some((gaps, flanks))
    }

    /// The fewest stones that would complete a five through the point.
    fn missing(&self) -> Option<usize> {
        (Self::REACH + 1 - self.win..=Self::REACH)
            .filter_map(|start| self.stretch(start, self.win))
            .filter(|&(_, flanks)| !(self.caro && flanks == [Cell::Foe; 2]))
            .map(|(gaps, _)| gaps)
            .min()
    }

    /// For each place where an open four could be made through the point, the stones it lacks.
    fn open_fours(&self) -> Vec<usize> {
        (Self::REACH + 1 - self.win..Self::REACH)
            .filter(|&start| [self.cells[start], self.cells[start + self.win]] == [Cell::Empty; 2])
            .filter_map(|start| self.stretch(start, self.win + 1))
            .filter(|(_, flanks)| !(self.caro && flanks.contains(&Cell::Foe)))
            .map(|(gaps, _)| gaps - 2)
            .collect()
    }

    fn is_unstoppable(&self) -> bool {
        let mut empty = (0..self.cells.len()).filter(|&index| self.cells[index] == Cell::Empty);
        empty.all(|block| self.with(block, Cell::Foe).missing() == Some(1))
    }

    fn pattern(&self) -> Pattern {
        let lacking = |stones| self.open_fours().iter().filter(|&&gaps| gaps == stones).count();
        match self.missing() {
            None => Pattern::Dead,
            Some(0) => Pattern::Five,
            Some(1) if self.is_unstoppable() => Pattern::OpenFour,
            Some(1) => Pattern::Four,
            Some(2) if lacking(1) > 0 => Pattern::OpenThree,
            Some(2) => Pattern::Three,
            Some(3) if lacking(2) > 1 => Pattern::WideTwo,
            Some(3) if lacking(2) == 1 => Pattern::OpenTwo,
            Some(3) => Pattern::Two,
            Some(_) if self.open_fours().is_empty() => Pattern::One,
            Some(_) => Pattern::OpenOne,
        }
    }
}

pub fn patterns(board: &Board, point: Point, stone: Stone) -> [Pattern; 4] {
    Direction::ALL.map(|direction| Line::new(board, point, direction, stone).pattern())
}

fn vicinity(board: &Board, point: Point, direction: Direction, side: Stone) -> Vicinity {
    let occupant = |steps| match point.step(direction, steps, board.rules().size()) {
        None => Occupant::Edge,
        Some(at) if board.get(at) == Some(side) => Occupant::Own,
        Some(at) if board.get(at).is_some() => Occupant::Foe,
        Some(_) => Occupant::Empty,
    };
    Vicinity::of([[-1, -2, -3], [1, 2, 3]].map(|side| side.map(occupant)), direction)
}

/// The network's output, from the shapes of the mover and the foe on every empty point.
fn network_value([own, foe]: [&Network; 2], shapes: &[[usize; 2]], threat_state: usize) -> i32 {
    let input = |index: usize| {
        let clipped = |&[mine, theirs]: &[usize; 2]| {
            let (mine, theirs, channel) = (own.shapes[mine], foe.shapes[theirs], index % 8);
            let sum = match index / 8 {
                0 => i32::from(mine.own[channel]) + i32::from(theirs.foe[channel]),
                _ => i32::from(theirs.own[channel]) + i32::from(mine.foe[channel]),
            };
            sum.clamp(0, 31)
        };
        (shapes.iter().map(clipped).sum::<i32>() / 2).min(255)
    };
    let inputs: Vec<i32> = (0..16).map(input).collect();
    let unit = |unit: usize| {
        let sum: i32 = inputs.iter().zip(own.hidden).map(|(x, row)| x * i32::from(row[unit])).sum();
        ((sum + i32::from(own.hidden_bias[threat_state][unit])) / 64).clamp(0, 255)
    };
    (0..16).map(|index| unit(index) * i32::from(own.output[index])).sum::<i32>().div_euclid(8)
}

/// Everything a scorer can be asked about one position.
pub struct Scoring {
    pub eval: StaticEval,
    /// Each legal move, best first, with the force of the mover and of the foe there.
    pub moves: Vec<(ScoredMove, Force, Force)>,
    /// Where either side has a four that leads on.
    pub linked: Vec<Spot>,
}

pub fn score(board: &Board, side: Stone, weights: &Weights) -> Scoring {
    let (networks, mut shapes) = (weights.network(side).zip(weights.network(!side)), Vec::new());
    let (mut sum, mut moves, mut threats) = (0, Vec::new(), [Threats::default(); 2]);
    let mut linked = Vec::new();
    for point in board.empty_points() {
        let [(own, own_threat), (foe, foe_threat)] = [side, !side].map(|stone| {
            let patterns = patterns(board, point, stone);
            assert_eq!(patterns.contains(&Pattern::Five), board.wins(point, stone), "{point}");
            let threat = Threat::of(patterns);
            let (all, here) = (&mut threats[stone.index()], Threats::of(threat));
            all.two_fives |= all.five && here.five && !board.rules().rule().ends_can_block();
            all.five |= here.five;
            all.open_four |= here.open_four && board.foul(point, stone).is_none();
            all.four |= here.four;
            all.four_three |= here.four_three;
            all.double_three |= here.double_three;
            let lines = patterns.iter().filter(|&&pattern| pattern >= Pattern::Three).count();
            if threat.force >= Force::OpenFour || here.four && lines > 1 {
                linked.push(Spot::of(point, board.rules()));
            }
            (Shape::of(patterns).index(), threat)
        });
        shapes.push([own, foe]);
        let bonus = networks.map_or(0, |(mine, _)| {
            let vicinities = Direction::ALL.map(|line| vicinity(board, point, line, side).index());
            vicinities.map(|index| i32::from(mine.vicinities[index])).iter().sum()
        });
        let (own, foe) = (weights.table(side).shapes[own], weights.table(!side).shapes[foe]);
        let score = i32::from(own.attack + foe.defence) + bonus;
        sum += i32::from(own.own_value) + i32::from(foe.foe_value);
        if board.foul(point, side).is_none() {
            let (spot, four) = (Spot::of(point, board.rules()), own_threat.force >= Force::Four);
            let candidate = ScoredMove { policy: score.clamp(1, 126) as u8, spot, four };
            moves.push((candidate, own_threat.force, foe_threat.force));
        }
    }
    moves.sort_by(|a, b| b.cmp(a));
    let (own, foe) = (threats[side.index()], threats[(!side).index()]);
    sum += i32::from(weights.table(side).bias[Threats::bias_index(own, foe)]);
    sum += networks
        .map_or(0, |both| network_value(both.into(), &shapes, Threats::bias_index(own, foe)));
    let evaluation = Score(sum).clamp(-Score::EVALUATION_LIMIT, Score::EVALUATION_LIMIT);
    Scoring { eval: StaticEval { evaluation, own, foe }, moves, linked }
}
