//! Why a move was worse than another, in the terms that players are taught.
//!
//! Each reason is a fact that holds in the line after the played move and not in the better line.

use arrayvec::ArrayVec;

use crate::board::{Board, Color};
use crate::endgame::stable_discs;
use crate::square::{C_SQUARES, CORNERS, Move, Square, Squares, X_SQUARES, spread};
use crate::square_set::SquareSet;

/// Below this loss, a count of moves or discs speaks for the poorer move almost as often.
const CLEAR_LOSS: f64 = 4.0;
/// Further along than this, a line that is not proven is too unsure to blame a corner on.
const CORNER_PLIES: usize = 12;
/// Stable discs are counted after this many plies at most, while the cause is still plain.
const STABLE_PLIES: usize = 6;
const FEWEST_STABLE: u32 = 3;
/// A player with more moves than this is not short of them.
const FEW: u32 = 7;
/// Flipping few discs is sound while this many squares are empty.
const EARLY: u8 = 28;
/// With fewer empty squares, rules of thumb give way to counting.
const BEFORE_THE_END: u8 = 16;
/// Players count a region's squares once it is this small.
const LARGEST_REGION: u32 = 6;

/// In the order in which they explain a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The opponent may take a corner at once.
    GivesCorner,
    MissesCorner,
    /// The opponent takes a corner further along the line.
    LosesCorner,
    /// It takes the square diagonally beside an empty corner.
    XSquare,
    /// It takes an edge square beside an empty corner.
    CSquare,
    /// The opponent's discs become stable.
    LosesStable,
    /// The opponent makes the last move of a region.
    LosesRegion,
    FewMoves,
    GivesMoves,
    FlipsMany,
    /// More of the mover's discs touch empty squares.
    BuildsWall,
}

impl Kind {
    /// Whether it is sure enough to explain even a slight mistake.
    const fn is_plain(self) -> bool {
        matches!(
            self,
            Self::GivesCorner
                | Self::MissesCorner
                | Self::XSquare
                | Self::CSquare
                | Self::LosesRegion
        )
    }

    pub const fn key(self) -> &'static str {
        match self {
            Self::GivesCorner => "gives_corner",
            Self::MissesCorner => "misses_corner",
            Self::LosesCorner => "loses_corner",
            Self::XSquare => "x_square",
            Self::CSquare => "c_square",
            Self::LosesStable => "loses_stable",
            Self::LosesRegion => "loses_region",
            Self::FewMoves => "few_moves",
            Self::GivesMoves => "gives_moves",
            Self::FlipsMany => "flips_many",
            Self::BuildsWall => "builds_wall",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    pub kind: Kind,
    /// How many plies of the played line lead to the position that shows it.
    pub plies: usize,
    /// The corner, the region, the moves or the discs.
    pub squares: SquareSet,
    /// Where `squares` are counted, how many the better move has in their place.
    pub instead: Option<u32>,
}

/// The reasons why the first move of `played` is worse than that of `better`, the plainest first.
///
/// Each line is a move and the play expected after it, with every pass. `loss` is in discs.
///
/// ```
/// use flipstakes_othello::reasons::{Kind, reasons};
/// use flipstakes_othello::{Board, parse_moves};
///
/// let board = Board::START.replay(parse_moves("f5f6e6f4")?, |_| {})?;
/// let found = reasons(board, &parse_moves("g7")?, &parse_moves("e3")?, 20.0);
/// assert_eq!(found[0].kind, Kind::GivesCorner);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reasons(board: Board, played: &[Move], better: &[Move], loss: f64) -> Vec<Reason> {
    let (Some(played), Some(better)) = (Line::of(board, played), Line::of(board, better)) else {
        return Vec::new();
    };
    let lines = Lines { board, played, better };
    let corner =
        lines.gives_corner().or_else(|| lines.loses_corner()).or_else(|| lines.beside_corner());
    let mut found: Vec<_> = [
        corner,
        lines.misses_corner(),
        lines.loses_stable(),
        lines.loses_region(),
        lines.few_moves(),
        lines.gives_moves(),
        lines.flips_many().or_else(|| lines.builds_wall()),
    ]
    .into_iter()
    .flatten()
    .collect();
    found.retain(|reason| loss >= CLEAR_LOSS || reason.kind.is_plain());
    found.sort_by_key(|reason| reason.kind as u8);
    found
}

