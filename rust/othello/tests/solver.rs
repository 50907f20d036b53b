//! The endgame solver against a naive one.

mod reference;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use flipstakes_othello::eval::DISC;
use flipstakes_othello::kernel::AnyKernel;
use flipstakes_othello::proof_size::Predictor;
use flipstakes_othello::{Board, Breadth, Hooks, Position, Request, SearchResult};
use rand::Rng;
use reference::{children, engine, played_position, random, strewn_position};

/// Sixteen cache lines, so that threads overwrite each other all the time.
const TINY_TABLE: usize = 1024;

fn positions(seed: u64, sizes: impl Iterator<Item = u8>) -> Vec<Position> {
    let mut random = random(seed);
    let pair =
        |empties| [played_position(&mut random, empties), strewn_position(&mut random, empties)];
    sizes.flat_map(pair).collect()
}

/// The final score at the end of `result`'s line, which must be legal and complete.
fn score_of_line(mut position: Position, result: &SearchResult) -> i32 {
    for played in &result.line {
        position = children(position).into_iter().find(|(legal, _)| legal == played).unwrap().1;
    }
    assert!(children(position).is_empty(), "the line stops early");
    reference::final_score(position) * if result.line.len().is_multiple_of(2) { 1 } else { -1 }
}

#[test]
fn every_kernel_equals_the_naive_solver() {
    let mut engines: Vec<_> =
        AnyKernel::available().into_iter().map(|k| engine(k, 1, TINY_TABLE)).collect();
    let (mut wipe_outs, mut passes) = (0, 0);
    for position in positions(8, (0..12).cycle().take(600).chain([12, 13, 14].repeat(4))) {
        let expected = reference::solve(position);
        for engine in &mut engines {
            let found = engine.search(position, &Request::SOLVE, Hooks::NONE);
            assert_eq!(
                (found.lower, found.upper, found.score),
                (expected, expected, expected * DISC)
            );
            assert_eq!(score_of_line(position, &found), expected, "{position:x?}");
            wipe_outs += usize::from(expected.abs() == 64);
            passes += found.line.iter().filter(|played| played.square().is_none()).count();
        }
    }
    assert!(wipe_outs > 0 && passes > 0);
}

#[test]
fn eight_threads_on_a_tiny_table_equal_the_naive_solver() {
    let mut random = random(9);
    // Threads join only from seventeen empty squares, which is slow work for the naive solver.
    let positions = [played_position(&mut random, 17), played_position(&mut random, 17)];
    for position in positions {
        let expected = reference::solve(position);
        for kernel in AnyKernel::available() {
            let found =
                engine(kernel, 8, TINY_TABLE).search(position, &Request::SOLVE, Hooks::NONE);
            assert_eq!((found.lower, found.upper), (expected, expected));
            assert_eq!(score_of_line(position, &found), expected);
        }
    }
}

#[test]
fn threads_and_selective_passes_change_no_score() {
    let kernel = AnyKernel::chosen().unwrap();
    let (mut plain, mut shared) = (engine(kernel, 1, 1 << 22), engine(kernel, 8, TINY_TABLE << 4));
    for position in positions(10, (17..=19).cycle().take(9)) {
        let expected =
            plain.search(position, &Request { selective: false, ..Request::SOLVE }, Hooks::NONE);
        let found = shared.search(position, &Request::SOLVE, Hooks::NONE);
        assert!(found.is_exact());
        assert_eq!(found.score, expected.score, "{position:x?}");
        assert_eq!(score_of_line(position, &found) * DISC, expected.score);
    }
}

/// From here moves are ordered by looking ahead, and checked by selective solves.
#[test]
fn large_endgames_take_the_same_nodes_on_every_kernel_and_keep_their_score_on_any_threads() {
    let mut random = random(14);
    for position in [21, 22].map(|empties| played_position(&mut random, empties)) {
        let solve = |kernel, threads| {
            engine(kernel, threads, 1 << 24).search(position, &Request::SOLVE, Hooks::NONE)
        };
        let kernels = AnyKernel::available();
        let expected = solve(kernels[0], 1);
        assert_eq!(score_of_line(position, &expected), expected.lower);
        assert!(kernels[1..].iter().all(|&kernel| solve(kernel, 1).nodes == expected.nodes));
        for threads in [2, 3, 16] {
            let found = solve(AnyKernel::chosen().unwrap(), threads);
            assert_eq!((found.lower, found.upper), (expected.lower, expected.upper));
            assert_eq!(score_of_line(position, &found), expected.lower);
        }
    }
}

