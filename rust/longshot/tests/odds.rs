//! The kernels against each other, a plain loop, an exact calculation and known figures.

use std::collections::HashMap;

use flipstakes_longshot::odds::{Estimate, Kernel, Tally, plain_loop, simulate};
use flipstakes_longshot::{Cards, Edition, Horse, Race, RaceLayout, derive_seed};

fn edition(finish: u64, no_bet: u64, die: &str) -> Edition {
    let text = Edition::default()
        .to_toml()
        .replace("finish = 16", &format!("finish = {finish}"))
        .replace("no_bet = 12", &format!("no_bet = {no_bet}"))
        .replace("[1, 2, 2, 2, 3, 3]", die);
    Edition::from_toml(&text).unwrap()
}

fn start(edition: &Edition) -> Race {
    Race::at_start(edition, edition.market(&Cards::default()).unwrap())
}

/// A race under way, with added marks (own ones too) and up to three finishers.
fn mid_race(edition: &Edition, seed: u64) -> Race {
    let mut bits = (0..).map(|index| derive_seed(seed, index));
    let mut next = || bits.next().unwrap();
    let mut race = start(edition);
    for _ in 0..next() % 16 {
        race.add_mark(Horse::from_bits(next() as u8), Horse::from_bits(next() as u8));
    }
    for _ in 0..next() % (u64::from(race.track().finish) * 3 / 2) {
        race.roll(race.track().die.roll(next()));
    }
    race
}

/// Every chance that a tally counts: three places and a refund for each horse.
fn chances(tally: &Tally) -> Vec<Estimate> {
    let counts = tally.places.as_flattened().iter().chain(&tally.refunds);
    counts.map(|&n| Estimate::from_sums(tally.races, n as f64, n as f64)).collect()
}

/// They lie on both sides of each size at which the kernel takes more bits.
fn editions() -> [Edition; 9] {
    [
        Edition::default(),
        edition(2, 2, "[1]"),
        edition(16, 1, "[3, 1]"),
        edition(16, 12, "[4, 1, 1]"),
        edition(17, 1, "[1, 2, 3]"),
        edition(32, 20, "[7, 2, 5, 5, 6]"),
        edition(33, 33, "[8, 3]"),
        edition(100, 1, "[20, 1, 7]"),
        edition(100, 99, "[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]"),
    ]
}

#[test]
fn every_kernel_gives_the_same_counts() {
    let editions = editions();
    for seed in 0..400 {
        let race = mid_race(&editions[seed as usize % editions.len()], seed);
        let races = 1 + seed * 37 % 1100;
        let expected = Kernel::Portable.run(&race, races, seed);
        assert_eq!(expected.places.iter().map(|places| places[2]).sum::<u64>(), races);
        for kernel in Kernel::available() {
            assert_eq!(kernel.run(&race, races, seed), expected, "{kernel:?} on {race:?}");
        }
    }
}

#[test]
fn threads_do_not_change_the_counts() {
    let race = mid_race(&Edition::default(), 1);
    let run = |seed, threads| simulate(&race, 100_001, seed, Kernel::fastest(), threads, &|| false);
    assert_eq!(run(1, 1).races, 100_001);
    assert_eq!(run(1, 1), run(1, 2));
    assert_eq!(run(1, 1), run(1, 64));
    assert_ne!(run(1, 1), run(2, 1));
}

#[test]
fn the_kernel_agrees_with_the_plain_loop_mid_race() {
    let editions = editions();
    let races = editions.iter().flat_map(|edition| {
        [start(edition)].into_iter().chain((0..5).map(|seed| mid_race(edition, seed)))
    });
    for (race, seed) in races.zip(0..) {
        let fast = chances(&Kernel::fastest().run(&race, 100_000, seed));
        for (fast, plain) in fast.iter().zip(chances(&plain_loop(&race, 30_000, seed))) {
            // The plain loop may never meet an end that is very rare.
            let allowed = 4.5 * fast.error.hypot(plain.error) + 2e-4;
            assert!((fast.mean - plain.mean).abs() <= allowed, "{fast:?}, {plain:?}, {race:?}");
        }
    }
}

/// The same chances as `chances`, by walking every sequence of rolls.
fn exact(race: &Race, at: [u8; 8], podium: &[usize], known: &mut Known) -> [f64; 32] {
    let track = race.track();
    let mut sum = [0.0; 32];
    if podium.len() >= 3 {
        for horse in 0..8 {
            match podium[..3].iter().position(|&placed| placed == horse) {
                Some(place) => sum[horse * 3 + place] = 1.0,
                None => sum[24 + horse] = f64::from(at[horse] >= track.no_bet),
            }
        }
        return sum;
    }
    if let Some(&chances) = known.get(&(at, podium.to_vec())) {
        return chances;
    }
    let mut outcomes = 0.0;
    for rolled in Horse::all() {
        for &face in track.die.faces() {
            let (mut next, mut order) = (at, podium.to_vec());
            let marks = race.bar(rolled).iter().map(|horse| (horse, 1));
            for (horse, steps) in [(rolled, face)].into_iter().chain(marks) {
                next[horse] = track.finish.min(next[horse] + steps);
                if next[horse] == track.finish && !order.contains(&horse.index()) {
                    order.push(horse.index());
                }
            }
            if next != at {
                outcomes += 1.0;
                let after = exact(race, next, &order, known);
                sum.iter_mut().zip(after).for_each(|(total, chance)| *total += chance);
            }
        }
    }
    *known.entry((at, podium.to_vec())).or_insert(sum.map(|total| total / outcomes))
}

type Known = HashMap<([u8; 8], Vec<usize>), [f64; 32]>;

#[test]
fn the_kernel_agrees_with_an_exact_calculation_on_a_short_track() {
    let mut race = start(&edition(3, 2, "[1, 2, 2, 2, 3, 3]"));
    race.add_mark(Horse::from_bits(6), Horse::from_bits(6));
    let expected = exact(&race, [0; 8], &[], &mut Known::new());
    for (found, exact) in chances(&Kernel::fastest().run(&race, 1_000_000, 1)).iter().zip(expected)
    {
        assert!((found.mean - exact).abs() <= 4.0 * found.error, "{found:?} against {exact}");
    }
}

#[test]
fn a_race_lasts_28_point_4_rolls() {
    let start = start(&Edition::default());
    let mut rolls = 0;
    for _ in 0..50_000 {
        let mut race = start;
        while !race.is_over() {
            race.roll(race.track().die.roll(derive_seed(1, rolls)));
            rolls += 1;
        }
    }
    assert!((rolls as f64 / 50_000.0 - 28.4).abs() < 0.15, "{rolls}");
}

#[test]
fn a_race_comes_back_from_its_layout() {
    let edition = Edition::default();
    let market = edition.market(&Cards::default()).unwrap();
    assert_eq!(Race::new(&edition, market, &RaceLayout::default()), Ok(start(&edition)));
    for seed in 0..200 {
        let race = mid_race(&edition, seed);
        assert_eq!(Race::new(&edition, market, &race.layout(&edition, market)), Ok(race));
    }
}