/// The positions of a line, from the one before its first move.
struct Line {
    first: Square,
    boards: ArrayVec<Board, 129>,
}

impl Line {
    /// It ends before an illegal move. There is none unless it begins with a legal square.
    fn of(board: Board, moves: &[Move]) -> Option<Self> {
        let mut boards = ArrayVec::from_iter([board]);
        boards.extend(moves.iter().scan(board, |at, &played| {
            *at = at.play(played).ok()?;
            Some(*at)
        }));
        (boards.len() > 1).then_some(Self { first: moves.first()?.square()?, boards })
    }

    fn plies(&self) -> usize {
        self.boards.len() - 1
    }

    fn end(&self) -> Board {
        self.boards[self.plies()]
    }

    /// The position after so many `plies`, or the last one of a game that ends sooner.
    fn at(&self, plies: usize) -> Option<Board> {
        self.boards.get(plies).copied().or(Some(self.end()).filter(|end| end.is_over()))
    }

    /// Who fills the last square of `region`, and after how many plies it is full.
    fn last_in(&self, region: u64) -> Option<(Color, usize)> {
        let plies = self.boards.iter().position(|at| at.position().empty() & region == 0)?;
        Some((self.boards[plies - 1].turn(), plies))
    }
}

struct Lines {
    board: Board,
    played: Line,
    better: Line,
}

impl Lines {
    fn own(&self, board: Board) -> u64 {
        board.discs(self.board.turn()).bits()
    }

    fn other(&self, board: Board) -> u64 {
        board.discs(self.board.turn().opponent()).bits()
    }

    fn gives_corner(&self) -> Option<Reason> {
        let open = |line: &Line| line.boards[1].moves().bits() & CORNERS;
        // A corner that the better line gives up a moment later is not what made the difference.
        let anyway = self.other(self.better.at(4).unwrap_or(self.better.end()));
        let corners = open(&self.played) & !open(&self.better) & !anyway;
        // Nor is one that the opponent may take and never does.
        let declined = self.own(self.played.end());
        shown(Kind::GivesCorner, 1, corners & !declined)
    }

    fn misses_corner(&self) -> Option<Reason> {
        let soon = self.own(self.played.at(3).unwrap_or(self.played.end()));
        let is_passed_over = self.played.first.bit() & CORNERS == 0;
        shown(Kind::MissesCorner, 1, self.better.first.bit() & CORNERS & !soon)
            .filter(|_| is_passed_over)
    }

    fn loses_corner(&self) -> Option<Reason> {
        let anyway = self.other(self.better.end()) | self.better.first.bit();
        let lead = |line: &Line| lead(self.own(line.end()), self.other(line.end()), CORNERS);
        let is_worse = lead(&self.played) < lead(&self.better);
        (2..=self.played.plies().min(CORNER_PLIES)).filter(|_| is_worse).find_map(|plies| {
            self.better.at(plies)?;
            shown(
                Kind::LosesCorner,
                plies,
                self.other(self.played.boards[plies]) & CORNERS & !anyway,
            )
        })
    }

    fn beside_corner(&self) -> Option<Reason> {
        let position = self.board.position();
        let corner =
            |at: Square| spread(at.bit() & (X_SQUARES | C_SQUARES)) & CORNERS & position.empty();
        let kind =
            if self.played.first.bit() & X_SQUARES != 0 { Kind::XSquare } else { Kind::CSquare };
        shown(kind, 1, corner(self.played.first))
            .filter(|_| position.empties() >= BEFORE_THE_END && corner(self.better.first) == 0)
    }

