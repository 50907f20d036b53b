//! The learned networks: their file, and their values on every kernel.

use flipstakes_longshot::bots::{Bot, Limit};
use flipstakes_longshot::game::Game;
use flipstakes_longshot::odds::Kernel;
use flipstakes_longshot::value::{Evaluator, Features, OUTPUTS, Skill, Weights, WeightsError};
use flipstakes_longshot::{Cards, Edition, Horse};

#[test]
fn every_kernel_gives_the_same_bits() {
    for players in [1, 3, 8] {
        let skills = vec![Skill::of(Bot::Steady); players];
        let mut game = Game::new(Edition::default(), Cards::default(), players, 1).unwrap();
        while !game.state().is_over() {
            let (state, seed) = (*game.state(), game.decision_seed(1));
            let judged = |kernel| {
                let judge = |weights| Evaluator::new(weights, 64, seed).with_kernel(kernel);
                let mut forecaster = judge(Weights::forecaster()).with_skills(&skills);
                let forecast = (forecaster.value(&state), forecaster.ends(&state));
                (judge(Weights::player()).value(&state), forecast)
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
fn the_network_names_the_winning_horse_better_than_the_bare_odds() {
    let mut briers = [0.0; 2];
    for seed in 0..200 {
        let players = 2 + seed as usize % 3;
        let mut game = Game::new(Edition::default(), Cards::default(), players, seed).unwrap();
        let (mut judge, mut said) = (Evaluator::new(Weights::player(), 256, seed), Vec::new());
        let skills = vec![Skill::of(Bot::Master(Limit { playouts: Some(1), time: None })); players];
        let mut forecaster = Evaluator::new(Weights::forecaster(), 256, seed).with_skills(&skills);
        while game.state().race().podium().is_empty() {
            let state = *game.state();
            if let Some(action) = judge.choose(&state) {
                game.apply(action).unwrap();
                continue;
            }
            let bare = judge.view(&state).tally().places.map(|counts| counts[0] as f32 / 256.0);
            said.push([forecaster.ends(&state).map(|chances| chances[0]), bare]);
            game.roll(game.next_roll()).unwrap();
        }
        let winner = game.state().race().podium()[0];
        for (brier, chances) in said.iter().flat_map(|both| both.iter().enumerate()) {
            let miss = |horse: Horse| chances[horse] - f32::from(horse == winner);
            briers[brier] += Horse::all().map(|horse| miss(horse).powi(2)).sum::<f32>();
        }
    }
    assert!(briers[0] < briers[1], "{briers:?}");
}

#[test]
fn the_favourite_of_four_seats_wins_as_often_as_the_network_says() {
    let (mut surplus, mut cases) = (0.0, 0.0);
    for seed in 0..300 {
        let mut game = Game::new(Edition::default(), Cards::default(), 4, seed).unwrap();
        let (mut judge, mut said) = (Evaluator::new(Weights::player(), 256, seed), Vec::new());
        while !game.state().is_over() {
            if let Some(action) = judge.choose(game.state()) {
                game.apply(action).unwrap();
                continue;
            }
            let chances = judge.value(game.state()).wins.into_iter().enumerate();
            said.extend(chances.filter(|&(_, chance)| chance > 0.5));
            game.roll(game.next_roll()).unwrap();
        }
        let wins = judge.value(game.state()).wins;
        surplus += said.iter().map(|&(seat, chance)| wins[seat] - chance).sum::<f32>();
        cases += said.len() as f32;
    }
    assert!((surplus / cases).abs() < 0.05, "{surplus} in {cases}");
}

#[test]
fn only_the_differences_of_a_horses_outputs_count() {
    let game = Game::new(Edition::default(), Cards::default(), 2, 1).unwrap();
    let mut judge = Evaluator::new(Weights::player(), 256, 1);
    let features = Features::new(game.state(), judge.view(game.state()), &[]);
    let ends = |shift: f32| {
        let outputs: [f32; OUTPUTS] = std::array::from_fn(|at| at as f32 + shift);
        features.ends_of(Horse::from_bits(0), &outputs)
    };
    assert_eq!([ends(-100.0), ends(100.0)], [ends(0.0); 2]);
}

#[test]
fn the_weights_are_versioned_small_and_checked() {
    let bytes = Weights::forecaster().to_bytes();
    assert!(bytes.len() <= 2_000_000);
    assert_eq!(Weights::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    let refusal = |bytes: &[u8]| Weights::from_bytes(bytes).err();
    assert_eq!(refusal(&bytes[1..]), Some(WeightsError::Foreign));
    assert_eq!(refusal(&bytes[..bytes.len() - 4]), Some(WeightsError::Damaged));
    assert_eq!(refusal(&[&bytes[..8], &[9], &bytes[9..]].concat()), Some(WeightsError::Version(9)));
}
