//! An opening book that deepens itself: negamax over its positions, and drop-out expansion.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use thiserror::Error;

use crate::board::Board;
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::square::Move;

/// A round of searches is small beside the lines that it extends, so that it does not outrun what its
/// own searches would show: it has one for each root, and one for this many positions under them.
const POSITIONS_FOR_A_JOB: usize = 64;
const FEWEST_JOBS: usize = 8;
const MOST_JOBS: usize = 512;

/// A move and its score for the side that makes it.
pub type ScoredMove = (Move, Score);

/// A search that the book wants: the best of these moves of a canonical position.
pub type Job = (Board, Vec<Move>);

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a position has a move that is illegal or repeated, or a score beyond 64 discs")]
pub struct BookError;

/// Each distinct move of `board`, with the canonical position after it and its score if it has one.
///
/// `scored` are moves of the canonical `board`. Of mirror images, f5 or else the first stands for all.
pub fn scored_children(
    board: Board,
    scored: &[ScoredMove],
) -> Result<Vec<(Move, Board, Option<Score>)>, BookError> {
    const F5: u8 = 37;
    let mut children = board.children();
    children.sort_by_key(|(played, _)| played.code() != F5);
    let distinct = without_mirror_images(&children).into_iter();
    let mut found = Vec::from_iter(distinct.map(|(played, after)| (played, after, None)));
    let canonical = board.canonical();
    for &(played, score) in scored {
        let after = canonical.play(played).map_err(|_| BookError)?.canonical();
        let child = found.iter_mut().find(|known| known.1 == after).ok_or(BookError)?;
        if score.abs() > MAX_SCORE || child.2.replace(score).is_some() {
            return Err(BookError);
        }
    }
    Ok(found)
}

/// Each position lists its best few moves. A move that leads to another position of the book has
/// that position's score. Any other is a *leaf*, and has the score of a search.
#[derive(Default)]
pub struct GrowingBook {
    indices: HashMap<Board, usize>,
    nodes: Vec<Node>,
}

struct Node {
    board: Board,
    links: Vec<Link>,
    is_changed: bool,
}

struct Link {
    played: Move,
    after: Board,
    score: Score,
}

impl Node {
    fn value(&self) -> Score {
        self.links.iter().map(|link| link.score).max().expect("a position has a move")
    }

    /// The moves that have no score yet. Of mirror images, one stands for all.
    fn unlisted(&self) -> Vec<Move> {
        distinct_moves(self.board, &Vec::from_iter(self.links.iter().map(|link| link.after)))
    }
}

impl GrowingBook {
    /// Adds a move of a canonical `board`.
    pub fn add(&mut self, board: Board, (played, score): ScoredMove) -> Result<(), BookError> {
        let after = board.play(played).map_err(|_| BookError)?.canonical();
        let known = self.indices.get(&board).map_or(&[][..], |&index| &self.nodes[index].links);
        if score.abs() > MAX_SCORE || known.iter().any(|link| link.after == after) {
            return Err(BookError);
        }
        let index = *self.indices.entry(board).or_insert_with(|| {
            self.nodes.push(Node { board, links: Vec::new(), is_changed: false });
            self.nodes.len() - 1
        });
        self.nodes[index].links.push(Link { played, after, score });
        self.nodes[index].is_changed = true;
        Ok(())
    }

    /// Backs the scores up, and gives the positions that differ from when this was last called.
    pub fn take_changes(&mut self) -> Vec<(Board, Vec<ScoredMove>)> {
        self.back_up();
        let changed = self.nodes.iter_mut().filter(|node| node.is_changed);
        let listed = |node: &mut Node| {
            node.is_changed = false;
            (node.board, node.links.iter().map(|link| (link.played, link.score)).collect())
        };
        changed.map(listed).collect()
    }

