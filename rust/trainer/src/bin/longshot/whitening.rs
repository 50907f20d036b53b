//! Takes the correlations out of each layer's inputs, for the steps of Adam.
//!
//! The inputs of a layer rise and fall together, and the small differences between them decide
//! which action is best. Plain Adam learns those differences very slowly.

use flipstakes_longshot::value::{
    Activations, DENSE_INPUTS, HIDDEN, Inputs, LAST_HIDDEN, Network, POOLED, add_scaled,
};

/// It is added to each input's mean square, so that no step is stretched without limit.
const DAMPING: f32 = 0.01;

/// The sums of the products of a layer's inputs, below the diagonal and on it.
struct Products {
    rows: Vec<Vec<f32>>,
    count: f32,
}

impl Products {
    fn new(size: usize) -> Self {
        Self { rows: (1..=size).map(|length| vec![0.0; length]).collect(), count: 0.0 }
    }

    #[inline(always)]
    fn add(&mut self, inputs: &[f32]) {
        self.count += 1.0;
        for (row, &own) in self.rows.iter_mut().zip(inputs).filter(|(_, own)| **own != 0.0) {
            row.iter_mut().zip(inputs).for_each(|(sum, other)| *sum += own * other);
        }
    }

    /// The inverse of the Cholesky factor of the mean products.
    fn inverse_root(self) -> Triangle {
        let (mut root, mut inverse) = (Vec::<Vec<f64>>::new(), Vec::<Vec<f64>>::new());
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let damping = f64::from(DAMPING);
        for (at, sums) in self.rows.iter().enumerate() {
            let mean = |column: usize| f64::from(sums[column] / self.count.max(1.0));
            let (mut row, mut inverted) = (Vec::new(), vec![0.0; at + 1]);
            for (column, (earlier, undone)) in root.iter().zip(&inverse).enumerate() {
                let entry = (mean(column) - dot(&row, earlier)) / earlier[column];
                inverted.iter_mut().zip(undone).for_each(|(sum, x)| *sum -= entry * x);
                row.push(entry);
            }
            let diagonal = (mean(at) + damping - dot(&row, &row)).max(damping).sqrt();
            row.push(diagonal);
            inverted[at] = 1.0;
            root.push(row);
            inverse.push(inverted.iter().map(|x| x / diagonal).collect());
        }
        Triangle(inverse.iter().map(|row| row.iter().map(|&x| x as f32).collect()).collect())
    }
}

/// A lower triangular matrix. It acts on as many of a layer's rows as it has itself.
struct Triangle(Vec<Vec<f32>>);

impl Triangle {
    #[inline(always)]
    fn apply<const N: usize>(&self, rows: &mut [[f32; N]], is_transposed: bool) {
        let size = self.0.len();
        for step in 0..size {
            let (at, mut sums) = (if is_transposed { step } else { size - 1 - step }, [0.0; N]);
            if is_transposed {
                for (row, factors) in rows[at..].iter().zip(&self.0[at..]) {
                    add_scaled(&mut sums, row, factors[at]);
                }
            } else {
                for (row, &factor) in rows.iter().zip(&self.0[at]) {
                    add_scaled(&mut sums, row, factor);
                }
            }
            rows[at] = sums;
        }
    }
}

/// Watches what the layers of one network are given.
pub struct Survey([Products; 4]);

impl Survey {
    pub fn new(network: &Network) -> Self {
        let layers = network.layers();
        let wide = layers.wide.len().min(POOLED + DENSE_INPUTS);
        Self([layers.item.len(), wide, HIDDEN + 1, LAST_HIDDEN].map(Products::new))
    }

    #[inline(always)]
    pub fn add(&mut self, inputs: &Inputs, found: &Activations, item: usize) {
        let (mut wide, mut hidden) = ([0.0; POOLED + DENSE_INPUTS], [1.0; HIDDEN + 1]);
        wide[..POOLED].copy_from_slice(&found.pooled);
        for &(index, value) in inputs.extras() {
            wide.get_mut(POOLED + usize::from(index)).into_iter().for_each(|x| *x += value);
        }
        hidden[..HIDDEN].copy_from_slice(&found.hidden);
        let given: [&[f32]; 4] = [&inputs.items.map(|row| row[item]), &wide, &hidden, &found.last];
        for (products, inputs) in self.0.iter_mut().zip(given) {
            products.add(inputs);
        }
    }

    pub fn whitening(self) -> Whitening {
        Whitening(self.0.map(Products::inverse_root))
    }
}

pub struct Whitening([Triangle; 4]);

impl Whitening {
    /// Gives the slopes that the layers would have, were their inputs uncorrelated. Transposed, it
    /// turns a step for those layers into one for the real ones.
    #[inline(always)]
    pub fn apply(&self, network: &mut Network, is_transposed: bool) {
        let layers = network.layers_mut();
        self.0[0].apply(layers.item, is_transposed);
        self.0[1].apply(layers.wide, is_transposed);
        self.0[2].apply(layers.hidden, is_transposed);
        self.0[3].apply(layers.last, is_transposed);
    }
}
