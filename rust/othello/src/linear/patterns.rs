//! A user's patterns: where each lies on the board under symmetry, and what the discs there spell.

use super::{Linear, LinearError};
use crate::position::Position;
use crate::square::Square;
use crate::symmetry::Symmetry;

/// So many images are read at once, as the lanes of a vector.
const LANES: usize = 32;

/// What the mover's discs in each row add to the index of each image. The opponent's add twice that.
type RowIndices = [[[u16; LANES]; 256]; 8];

struct Group {
    rows: Box<RowIndices>,
    /// Where the weights of each image's pattern begin.
    starts: Vec<usize>,
}

struct Shape {
    start: usize,
    /// The orders in which symmetries that map the pattern onto itself put its squares.
    orders: Vec<Vec<usize>>,
}

pub struct Patterns {
    shapes: Vec<Shape>,
    groups: Vec<Group>,
    end: usize,
}

impl Patterns {
    /// Their weights follow each other from `start`.
    pub fn new(patterns: &[Vec<Square>], mut start: usize) -> Result<Self, LinearError> {
        let (mut shapes, mut images) = (Vec::new(), Vec::new());
        for squares in patterns {
            let set = set_of(squares);
            let count = squares.len();
            if !(1..=Linear::MOST_SQUARES).contains(&count) || set.count_ones() as usize != count {
                return Err(LinearError::Pattern);
            }
            let (mut seen, mut orders) = (Vec::new(), Vec::new());
            for symmetry in Symmetry::ALL {
                let image: Vec<_> = squares.iter().map(|&square| symmetry.square(square)).collect();
                if set_of(&image) == set {
                    let place = |square| squares.iter().position(|each| each == square);
                    orders.push(image.iter().filter_map(place).collect());
                }
                if !seen.contains(&set_of(&image)) {
                    seen.push(set_of(&image));
                    images.push((start, image));
                }
            }
            shapes.push(Shape { start, orders });
            start += 3usize.pow(count as u32);
        }
        Ok(Self { shapes, groups: images.chunks(LANES).map(group_of).collect(), end: start })
    }

    pub fn end(&self) -> usize {
        self.end
    }

    /// Visits the place of one weight for each image of each pattern.
    #[inline(always)]
    pub fn for_each_index(&self, position: Position, mut visit: impl FnMut(usize)) {
        let (own, other) = (position.own.to_le_bytes(), position.other.to_le_bytes());
        for group in &self.groups {
            let mut indices = [0; LANES];
            for (row, sets) in group.rows.iter().enumerate() {
                let (own, other) = (&sets[usize::from(own[row])], &sets[usize::from(other[row])]);
                for lane in 0..LANES {
                    indices[lane] =
                        u16::wrapping_add(indices[lane], own[lane].wrapping_add(other[lane] << 1));
                }
            }
            for (start, index) in group.starts.iter().zip(indices) {
                visit(start + usize::from(index));
            }
        }
    }

    /// For each weight, the first of those whose discs are its mirror images within the pattern.
    pub fn representatives(&self) -> impl Iterator<Item = (usize, usize)> {
        self.shapes.iter().flat_map(|Shape { start, orders }| {
            let power = |digit: usize| 3usize.pow(digit as u32);
            (0..power(orders[0].len())).map(move |index| {
                let image = |order: &Vec<usize>| -> usize {
                    let moved = |(from, &to)| index / power(from) % 3 * power(to);
                    order.iter().enumerate().map(moved).sum()
                };
                (start + index, start + orders.iter().map(image).min().unwrap_or(index))
            })
        })
    }

    /// Gives mirror images the mean of their weights, so that a turned board scores the same.
    pub fn make_symmetric(&self, weights: &mut [f64]) {
        let pairs: Vec<_> =
            self.representatives().filter(|(index, first)| index != first).collect();
        let mut counts = vec![1.0; weights.len()];
        for &(index, first) in &pairs {
            // A running mean leaves equal weights exactly as they are.
            counts[first] += 1.0;
            weights[first] += (weights[index] - weights[first]) / counts[first];
        }
        pairs.into_iter().for_each(|(index, first)| weights[index] = weights[first]);
    }
}

fn set_of(squares: &[Square]) -> u64 {
    squares.iter().fold(0, |set, square| set | square.bit())
}

fn group_of(images: &[(usize, Vec<Square>)]) -> Group {
    let rows = vec![[[0; LANES]; 256]; 8].into_boxed_slice();
    let mut rows: Box<RowIndices> = rows.try_into().expect("it has eight rows");
    for (lane, (_, squares)) in images.iter().enumerate() {
        for (digit, square) in squares.iter().enumerate() {
            for set in (0..256).filter(|set| set >> square.column() & 1 == 1) {
                rows[square.row()][set][lane] += 3u16.pow(digit as u32);
            }
        }
    }
    Group { rows, starts: images.iter().map(|&(start, _)| start).collect() }
}