    fn back_up(&mut self) {
        // Children come first. A pass fills no square, so a position that must pass comes after the
        // others with as many empty squares.
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        order.sort_by_cached_key(|&index| {
            let node = &self.nodes[index];
            (node.board.position().empties(), node.links[0].played == Move::PASS)
        });
        for index in order {
            for at in 0..self.nodes[index].links.len() {
                if let Some(&child) = self.indices.get(&self.nodes[index].links[at].after) {
                    let score = -self.nodes[child].value();
                    let node = &mut self.nodes[index];
                    node.is_changed |= std::mem::replace(&mut node.links[at].score, score) != score;
                }
            }
        }
    }

    /// The searches that score every leaf afresh: for each position that has one, the best of the
    /// moves that leave the book.
    pub fn leaf_jobs(&self) -> Vec<Job> {
        let job = |node: &Node| {
            let inner = node.links.iter().map(|link| link.after);
            let inner: Vec<_> = inner.filter(|after| self.indices.contains_key(after)).collect();
            (inner.len() < node.links.len())
                .then(|| (node.board, distinct_moves(node.board, &inner)))
        };
        self.nodes.iter().filter_map(job).collect()
    }

    /// Puts the answer to one of `leaf_jobs` in place of its position's leaf.
    pub fn replace_leaf(&mut self, board: Board, leaf: ScoredMove) -> Result<(), BookError> {
        let index = *self.indices.get(&board).ok_or(BookError)?;
        self.nodes[index].links.retain(|link| self.indices.contains_key(&link.after));
        self.add(board, leaf)
    }

    /// A round of at most `most` searches under `roots`, the most urgent by the scores as last backed
    /// up. Leaves with no more than `solved_empties` are exact already.
    ///
    /// A position costs one for each move that leads to it, and `disc_cost` for each disc that those
    /// give away. The cheapest comes first, so good lines grow long and poor ones drop out early.
    pub fn jobs(
        &self,
        roots: &[Board],
        disc_cost: u8,
        solved_empties: u8,
        most: usize,
    ) -> Vec<Job> {
        let (mut jobs, mut seen) = (Vec::new(), HashSet::new());
        let mut boards: Vec<_> = roots.iter().map(|root| root.canonical()).collect();
        let mut distinct = HashSet::new();
        boards.retain(|&root| distinct.insert(root));
        let roots = boards.len();
        let mut queue: BinaryHeap<_> = (0..roots).map(|place| Reverse((0, place))).collect();
        let round =
            |seen: usize| (roots + seen / POSITIONS_FOR_A_JOB).clamp(FEWEST_JOBS, MOST_JOBS);
        while jobs.len() < round(seen.len()).min(most)
            && let Some(Reverse((cost, place))) = queue.pop()
        {
            let board = boards[place];
            if !seen.insert(board) || board.is_over() {
                continue;
            }
            let Some(node) = self.indices.get(&board).map(|&index| &self.nodes[index]) else {
                if place < roots || board.position().empties() > solved_empties {
                    jobs.push((board, distinct_moves(board, &[])));
                }
                continue;
            };
            // Without a leaf, nothing says how good the rest of its moves are.
            if node.links.iter().all(|link| self.indices.contains_key(&link.after)) {
                let unlisted = node.unlisted();
                jobs.extend((!unlisted.is_empty()).then_some((board, unlisted)));
            }
            for link in &node.links {
                let step = DISC + Score::from(disc_cost) * (node.value() - link.score);
                queue.push(Reverse((cost + step, boards.len())));
                boards.push(link.after);
            }
        }
        jobs
    }
}

/// One move for each canonical position that `board` leads to, but for those `known`.
fn distinct_moves(board: Board, known: &[Board]) -> Vec<Move> {
    let distinct = without_mirror_images(&board.children()).into_iter();
    distinct.filter(|(_, after)| !known.contains(after)).map(|(played, _)| played).collect()
}

/// Each position in its canonical form, with the first move that leads to it.
fn without_mirror_images(children: &[(Move, Board)]) -> Vec<(Move, Board)> {
    let mut distinct: Vec<(Move, Board)> = Vec::with_capacity(children.len());
    for (played, after) in children.iter().map(|&(played, after)| (played, after.canonical())) {
        if distinct.iter().all(|known| known.1 != after) {
            distinct.push((played, after));
        }
    }
    distinct
}