    fn loses_stable(&self) -> Option<Reason> {
        let lead = |at: Board| lead(self.own(at), self.other(at), stable_discs(at.position()));
        (2..=self.played.plies().min(STABLE_PLIES)).step_by(2).find_map(|plies| {
            let (here, there) = (self.played.boards[plies], self.better.at(plies)?);
            let discs = self.other(here) & stable_discs(here.position()) & !self.other(there);
            let is_clear = discs.count_ones() >= FEWEST_STABLE
                && lead(there) - lead(here) >= 2 * FEWEST_STABLE as i32;
            shown(Kind::LosesStable, plies, discs).filter(|_| is_clear)
        })
    }

    fn loses_region(&self) -> Option<Reason> {
        let mover = self.board.turn();
        let (mut lost, mut balance) = (None, 0);
        for region in regions(self.board.position().empty()) {
            let ((here, _), (there, _)) =
                (self.played.last_in(region)?, self.better.last_in(region)?);
            balance += i32::from(there == mover) - i32::from(here == mover);
            if here != mover
                && there == mover
                && (2..=LARGEST_REGION).contains(&region.count_ones())
            {
                lost = lost.or(shown(Kind::LosesRegion, 0, region));
            }
        }
        lost.filter(|_| balance > 0)
    }

    fn few_moves(&self) -> Option<Reason> {
        [(2, 2), (4, 3)].into_iter().find_map(|(plies, fewer)| {
            let (here, there) = (self.played.boards.get(plies)?, self.better.boards.get(plies)?);
            let (moves, instead) = (here.moves(), there.moves().len());
            (moves.len() <= FEW && is_far_below(moves.len(), instead, fewer)).then_some(counted(
                Kind::FewMoves,
                plies,
                moves,
                instead,
            ))
        })
    }

    fn gives_moves(&self) -> Option<Reason> {
        let (moves, instead) = (self.played.boards[1].moves(), self.better.boards[1].moves().len());
        is_far_below(instead, moves.len(), 2).then_some(counted(
            Kind::GivesMoves,
            1,
            moves,
            instead,
        ))
    }

    fn flips_many(&self) -> Option<Reason> {
        let flips = |line: &Line| self.board.flips(line.first.into());
        let (discs, instead) = (flips(&self.played), flips(&self.better).len());
        let is_greedy = self.board.position().empties() >= EARLY
            && discs.len() >= instead + 2
            && self.wall(&self.played).len() >= self.wall(&self.better).len() + 2;
        is_greedy.then_some(counted(Kind::FlipsMany, 1, discs, instead))
    }

    fn builds_wall(&self) -> Option<Reason> {
        let (discs, instead) = (self.wall(&self.played), self.wall(&self.better).len());
        let is_long =
            self.board.position().empties() >= BEFORE_THE_END && discs.len() >= instead + 3;
        is_long.then_some(counted(Kind::BuildsWall, 1, discs, instead))
    }

    /// The mover's frontier after the first move.
    fn wall(&self, line: &Line) -> SquareSet {
        SquareSet::from_bits(self.own(line.boards[1]) & line.boards[1].position().frontier())
    }
}

fn counted(kind: Kind, plies: usize, squares: SquareSet, instead: u32) -> Reason {
    Reason { kind, plies, squares, instead: Some(instead) }
}

fn shown(kind: Kind, plies: usize, squares: u64) -> Option<Reason> {
    (squares != 0).then_some(Reason {
        kind,
        plies,
        squares: SquareSet::from_bits(squares),
        instead: None,
    })
}

fn lead(own: u64, other: u64, among: u64) -> i32 {
    (own & among).count_ones() as i32 - (other & among).count_ones() as i32
}

/// Whether two counts of moves differ by enough for a player to feel it.
fn is_far_below(few: u32, many: u32, gap: u32) -> bool {
    many >= few + gap && 2 * many >= 3 * few
}

/// The groups of `empty` squares that touch, diagonally too.
fn regions(mut empty: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let mut region = Squares(empty).next()?.bit();
        while spread(region) & empty != region {
            region = spread(region) & empty;
        }
        empty ^= region;
        Some(region)
    })
}
