//! Othello square by square, with no bit tricks: the truth that the fast code is compared with.
#![allow(dead_code, reason = "each test file uses a part")]

use flipstakes_othello::eval::{DISC, Score, Weights};
use flipstakes_othello::kernel::AnyKernel;
use flipstakes_othello::{Engine, Move, Position, Settings, Square, Squares};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn flips(position: Position, square: Square) -> u64 {
    let at = |column: i32, row: i32| match (0..8).contains(&column) && (0..8).contains(&row) {
        true => 1u64 << (8 * row + column),
        false => 0,
    };
    let mut flips = 0;
    for (across, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let (mut column, mut row) = (square.column() as i32 + across, square.row() as i32 + down);
        let mut run = 0;
        while position.other & at(column, row) != 0 {
            run |= at(column, row);
            (column, row) = (column + across, row + down);
        }
        if position.own & at(column, row) != 0 {
            flips |= run;
        }
    }
    flips
}

/// Each legal move with the position after it: a pass where forced, and none in a finished game.
pub fn children(position: Position) -> Vec<(Move, Position)> {
    let placements = |position: Position| -> Vec<_> {
        let tried = Squares(position.empty()).map(|square| (square, flips(position, square)));
        let legal = tried.filter(|&(_, flips)| flips != 0);
        legal.map(|(square, flips)| (square.into(), position.after(square, flips))).collect()
    };
    match placements(position) {
        none if none.is_empty() && !placements(position.passed()).is_empty() => {
            vec![(Move::PASS, position.passed())]
        }
        children => children,
    }
}

pub fn final_score(position: Position) -> i32 {
    let (own, other) = (position.own.count_ones() as i32, position.other.count_ones() as i32);
    match own.cmp(&other) {
        std::cmp::Ordering::Greater => 64 - 2 * other,
        std::cmp::Ordering::Less => 2 * own - 64,
        std::cmp::Ordering::Equal => 0,
    }
}

pub fn minimax(weights: &Weights, position: Position, depth: u8) -> Score {
    if depth == 0 {
        return weights.evaluate(position);
    }
    let value = |(played, child)| -minimax(weights, child, depth - u8::from(played != Move::PASS));
    children(position).into_iter().map(value).max().unwrap_or(final_score(position) * DISC)
}

/// Textbook alpha-beta to the end of the game.
pub fn solve(position: Position) -> i32 {
    fn within(position: Position, mut alpha: i32, beta: i32) -> i32 {
        let mut children = children(position);
        if children.is_empty() {
            return final_score(position);
        }
        if position.empties() > 6 {
            children.sort_by_cached_key(|&(_, child)| self::children(child).len());
        }
        for (_, child) in children {
            alpha = alpha.max(-within(child, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
    within(position, -65, 65)
}

pub fn random(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A position of a random game: with `empties` empty squares, or its end if that comes first.
pub fn played_position(random: &mut Xoshiro256PlusPlus, empties: u8) -> Position {
    let mut position = Position::START;
    while position.empties() > empties {
        let children = children(position);
        if children.is_empty() {
            break;
        }
        position = children[random.random_range(0..children.len())].1;
    }
    position
}

/// Discs strewn at random, often nearly all of one colour, so that passes and wipe-outs abound.
pub fn strewn_position(random: &mut Xoshiro256PlusPlus, empties: u8) -> Position {
    let mut filled = u64::MAX;
    while filled.count_zeros() < empties.into() {
        filled &= !(1 << random.random_range(0..64));
    }
    let share = [0.03, 0.2, 0.5, 0.8, 0.97][random.random_range(0..5)];
    let own = Squares(filled).filter(|_| random.random_bool(share)).map(Square::bit).sum();
    Position { own, other: filled ^ own }
}

pub fn engine(kernel: AnyKernel, threads: usize, table_bytes: usize) -> Engine {
    Engine::new(Settings { kernel, weights: Weights::built_in(), threads, table_bytes }).unwrap()
}
