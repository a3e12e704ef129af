//! The stones as bit masks along every line, and what windows of five make of them.

use super::spots::ones;
use crate::bits::Bits;
use crate::{MAX_SIZE, Rules, Spot, Stone};

/// Lines that are scanned together. There are four for each row and for one beyond the edge.
const LINES_AT_ONCE: usize = 32;
const LINE_COUNT: usize = 4 * LINES_AT_ONCE;
/// The bit of a line's first point, and of the point that a [`Sight`] is centred on.
const CENTRE: u32 = 5;
/// A [`Sight`] has 16 bits for each direction. This is the first of each.
const EACH_DIRECTION: u64 = 0x0001_0001_0001_0001;

/// The empty points of the windows that hold four of a colour's stones, three and two. `open` has
/// the points that the other colour and the edge leave it, and `starts` where a window may begin.
#[inline(always)]
fn windows<B: Bits>(own: B, open: B, starts: B, is_exact: bool) -> [B; 3] {
    let mut live = starts & open & open >> 1 & open >> 2 & open >> 3 & open >> 4;
    if is_exact {
        live = live & !(own << 1 | own >> 5);
    }
    let add = |a: B, b: B, c: B| (a ^ b ^ c, a & b | c & (a ^ b));
    let (partial, first_pair) = add(own, own >> 1, own >> 2);
    let (odd, second_pair) = add(partial, own >> 3, own >> 4);
    let points = |starts: B| {
        let two = starts | starts << 1;
        (two | two << 2 | starts << 4) & !own
    };
    let one_pair = (first_pair ^ second_pair) & live;
    [points(first_pair & second_pair & live), points(one_pair & odd), points(one_pair & !odd)]
}

/// What a stone would do on its four lines. Each field is a set of points for [`Grid::spots`].
#[derive(Clone, Copy, Default)]
pub(super) struct Sight {
    /// Where another would make five with it.
    pub fives: u64,
    /// Where another would make a four.
    pub fours: u64,
    /// The [marked](Grid::mark) points where another would be the third in a window.
    pub marked: u64,
    /// The colour's stones, this one too.
    own: u64,
}

impl Sight {
    /// Whether renju might bar the stone, which makes a four. No foul passes, but a few legal moves
    /// are taken for one.
    pub fn may_be_foul(&self) -> bool {
        let Self { fives, own, .. } = *self;
        let on_line = |bits: u64, direction: u32| (bits >> (16 * direction)) as u16 != 0;
        let threes = (0..4).filter(|&it| on_line(self.fours, it) && !on_line(fives, it));
        let first = fives.trailing_zeros();
        let is_straight = fives >> first == 0b10_0001 && own >> first & 0b01_1110 == 0b01_1110;
        let pairs = own & own >> 1;
        let has_six = pairs & pairs >> 2 & pairs >> 4 & (EACH_DIRECTION * 0b11_1111) != 0;
        has_six || threes.count() > 1 || !(fives.is_power_of_two() || is_straight)
    }
}

/// Where a spot lies on one of its lines.
#[derive(Clone, Copy, Default)]
struct Place {
    line: u8,
    along: u8,
}

/// A diagonal that leaves the board at the top comes back at the bottom, after one point beyond the
/// edge. So there are no more diagonals than rows.
pub(super) struct Grid {
    /// By colour, then by line.
    stones: [[u32; LINE_COUNT]; 2],
    /// Likewise, the points that are empty or the colour's.
    open: [[u32; LINE_COUNT]; 2],
    /// By line.
    marked: [u32; LINE_COUNT],
    /// By colour: six in a row do not win.
    is_exact: [bool; 2],
    lines_in_use: usize,
    places: [[Place; 4]; Spot::LIMIT],
    /// The inverse of `places`.
    spots: [[Spot; MAX_SIZE as usize]; LINE_COUNT],
    steps: [isize; 4],
}

