//! Random weights: for a new network, and for the units of one that have died.

use flipstakes_longshot::value::{
    CONTEXT_INPUTS, HIDDEN, LAST_HIDDEN, Network, POOLED, Role, Weights,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn random_weights(role: Role, seed: u64) -> Weights {
    let (mut weights, mut random) = (Weights::blank(role), Xoshiro256PlusPlus::seed_from_u64(seed));
    for network in weights.networks_mut() {
        let layers = network.layers_mut();
        let (pooled, extras) = layers.wide.split_at_mut(POOLED);
        // The other features begin at zero, so that one which training never meets does nothing.
        for (layer, size) in [
            (layers.item.as_flattened_mut(), 0.35),
            (pooled.as_flattened_mut(), 0.1),
            (extras[..CONTEXT_INPUTS].as_flattened_mut(), 0.2),
            (layers.hidden.as_flattened_mut(), 0.2),
            (layers.last.as_flattened_mut(), 0.03),
        ] {
            layer.fill_with(|| random.random_range(-size..size));
        }
    }
    weights
}

/// Starts again the units that a whole fit left as they were `before`. They fired for no table, so
/// they would never learn again. Nothing reads them at first, so no estimate changes.
pub fn revive(before: &Weights, learner: &mut Weights, average: &mut Weights, seed: u64) {
    let fresh = random_weights(before.role(), seed);
    let networks = learner.networks_mut().zip(average.networks_mut());
    for ((before, fresh), networks) in before.networks().zip(fresh.networks()).zip(networks) {
        revive_units(before, fresh, networks.into());
    }
}

fn revive_units(before: &Network, fresh: &Network, networks: [&mut Network; 2]) {
    let (before, after, fresh) = (before.layers(), networks[0].layers(), fresh.layers());
    let hidden = Vec::from_iter((0..HIDDEN).filter(|&at| before.hidden[at] == after.hidden[at]));
    let last = Vec::from_iter((0..LAST_HIDDEN).filter(|&at| before.last[at] == after.last[at]));
    for layers in networks.map(Network::layers_mut) {
        for &unit in &last {
            copy_column(layers.hidden, fresh.hidden, unit);
            layers.last[unit].fill(0.0);
        }
        for &unit in &hidden {
            copy_column(layers.wide, fresh.wide, unit);
            layers.hidden[unit].fill(0.0);
        }
    }
}

fn copy_column<const N: usize>(rows: &mut [[f32; N]], source: &[[f32; N]], column: usize) {
    rows.iter_mut().zip(source).for_each(|(row, source)| row[column] = source[column]);
}
