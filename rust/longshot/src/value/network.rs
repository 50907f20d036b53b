//! A small network over a set: one layer reads each item alike, and the rest read the sums
//! and the largest values of its units.
//!
//! No horse and no seat has weights of its own, so any number of them, in any order, will do.
//! Every sum has a fixed order and no fused multiplication, so all processors give the same bits.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::odds::Kernel;

/// The horses of one seat, or the seats at one horse. A spare item is all zeros.
pub const ITEMS: usize = 8;
/// A network may read only the first of these.
pub const ITEM_INPUTS: usize = 50;
pub const ITEM_HIDDEN: usize = 64;
/// The sums, and then the largest values: a player takes the best bet or horse, not all of them.
pub const POOLED: usize = 2 * ITEM_HIDDEN;
pub const HIDDEN: usize = 128;
pub const LAST_HIDDEN: usize = 32;
pub const OUTPUTS: usize = 16;
/// What the sum over the items is multiplied by.
pub const POOLING: f32 = 0.35;

const MAX_EXTRAS: usize = 192;
const FIXED: [usize; 2] = [(HIDDEN + 1) * LAST_HIDDEN, LAST_HIDDEN * OUTPUTS];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; 16]);

#[derive(Clone)]
pub struct Inputs {
    /// A row for each feature, with a column for each item.
    pub items: [[f32; ITEMS]; ITEM_INPUTS],
    /// The features of the whole set that are not zero, each with its index.
    extras: [(u16, f32); MAX_EXTRAS],
    count: usize,
}

impl Inputs {
    pub const EMPTY: Self =
        Self { items: [[0.0; ITEMS]; ITEM_INPUTS], extras: [(0, 0.0); MAX_EXTRAS], count: 0 };

    #[inline(always)]
    pub(super) fn push(&mut self, index: usize, value: f32) {
        self.extras[self.count] = (index as u16, value);
        self.count += usize::from(value != 0.0);
    }

    pub fn extras(&self) -> &[(u16, f32)] {
        &self.extras[..self.count]
    }
}

/// What each layer gave. The trainer needs them all.
pub struct Activations {
    pub items: [[f32; ITEM_HIDDEN]; ITEMS],
    pub pooled: [f32; POOLED],
    pub hidden: [f32; HIDDEN],
    pub last: [f32; LAST_HIDDEN],
    pub outputs: [f32; OUTPUTS],
}

/// Each layer has a row for each of its inputs.
pub struct Layers<Item, Wide, Last, Out> {
    pub item: Item,
    /// The rows for the pooled units, and then those for the extras.
    pub wide: Wide,
    /// Its last row is its bias.
    pub hidden: Last,
    pub last: Out,
}

type Rows<'a, const N: usize> = &'a [[f32; N]];
type RowsMut<'a, const N: usize> = &'a mut [[f32; N]];

#[derive(Clone)]
pub struct Network {
    lines: Vec<CacheLine>,
    /// The sizes of all layers but the wide one, which takes the rest.
    sizes: [usize; 3],
    has_wide_registers: bool,
}

impl Network {
    /// All zeros, for so many features of each item and of the whole set.
    pub fn blank(item_inputs: usize, extras: usize) -> Self {
        let sizes = [item_inputs * ITEM_HIDDEN, FIXED[0], FIXED[1]];
        let size = sizes.iter().sum::<usize>() + (POOLED + extras) * HIDDEN;
        let has_wide_registers = Kernel::chosen_or_fastest().has_wide_registers();
        Self { lines: vec![CacheLine::zeroed(); size / 16], sizes, has_wide_registers }
    }

    pub fn weights(&self) -> &[f32] {
        cast_slice(&self.lines)
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        cast_slice_mut(&mut self.lines)
    }

    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn layers(
        &self,
    ) -> Layers<Rows<'_, ITEM_HIDDEN>, Rows<'_, HIDDEN>, Rows<'_, LAST_HIDDEN>, Rows<'_, OUTPUTS>>
    {
        let mut rest = self.weights();
        let [item, hidden, last] =
            self.sizes.map(|size| rest.split_off(..size).expect("`blank` made room"));
        Layers {
            item: item.as_chunks().0,
            wide: rest.as_chunks().0,
            hidden: hidden.as_chunks().0,
            last: last.as_chunks().0,
        }
    }

    #[inline(always)]
    #[allow(clippy::type_complexity)]
    pub fn layers_mut(
        &mut self,
    ) -> Layers<
        RowsMut<'_, ITEM_HIDDEN>,
        RowsMut<'_, HIDDEN>,
        RowsMut<'_, LAST_HIDDEN>,
        RowsMut<'_, OUTPUTS>,
    > {
        let (sizes, mut rest) = (self.sizes, self.weights_mut());
        let [item, hidden, last] =
            sizes.map(|size| rest.split_off_mut(..size).expect("`blank` made room"));
        Layers {
            item: item.as_chunks_mut().0,
            wide: rest.as_chunks_mut().0,
            hidden: hidden.as_chunks_mut().0,
            last: last.as_chunks_mut().0,
        }
    }