impl Grid {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        let rows = rules.size() + 1;
        let mut grid = Self {
            stones: [[0; LINE_COUNT]; 2],
            open: [[0; LINE_COUNT]; 2],
            marked: [0; LINE_COUNT],
            is_exact: Stone::BOTH.map(|stone| !rules.rule().overline_wins(stone)),
            lines_in_use: 4 * usize::from(rows),
            places: [[Place::default(); 4]; Spot::LIMIT],
            spots: [[Spot(0); MAX_SIZE as usize]; LINE_COUNT],
            steps: Spot::steps(rules),
        };
        for point in rules.points() {
            let (spot, column, row) = (Spot::of(point, rules), point.column, point.row);
            let (rising, falling) = ((rows + row - column) % rows, (row + column) % rows);
            let lines = [(row, column), (column, row), (rising, column), (falling, column)];
            for (direction, (number, along)) in lines.into_iter().enumerate() {
                let line = 4 * usize::from(number) + direction;
                grid.places[spot.index()][direction] = Place { line: line as u8, along };
                grid.spots[line][usize::from(along)] = spot;
                grid.open[0][line] |= 1 << CENTRE << along;
            }
        }
        grid.open[1] = grid.open[0];
        grid
    }

    /// Adds the stone if it is absent and removes it if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, stone: Stone) {
        for Place { line, along } in self.places[spot.index()] {
            let (line, bit) = (usize::from(line) % LINE_COUNT, 1 << CENTRE << along);
            self.stones[stone.index()][line] ^= bit;
            self.open[(!stone).index()][line] ^= bit;
        }
    }

    pub fn clear_marks(&mut self) {
        self.marked = [0; LINE_COUNT];
    }

    /// Makes `spot` stand out in the sights of the points on its lines.
    #[inline(always)]
    pub fn mark(&mut self, spot: Spot) {
        for Place { line, along } in self.places[spot.index()] {
            self.marked[usize::from(line) % LINE_COUNT] |= 1 << CENTRE << along;
        }
    }

    /// What `stone` would do on `spot`: nothing, if that is taken.
    #[inline(always)]
    pub fn look(&self, spot: Spot, stone: Stone) -> Sight {
        let (mut own, mut open, mut marked) = (0, 0, 0);
        for (direction, Place { line, along }) in self.places[spot.index()].into_iter().enumerate()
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
            return Sight::default();
        }
        let (own, starts) = (own | EACH_DIRECTION << CENTRE, EACH_DIRECTION * 0b11_1110);
        let [fives, fours, threes] = windows(own, open, starts, self.is_exact[stone.index()]);
        Sight { fives, fours, marked: marked & threes, own }
    }

    /// The points of a [`Sight`] from `centre`.
    #[inline(always)]
    pub fn spots(&self, centre: Spot, points: u64) -> impl Iterator<Item = Spot> + use<> {
        let steps = self.steps;
        ones(points).map(move |bit| {
            let distance = (bit % 16) as isize - CENTRE as isize;
            Spot(centre.index().wrapping_add_signed(steps[bit / 16 % 4] * distance) as u16)
        })
    }

    /// Visits the points where `stone` makes a four, once for each line on which it does.
    #[inline(always)]
    pub fn each_four(&mut self, stone: Stone, mut visit: impl FnMut(&mut Self, Spot)) {
        let colour = stone.index();
        for group in 0..self.lines_in_use.div_ceil(LINES_AT_ONCE) {
            let own = &self.stones[colour].as_chunks::<LINES_AT_ONCE>().0[group];
            let open = &self.open[colour].as_chunks::<LINES_AT_ONCE>().0[group];
            let (mut points, mut lines_with_any) = ([0; LINES_AT_ONCE], 0_u32);
            for line in 0..LINES_AT_ONCE {
                points[line] = windows(own[line], open[line], u32::MAX, self.is_exact[colour])[1];
                lines_with_any |= u32::from(points[line] != 0) << line;
            }
            for line in ones(lines_with_any.into()) {
                for along in ones((points[line] >> CENTRE).into()) {
                    visit(self, self.spots[group * LINES_AT_ONCE + line][along]);
                }
            }
        }
    }
}
