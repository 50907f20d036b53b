//! The choices of Gumbel search (Danihelka and others, 2022), with the constants of DeepMind's mctx.

use arrayvec::ArrayVec;

use super::edge::Edge;

const VALUE_SCALE: f64 = 0.1;
const FIRST_VISITS: f64 = 50.0;

pub type Numbers = ArrayVec<f64, 64>;

/// How sequential halving spends a root's simulations.
#[derive(Clone, Copy)]
pub struct Halving {
    pub simulations: u32,
    /// The most actions that it begins with.
    pub considered: u32,
}

impl Halving {
    /// How many visits the action of the next simulation has had, after `done` simulations.
    pub fn visits_wanted(self, actions: usize, mut done: u32) -> u32 {
        let mut left = self.considered.min(actions as u32);
        if left <= 1 {
            return done;
        }
        let (phases, mut visits) = (left.next_power_of_two().ilog2(), 0);
        loop {
            let each = (self.simulations / (phases * left)).max(1);
            if done < each * left {
                return visits + done / left;
            }
            (done, visits, left) = (done - each * left, visits + each, (left / 2).max(2));
        }
    }
}

/// Each action's logit, raised by what the search has found it to be worth. `value` is the network's.
pub fn improved_logits(edges: &[Edge], value: f64) -> Numbers {
    let visited = || edges.iter().filter(|edge| edge.visits > 0);
    let weight = |edge: &Edge| edge.prior.max(f64::MIN_POSITIVE);
    let weights: f64 = visited().map(weight).sum();
    let mean: f64 = visited().map(|edge| weight(edge) / weights * edge.mean()).sum();
    let visits = f64::from(edges.iter().map(|edge| edge.visits).sum::<u32>());
    // This stands in for an action that has no visit yet.
    let mixed = (value + visits * mean) / (visits + 1.0);
    let range =
        |(least, most): (f64, f64), edge: &Edge| (least.min(edge.mean()), most.max(edge.mean()));
    let (least, most) = visited().fold((mixed, mixed), range);
    let most_visits = f64::from(edges.iter().map(|edge| edge.visits).max().unwrap_or(0));
    let scale = (FIRST_VISITS + most_visits) * VALUE_SCALE / (most - least).max(1e-8);
    let worth = |edge: &Edge| if edge.visits > 0 { edge.mean() } else { mixed };
    edges.iter().map(|edge| edge.prior.ln().max(-1e9) + scale * (worth(edge) - least)).collect()
}

pub fn softmax(mut logits: Numbers) -> Numbers {
    let greatest = logits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - greatest).exp());
    let sum: f64 = logits.iter().sum();
    logits.into_iter().map(|weight| weight / sum).collect()
}

/// The best of the root's actions that have had so many `visits`, with each one's `noise` added.
pub fn at_root(edges: &[Edge], value: f64, noise: &[f64], visits: u32) -> usize {
    let logits = improved_logits(edges, value);
    first_best(edges.len(), |at| match edges[at].visits == visits {
        true => logits[at] + noise.get(at).unwrap_or(&0.0),
        false => f64::NEG_INFINITY,
    })
}

/// The action whose visits lag furthest behind the improved policy.
pub fn below_root(edges: &[Edge], value: f64) -> usize {
    let policy = softmax(improved_logits(edges, value));
    let visits = 1.0 + f64::from(edges.iter().map(|edge| edge.visits).sum::<u32>());
    first_best(edges.len(), |at| policy[at] - f64::from(edges[at].visits) / visits)
}

#[inline(always)]
pub fn first_best(count: usize, score: impl Fn(usize) -> f64) -> usize {
    let better =
        |best: (usize, f64), at| Some((at, score(at))).filter(|new| new.1 > best.1).unwrap_or(best);
    (0..count).fold((0, f64::NEG_INFINITY), better).0
}