    /// It is inlined, to be compiled for the instruction set of the kernel that enters it.
    #[inline(always)]
    pub fn run(&self, inputs: &Inputs) -> Activations {
        match self.has_wide_registers {
            true => self.run_in_parts::<64>(inputs),
            false => self.run_in_parts::<16>(inputs),
        }
    }

    /// Sums so many units at a time as stay in the registers. It changes no bit.
    #[inline(always)]
    fn run_in_parts<const PART: usize>(&self, inputs: &Inputs) -> Activations {
        let layers = self.layers();
        let mut items = [[0.0; ITEM_HIDDEN]; ITEMS];
        // Two sums at a time, here and below, as each addition waits for the one before it.
        for pair in 0..ITEMS / 2 {
            for part in 0..ITEM_HIDDEN / PART {
                let (mut even, mut odd) = ([0.0; PART], [0.0; PART]);
                for (feature, row) in inputs.items.iter().zip(layers.item) {
                    add_scaled(&mut even, &row.as_chunks().0[part], feature[2 * pair]);
                    add_scaled(&mut odd, &row.as_chunks().0[part], feature[2 * pair + 1]);
                }
                items[2 * pair].as_chunks_mut().0[part] = rectified(even);
                items[2 * pair + 1].as_chunks_mut().0[part] = rectified(odd);
            }
        }
        let (mut sums, mut largest) = ([0.0; ITEM_HIDDEN], [0.0; ITEM_HIDDEN]);
        for item in &items {
            add_scaled(&mut sums, item, POOLING);
            largest = larger(largest, item);
        }
        let pooled: [f32; POOLED] = bytemuck::cast([sums, largest]);

        let mut hidden = [0.0; HIDDEN];
        for pair in 0..HIDDEN / PART / 2 {
            let (mut even, mut odd) = ([0.0; PART], [0.0; PART]);
            for (&value, row) in pooled.iter().zip(layers.wide) {
                add_scaled(&mut even, &row.as_chunks().0[2 * pair], value);
                add_scaled(&mut odd, &row.as_chunks().0[2 * pair + 1], value);
            }
            for &(index, value) in inputs.extras() {
                let row = &layers.wide[POOLED + usize::from(index)];
                add_scaled(&mut even, &row.as_chunks().0[2 * pair], value);
                add_scaled(&mut odd, &row.as_chunks().0[2 * pair + 1], value);
            }
            hidden.as_chunks_mut().0[2 * pair] = rectified(even);
            hidden.as_chunks_mut().0[2 * pair + 1] = rectified(odd);
        }

        let (mut even, mut odd) = (layers.hidden[HIDDEN], [0.0; LAST_HIDDEN]);
        for (values, rows) in hidden.as_chunks::<2>().0.iter().zip(layers.hidden.as_chunks::<2>().0)
        {
            add_scaled(&mut even, &rows[0], values[0]);
            add_scaled(&mut odd, &rows[1], values[1]);
        }
        add_scaled(&mut even, &odd, 1.0);
        let last = rectified(even);

        let mut outputs = [0.0; OUTPUTS];
        for (&value, row) in last.iter().zip(layers.last) {
            add_scaled(&mut outputs, row, value);
        }
        Activations { items, pooled, hidden, last, outputs }
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], factor: f32) {
    for index in 0..N {
        sums[index] += row[index] * factor;
    }
}

#[inline(always)]
fn rectified<const N: usize>(sums: [f32; N]) -> [f32; N] {
    larger(sums, &[0.0; N])
}

/// `f32::max` would also look for NaN, which costs a vector two more instructions.
#[inline(always)]
fn larger<const N: usize>(mut values: [f32; N], others: &[f32; N]) -> [f32; N] {
    for index in 0..N {
        values[index] = if values[index] > others[index] { values[index] } else { others[index] };
    }
    values
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::SplitMix64;

    use super::*;

    #[test]
    fn narrow_and_wide_parts_give_the_same_bits() {
        let mut random = SplitMix64::seed_from_u64(1);
        let mut draw = || random.random_range(-1.0..1.0);
        let (mut network, mut inputs) = (Network::blank(ITEM_INPUTS, 40), Inputs::EMPTY);
        network.weights_mut().fill_with(&mut draw);
        inputs.items.as_flattened_mut().fill_with(&mut draw);
        (0..40).for_each(|index| inputs.push(index, draw()));
        let outputs = network.run_in_parts::<16>(&inputs).outputs;
        assert!(outputs.iter().all(|&output| output != 0.0));
        assert_eq!(outputs, network.run_in_parts::<64>(&inputs).outputs);
    }
}
