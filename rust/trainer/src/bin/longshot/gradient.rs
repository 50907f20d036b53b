//! Backpropagation through one network.

use flipstakes_longshot::value::{
    Activations, HIDDEN, ITEM_HIDDEN, Inputs, LAST_HIDDEN, Network, OUTPUTS, POOLED, POOLING,
    add_scaled,
};

/// Adds to `slopes` how the loss grows with each weight, given how it grows with each output.
#[inline(always)]
pub fn add_slopes(
    network: &Network,
    inputs: &Inputs,
    found: &Activations,
    by_output: &[f32; OUTPUTS],
    slopes: &mut Network,
) {
    let (layers, slopes) = (network.layers(), slopes.layers_mut());
    let by_last: [f32; LAST_HIDDEN] = back(&found.last, layers.last, slopes.last, by_output);
    add_scaled(&mut slopes.hidden[HIDDEN], &by_last, 1.0);
    let by_hidden: [f32; HIDDEN] = back(&found.hidden, layers.hidden, slopes.hidden, &by_last);
    for &(index, value) in inputs.extras() {
        add_scaled(&mut slopes.wide[POOLED + usize::from(index)], &by_hidden, value);
    }
    let by_pooled: [f32; POOLED] = back(&found.pooled, layers.wide, slopes.wide, &by_hidden);
    let (by_sums, by_largest) = by_pooled.split_at(ITEM_HIDDEN);
    let mut by_items = found.items;
    for by_item in &mut by_items {
        for (index, unit) in by_item.iter_mut().enumerate() {
            let is_largest = *unit == found.pooled[ITEM_HIDDEN + index];
            let slope = POOLING * by_sums[index] + if is_largest { by_largest[index] } else { 0.0 };
            *unit = if *unit > 0.0 { slope } else { 0.0 };
        }
    }
    for (row, feature) in slopes.item.iter_mut().zip(&inputs.items) {
        let mut sums = *row;
        for (by_item, &value) in by_items.iter().zip(feature) {
            add_scaled(&mut sums, by_item, value);
        }
        *row = sums;
    }
}

/// One layer, whose inputs are rectified. It returns how the loss grows with their sums.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    inputs: &[f32; IN],
    rows: &[[f32; OUT]],
    slopes: &mut [[f32; OUT]],
    by_output: &[f32; OUT],
) -> [f32; IN] {
    let mut by_input = [0.0; IN];
    for index in (0..IN).filter(|&index| inputs[index] > 0.0) {
        add_scaled(&mut slopes[index], by_output, inputs[index]);
        let mut sums = [0.0; 8];
        for (weights, by) in rows[index].as_chunks::<8>().0.iter().zip(by_output.as_chunks::<8>().0)
        {
            for lane in 0..8 {
                sums[lane] += weights[lane] * by[lane];
            }
        }
        by_input[index] = sums.iter().sum();
    }
    by_input
}
