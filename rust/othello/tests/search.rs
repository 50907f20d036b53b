//! The midgame search against plain minimax, and what it promises about kernels and limits.

mod reference;

use std::sync::Arc;

use flipstakes_othello::eval::{DISC, Model, Weights};
use flipstakes_othello::kernel::AnyKernel;
use flipstakes_othello::{Breadth, Engine, Hooks, Move, Position, Request, Settings, Symmetry};
use rand::RngExt;
use reference::{engine, minimax, played_position, random, strewn_position};

const TABLE: usize = 1 << 20;

fn unpruned(depth: u8) -> Request {
    Request { selective: false, ..Request::to_depth(depth) }
}

#[test]
fn search_without_estimates_equals_minimax() {
    let (mut random, weights) = (random(2), Weights::built_in());
    for round in 0..150u8 {
        let position = match round % 3 {
            0 => strewn_position(&mut random, 7 + round % 11),
            _ => played_position(&mut random, 7 + round % 50),
        };
        let depth = 1 + round % if position.empties() < 15 { 6 } else { 4 };
        let expected = minimax(&weights, position, depth);
        for kernel in AnyKernel::available() {
            let found = engine(kernel, 1, TABLE).search(position, &unpruned(depth), Hooks::NONE);
            assert_eq!(found.score, expected, "{position:x?} at depth {depth} on {kernel:?}");
        }
    }
}

#[test]
fn analysis_gives_each_move_its_minimax_value() {
    let (mut random, weights) = (random(3), Weights::built_in());
    for empties in 10..50 {
        let position = played_position(&mut random, empties);
        let value = |played, child| -minimax(&weights, child, 3 + u8::from(played == Move::PASS));
        let children = reference::children(position).into_iter();
        let mut expected: Vec<_> = children.map(|(m, child)| (value(m, child), Some(m))).collect();
        expected.sort_by_key(|&(score, _)| -score);
        let near_best =
            expected.iter().filter(|(score, _)| *score >= expected[0].0 - 5 * DISC).count();
        for (breadth, count) in
            [(Breadth::Best(64), 64), (Breadth::Best(3), 3), (Breadth::Within(5 * DISC), near_best)]
        {
            let mut engine = engine(AnyKernel::chosen().unwrap(), 1, TABLE);
            let found = engine.analyze(position, &Request { breadth, ..unpruned(4) }, Hooks::NONE);
            assert_eq!(found.len(), count.min(expected.len()));
            for (result, &(score, _)) in found.iter().zip(&expected) {
                assert_eq!(result.score, score);
                assert!(expected.contains(&(score, result.best_move())));
            }
        }
    }
}

#[test]
fn threads_do_not_change_an_unpruned_score() {
    let (mut random, kernel) = (random(4), AnyKernel::chosen().unwrap());
    for empties in (20..50).step_by(5) {
        let position = played_position(&mut random, empties);
        let score = |threads| {
            engine(kernel, threads, TABLE).search(position, &unpruned(8), Hooks::NONE).score
        };
        assert_eq!(score(4), score(1));
    }
}

#[test]
fn fresh_and_cleared_engines_agree_on_every_kernel() {
    let mut random = random(5);
    let mut engines: Vec<_> =
        AnyKernel::available().into_iter().map(|k| engine(k, 1, TABLE)).collect();
    let by_nodes = Request { nodes: Some(30_000), ..Request::SOLVE };
    for (empties, request) in
        [(50, Request::to_depth(10)), (36, by_nodes), (19, Request::SOLVE), (20, by_nodes)]
    {
        let position = played_position(&mut random, empties);
        let fresh =
            engine(AnyKernel::available()[0], 1, TABLE).search(position, &request, Hooks::NONE);
        for engine in &mut engines {
            engine.search(position, &Request::to_depth(11), Hooks::NONE);
            engine.clear();
            let found = engine.search(position, &request, Hooks::NONE);
            assert_eq!(
                (&found.line, found.score, found.nodes),
                (&fresh.line, fresh.score, fresh.nodes)
            );
        }
    }
}

/// Random weights clip, and at the larger size overflow, where trained ones may never.
#[test]
fn every_kernel_evaluates_as_the_portable_one_whatever_the_weights() {
    let mut random = random(7);
    for size in [200, i16::MAX] {
        let mut model = Model::blank(0);
        model.rows.as_flattened_mut().as_flattened_mut().fill_with(|| random.random());
        for stage in model.head.stages.as_flattened_mut() {
            for part in [&mut stage.bias, &mut stage.plain, &mut stage.board, &mut stage.quadrant] {
                part.fill_with(|| random.random_range(-size..=size));
            }
        }
        let weights = Arc::new(Weights::from_bytes(&model.to_bytes()).unwrap());
        for kernel in AnyKernel::available() {
            let weights = weights.clone();
            let settings = Settings { kernel, weights, threads: 1, table_bytes: TABLE };
            let mut engine = Engine::new(settings.clone()).unwrap();
            for round in 0..500 {
                let position = strewn_position(&mut random, 2 + (round % 60) as u8);
                let found = engine.search(position, &unpruned(1), Hooks::NONE).score;
                assert_eq!(found, minimax(&settings.weights, position, 1), "{kernel:?}");
            }
        }
    }
}

#[test]
fn the_evaluation_is_the_same_under_symmetry() {
    let (mut random, weights) = (random(6), Weights::built_in());
    for round in 0..2000 {
        let position = strewn_position(&mut random, (round % 65) as u8);
        for symmetry in Symmetry::ALL {
            assert_eq!(weights.evaluate(symmetry.position(position)), weights.evaluate(position));
        }
    }
}

#[test]
fn a_position_with_more_than_32_moves_is_searched_whole() {
    let (mut random, mut position) = (random(7), Position::default());
    // Climbs towards ever more moves by changing a few squares at a time.
    for _ in 0..50_000 {
        let change = strewn_position(&mut random, 63);
        let kept = change.empty() & strewn_position(&mut random, 63).empty();
        let next = Position {
            own: position.own & kept | change.own,
            other: position.other & kept | change.other,
        };
        if reference::children(next).len() >= reference::children(position).len() {
            position = next;
        }
    }
    assert!(reference::children(position).len() > 32);
    let request = Request { breadth: Breadth::Best(64), ..Request::to_depth(5) };
    let found =
        engine(AnyKernel::chosen().unwrap(), 1, TABLE).analyze(position, &request, Hooks::NONE);
    assert_eq!(found.len(), reference::children(position).len());
}
