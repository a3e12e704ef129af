//! The VCF search's bitboards, and bit-parallel tests for fours and fives. A *window* is five
//! consecutive points on a line.

use super::spot_set::set_bits;
use crate::game::{Board, MAX_SIZE, Rules, Spot, Stone};
use crate::pattern::Bits;

/// Lines are scanned for fours in groups of this many, with vector instructions.
const LINES_AT_ONCE: usize = 32;
const LINE_COUNT: usize = 4 * LINES_AT_ONCE;
/// The bit that holds a line's first point, leaving room for a window before it. In a
/// [`MoveEffect`], it is the bit of the move itself.
const CENTRE: u32 = 5;
/// A [`MoveEffect`] packs the four directions into 16 bits each. This has the lowest bit of each.
const EACH_DIRECTION: u64 = 0x0001_0001_0001_0001;

/// The bits at which the windows of a [`MoveEffect`] begin.
const STARTS: u64 = EACH_DIRECTION * 0b11_1110;

/// The first points of the windows that hold four, three and two `own` stones. `open` has the
/// points that are empty or own, and `starts` the bits at which a window may begin.
#[inline(always)]
fn windows<B: Bits>(own: B, open: B, starts: B, is_exact: bool) -> [B; 3] {
    let mut live = starts & open & open >> 1 & open >> 2 & open >> 3 & open >> 4;
    if is_exact {
        live = live & !(own << 1 | own >> 5);
    }
    // Two full adders count each window's stones: 2 * (first_pair + second_pair) + odd.
    let add = |a: B, b: B, c: B| (a ^ b ^ c, a & b | c & (a ^ b));
    let (partial, first_pair) = add(own, own >> 1, own >> 2);
    let (odd, second_pair) = add(partial, own >> 3, own >> 4);
    let one_pair = (first_pair ^ second_pair) & live;
    [first_pair & second_pair & live, one_pair & odd, one_pair & !odd]
}

/// The empty points of the windows that begin at `starts`.
#[inline(always)]
fn empty_points<B: Bits>(starts: B, own: B) -> B {
    let two = starts | starts << 1;
    (two | two << 2 | starts << 4) & !own
}

/// What a stone would threaten on its four lines. Each field is a set of points, which
/// [`VcfBoard::spots`] lists.
#[derive(Clone, Copy, Default)]
pub(crate) struct MoveEffect {
    /// Where a second stone would then make five.
    pub fives: u64,
    /// Where a second stone would then make a four.
    pub fours: u64,
    /// The [marked](VcfBoard::mark) points that share a window with this stone and one other. They
    /// make a four on some other line.
    pub marked: u64,
    /// The colour's stones, this one too.
    own: u64,
    /// The first points of the windows that then hold three of them.
    threes: u64,
}

impl MoveEffect {
    /// Whether renju might forbid this stone. It is true for every foul, and for a legal move only
    /// if that makes a three which another foul would keep from opening. No white stone can make it
    /// true.
    pub fn may_be_foul(&self) -> bool {
        let Self { fives, own, threes, .. } = *self;
        let on_line = |bits: u64, direction: u32| (bits >> (16 * direction)) as u16 != 0;
        // An open three has its stones in two neighbouring windows.
        let open_threes = threes & threes >> 1 & !own;
        let threes = (0..4).filter(|&it| on_line(open_threes, it) && !on_line(fives, it));
        // Two five points are one open four only if they lie at the ends of four stones.
        let first = fives.trailing_zeros() % u64::BITS;
        let is_straight = fives >> first == 0b10_0001 && own >> first & 0b01_1110 == 0b01_1110;
        let pairs = own & own >> 1;
        let has_six = pairs & pairs >> 2 & pairs >> 4 & (EACH_DIRECTION * 0b11_1111) != 0;
        has_six || threes.count() > 1 || fives.count_ones() > 1 && !is_straight
    }
}

/// Where a spot lies on one of its lines.
#[derive(Clone, Copy, Default)]
struct LinePlace {
    line: u8,
    along: u8,
}

/// A bitboard for each line. A diagonal that leaves the board at the top wraps round to the bottom,
/// after one off-board point, so there are no more diagonals than rows.
pub(crate) struct VcfBoard {
    pub rules: Rules,
    /// By colour, then by line.
    stones: [[u32; LINE_COUNT]; 2],
    /// Likewise, the points that are empty or the colour's.
    open: [[u32; LINE_COUNT]; 2],
    /// By line.
    marked: [u32; LINE_COUNT],
    /// By colour: six in a row do not win.
    is_exact: [bool; 2],
    lines_in_use: usize,
    places: [[LinePlace; 4]; Spot::LIMIT],
    /// The inverse of `places`.
    spots: [[Spot; MAX_SIZE as usize]; LINE_COUNT],
    steps: [isize; 4],
}

