//! Discs that can never be flipped again put a ceiling on the other side's score.

use std::sync::LazyLock;

use crate::kernel::lines::{FILE_A_OF_BYTE, column_byte, line_flips};
use crate::position::Position;
use crate::square::{FILE_A, FILE_H};

const INSIDE: u64 = 0x007e_7e7e_7e7e_7e00;

/// The discs of both sides that can never be flipped, as far as edges and full lines show it.
#[inline(always)]
pub fn stable_discs(position: Position) -> u64 {
    let edges = Edges::shared();
    edges.stable_discs(position) | edges.stable_discs(position.passed())
}

/// For an edge, by one side's discs and the other's: those of the first that no moves can flip.
pub struct Edges(Box<[[u8; 256]; 256]>);

impl Edges {
    pub fn shared() -> &'static Self {
        static EDGES: LazyLock<Edges> = LazyLock::new(Edges::new);
        &EDGES
    }

    fn new() -> Self {
        let mut table = Box::new([[0; 256]; 256]);
        // A move adds a square, so going down through the sets of squares meets each result first.
        for filled in (0..=255u8).rev() {
            for own in (0..=filled).filter(|own| own & !filled == 0) {
                let other = filled ^ own;
                let mut stable = own;
                // Either side may be able to play anywhere, thanks to the rest of the board.
                for place in (0..8).filter(|place| filled >> place & 1 == 0) {
                    let (gain, loss) =
                        (line_flips(place, own, other), line_flips(place, other, own));
                    stable &=
                        table[usize::from(own | gain | 1 << place)][usize::from(other ^ gain)];
                    stable &=
                        table[usize::from(own ^ loss)][usize::from(other | loss | 1 << place)];
                }
                table[usize::from(own)][usize::from(other)] = stable;
            }
        }
        Self(table)
    }

    /// Some of the opponent's discs that can never be flipped.
    #[inline(always)]
    pub fn stable_discs(&self, position: Position) -> u64 {
        let Position { own, other } = position;
        let edge = |discs: u8, rivals: u8| self.0[usize::from(discs)][usize::from(rivals)];
        let side = |column| {
            let stable = edge(column_byte(other, column), column_byte(own, column));
            FILE_A_OF_BYTE[usize::from(stable)] << column
        };
        let mut stable = u64::from(edge(other as u8, own as u8))
            | u64::from(edge((other >> 56) as u8, (own >> 56) as u8)) << 56
            | side(0)
            | side(7);

        // An inner disc is safe along a line that is full, or in which it touches a stable friend.
        let [rows, columns, falling, rising] = full_lines(position.empty());
        loop {
            let safe = |full: u64, step: u32| full | stable << step | stable >> step;
            let inner = safe(rows, 1) & safe(columns, 8) & safe(falling, 9) & safe(rising, 7);
            let grown = stable | inner & other & INSIDE;
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}

/// For each of the four ways, the squares whose line holds no empty square.
#[inline(always)]
fn full_lines(empty: u64) -> [u64; 4] {
    let mut rows = empty | empty >> 4;
    rows |= rows >> 2;
    rows |= rows >> 1;
    let mut columns = empty | empty.rotate_left(32);
    columns |= columns.rotate_left(16);
    columns |= columns.rotate_left(8);
    let (mut falling, mut rising) = (empty, empty);
    for (distance, left, right) in
        [(1, FILE_A, FILE_H), (2, FILE_A * 3, FILE_A * 0xc0), (4, FILE_A * 15, FILE_A * 0xf0)]
    {
        falling |= (falling & !right) << (9 * distance) | (falling & !left) >> (9 * distance);
        rising |= (rising & !left) << (7 * distance) | (rising & !right) >> (7 * distance);
    }
    [!((rows & FILE_A) * 255), !columns, !falling, !rising]
}