#[test]
fn a_senseless_predictor_costs_nodes_but_changes_no_score() {
    let mut random = random(15);
    let mut predictor = bytemuck::zeroed_box::<Predictor>();
    random.fill_bytes(bytemuck::bytes_of_mut(&mut *predictor));
    let kernel = AnyKernel::chosen().unwrap();
    let (mut plain, mut misled) = (engine(kernel, 1, 1 << 20), engine(kernel, 1, 1 << 20));
    misled.set_predictor(Box::leak(predictor));
    let mut nodes = [0, 0];
    for position in positions(16, 10..=16) {
        let found =
            [&mut plain, &mut misled].map(|one| one.search(position, &Request::SOLVE, Hooks::NONE));
        assert_eq!((found[1].lower, found[1].upper), (found[0].lower, found[0].upper));
        nodes = [0, 1].map(|at| nodes[at] + found[at].nodes);
    }
    assert!(nodes[1] > nodes[0] * 3 / 2, "{nodes:?}");
}

#[test]
fn a_bare_proof_equals_the_naive_solver() {
    let mut engine = engine(AnyKernel::chosen().unwrap(), 1, 1 << 20);
    for position in positions(17, 0..=13) {
        let score = reference::solve(position);
        for pivot in [score - 1, score + 1].into_iter().filter(|pivot| pivot.abs() < 64) {
            assert_eq!(engine.prove(position, pivot).0, score > pivot, "{position:x?}");
        }
    }
}

#[test]
fn every_move_gets_its_exact_score() {
    let mut engine = engine(AnyKernel::chosen().unwrap(), 1, 1 << 20);
    let request = Request { breadth: Breadth::Best(64), ..Request::SOLVE };
    for position in positions(11, (1..=12).cycle().take(48)) {
        let found = engine.analyze(position, &request, Hooks::NONE);
        assert_eq!(found.len(), children(position).len().max(1));
        assert!(found.is_sorted_by_key(|result| -result.score));
        for (played, child) in children(position) {
            let result = found.iter().find(|result| result.best_move() == Some(played)).unwrap();
            let expected = -reference::solve(child);
            assert_eq!((result.lower, result.upper), (expected, expected));
            assert_eq!(score_of_line(position, result), expected);
        }
    }
}

#[test]
fn an_outcome_solve_proves_the_winner_and_a_move_that_keeps_it() {
    let kernel = AnyKernel::chosen().unwrap();
    for position in positions(12, (1..=11).cycle().take(300)) {
        let request = Request::OUTCOME;
        let found = engine(kernel, 1, TINY_TABLE).search(position, &request, Hooks::NONE);
        let expected = reference::solve(position);
        assert!((found.lower..=found.upper).contains(&expected));
        assert_eq!(
            (found.lower.signum(), found.upper.signum()),
            (expected.signum(), expected.signum())
        );
        for (played, child) in children(position) {
            assert!(Some(played) != found.best_move() || -reference::solve(child) >= found.lower);
        }
    }
}

#[test]
fn a_stopped_solve_claims_only_what_is_true() {
    let kernel = AnyKernel::chosen().unwrap();
    let mut partly_proven = 0;
    for position in positions(13, [18, 19, 19].into_iter()) {
        let whole = engine(kernel, 1, 1 << 20).search(position, &Request::SOLVE, Hooks::NONE);
        for tenths in 0..10 {
            let request = Request { nodes: Some(1 + whole.nodes * tenths / 10), ..Request::SOLVE };
            let found = engine(kernel, 1, 1 << 20).search(position, &request, Hooks::NONE);
            assert!((found.lower..=found.upper).contains(&whole.lower), "{position:x?}");
            partly_proven += usize::from(!found.is_exact() && found.lower > -64);
        }
    }
    assert!(partly_proven > 0);
}

#[test]
fn a_stop_is_heard_inside_a_look_ahead() {
    // The moves of a single bound are sorted right after the first pass, by a long look-ahead.
    let request = Request { window: (-2 * DISC, 0), ..Request::SOLVE };
    let board = "-----------OOO----OOOOX--OOOXOX----OXOX---XXXOXX--XXXO---------- X";
    let position = board.parse::<Board>().unwrap().position();
    let questions = AtomicU32::new(0);
    let should_stop = &|| questions.fetch_add(1, Relaxed) >= 100;
    let mut engine = engine(AnyKernel::chosen().unwrap(), 1, 1 << 20);
    let found = engine.search(position, &request, Hooks { should_stop, ..Hooks::NONE });
    assert_eq!(found.depth, 1);
    assert!(found.nodes < 100, "it was not asked until {} nodes were searched", found.nodes);
}