impl VcfBoard {
    /// There is no VCF search in caro, where a four has several blocks, or for other lines than five.
    pub fn serves(rules: Rules) -> bool {
        rules.win() == 5 && !rules.rule().ends_can_block()
    }

    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        let rows = rules.size() + 1;
        let mut board = Self {
            rules,
            stones: [[0; LINE_COUNT]; 2],
            open: [[0; LINE_COUNT]; 2],
            marked: [0; LINE_COUNT],
            is_exact: Stone::BOTH.map(|stone| !rules.rule().overline_wins(stone)),
            lines_in_use: 4 * usize::from(rows),
            places: [[LinePlace::default(); 4]; Spot::LIMIT],
            spots: [[Spot(0); MAX_SIZE as usize]; LINE_COUNT],
            steps: Spot::steps(rules),
        };
        for point in rules.points() {
            let (spot, column, row) = (Spot::of(point, rules), point.column, point.row);
            let (rising, falling) = ((rows + row - column) % rows, (row + column) % rows);
            let lines = [(row, column), (column, row), (rising, column), (falling, column)];
            for (direction, (number, along)) in lines.into_iter().enumerate() {
                let line = 4 * usize::from(number) + direction;
                board.places[spot.index()][direction] = LinePlace { line: line as u8, along };
                board.spots[line][usize::from(along)] = spot;
                board.open[0][line] |= 1 << CENTRE << along;
            }
        }
        board.open[1] = board.open[0];
        board
    }

    /// Adds the stone if it is absent and removes it if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, stone: Stone) {
        for LinePlace { line, along } in self.places[spot.index()] {
            let (line, bit) = (usize::from(line) % LINE_COUNT, 1 << CENTRE << along);
            self.stones[stone.index()][line] ^= bit;
            self.open[(!stone).index()][line] ^= bit;
        }
    }

    /// Whether renju forbids black the empty `spot`.
    #[cold]
    pub fn is_foul(&self, spot: Spot) -> bool {
        let mut board = Board::new(self.rules);
        for stone in Stone::BOTH {
            for row in (0..self.lines_in_use).step_by(4) {
                for along in set_bits((self.stones[stone.index()][row] >> CENTRE).into()) {
                    board.set(self.spots[row][along].point(self.rules), Some(stone));
                }
            }
        }
        board.foul(spot.point(self.rules), Stone::Black).is_some()
    }

    pub fn clear_marks(&mut self) {
        self.marked = [0; LINE_COUNT];
    }

    /// Marks `spot` as a point where the attacker can make a four.
    #[inline(always)]
    pub fn mark(&mut self, spot: Spot) {
        for LinePlace { line, along } in self.places[spot.index()] {
            self.marked[usize::from(line) % LINE_COUNT] |= 1 << CENTRE << along;
        }
    }

    /// The effect of `stone` on `spot`. It is empty if the spot is taken.
    #[inline(always)]
    pub fn effect_of(&self, spot: Spot, stone: Stone) -> MoveEffect {
        let (mut own, mut open, mut marked) = (0, 0, 0);
        for (direction, LinePlace { line, along }) in
            self.places[spot.index()].into_iter().enumerate()
        {
            let centred = |lines: &[u32; LINE_COUNT]| {
                u64::from((lines[usize::from(line) % LINE_COUNT] >> along) as u16)
                    << (16 * direction)
            };
            own |= centred(&self.stones[stone.index()]);
            open |= centred(&self.open[stone.index()]);
            marked |= centred(&self.marked);
        }
        if (open & !own) >> CENTRE & 1 == 0 {
            return MoveEffect::default();
        }
        let own = own | EACH_DIRECTION << CENTRE;
        let [fours, threes, twos] = windows(own, open, STARTS, self.is_exact[stone.index()]);
        let marked = marked & empty_points(twos, own);
        MoveEffect {
            fives: empty_points(fours, own),
            fours: empty_points(threes, own),
            marked,
            own,
            threes,
        }
    }

    /// The spots in a field of the [`MoveEffect`] of a stone on `centre`.
    #[inline(always)]
    pub fn spots(&self, centre: Spot, points: u64) -> impl Iterator<Item = Spot> + use<> {
        let steps = self.steps;
        set_bits(points).map(move |bit| {
            let distance = (bit % 16) as isize - CENTRE as isize;
            Spot(centre.index().wrapping_add_signed(steps[bit / 16 % 4] * distance) as u16)
        })
    }

    /// Visits the points where `stone` makes a four, once for each line on which it does.
    #[inline(always)]
    pub fn for_each_four(&mut self, stone: Stone, mut visit: impl FnMut(&mut Self, Spot)) {
        let colour = stone.index();
        for group in 0..self.lines_in_use.div_ceil(LINES_AT_ONCE) {
            let own = &self.stones[colour].as_chunks::<LINES_AT_ONCE>().0[group];
            let open = &self.open[colour].as_chunks::<LINES_AT_ONCE>().0[group];
            let (mut points, mut lines_with_any) = ([0; LINES_AT_ONCE], 0_u32);
            for line in 0..LINES_AT_ONCE {
                let [_, threes, _] =
                    windows(own[line], open[line], u32::MAX, self.is_exact[colour]);
                points[line] = empty_points(threes, own[line]);
                lines_with_any |= u32::from(points[line] != 0) << line;
            }
            for line in set_bits(lines_with_any.into()) {
                for along in set_bits((points[line] >> CENTRE).into()) {
                    visit(self, self.spots[group * LINES_AT_ONCE + line][along]);
                }
            }
        }
    }
}
