//! The learned networks: their file, and their values on every kernel.

use flipstakes_longshot::bots::Bot;
use flipstakes_longshot::game::Game;
use flipstakes_longshot::odds::Kernel;
use flipstakes_longshot::value::{Evaluator, Weights, WeightsError};
use flipstakes_longshot::{Cards, Edition};

#[test]
fn every_kernel_gives_the_same_bits() {
    for players in [1, 3, 8] {
        let mut game = Game::new(Edition::default(), Cards::default(), players, 1).unwrap();
        while !game.state().is_over() {
            let (state, seed) = (*game.state(), game.decision_seed(1));
            let judged = |kernel| {
                let mut judge = Evaluator::new(Weights::built_in(), 64, seed).with_kernel(kernel);
                (judge.value(&state), judge.ends(&state))
            };
            let portable = judged(Kernel::Portable);
            assert!(Kernel::available().all(|kernel| judged(kernel) == portable));
            assert!((portable.0.wins.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            match Bot::Steady.choose(&state, seed, &|| false) {
                Some(action) => game.apply(action).unwrap(),
                None => game.roll(game.next_roll()).unwrap(),
            }
        }
    }
}

#[test]
fn the_weights_are_versioned_small_and_checked() {
    let bytes = Weights::built_in().to_bytes();
    assert!(bytes.len() <= 2_000_000);
    assert_eq!(Weights::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    let refusal = |bytes: &[u8]| Weights::from_bytes(bytes).err();
    assert_eq!(refusal(&bytes[1..]), Some(WeightsError::Foreign));
    assert_eq!(refusal(&bytes[..bytes.len() - 4]), Some(WeightsError::Damaged));
    assert_eq!(refusal(&[&bytes[..8], &[9], &bytes[9..]].concat()), Some(WeightsError::Version(9)));
}
