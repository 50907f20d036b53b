//! An engine: weights, tables and threads, kept from one search to the next.

use std::io;
use std::sync::Arc;

use arrayvec::ArrayVec;
use thiserror::Error;

use crate::eval::Weights;
use crate::kernel::{AnyKernel, Kernel};
use crate::level::Level;
use crate::position::Position;
use crate::proof_size::Predictor;
use crate::search::custom::{Custom, Evaluation};
use crate::search::{self, Breadth, Caches, Hooks, Request, Resources, SearchResult, Table};
use crate::square::{Move, Squares};
use crate::with_kernel;

/// Times two for each empty square, about how much memory a solve maps. Linux gives it in huge pages.
const BYTES_MET: usize = if cfg!(target_os = "linux") { 4096 } else { 64 };

#[derive(Clone)]
pub struct Settings {
    pub kernel: AnyKernel,
    pub weights: Arc<Weights>,
    pub threads: usize,
    pub table_bytes: usize,
}

#[derive(Debug, Error)]
#[error("a table of {megabytes} MB cannot be had: {cause}")]
pub struct EngineError {
    megabytes: usize,
    cause: io::Error,
}

pub struct Engine {
    kernel: AnyKernel,
    weights: Arc<Weights>,
    predictor: &'static Predictor,
    table: Table,
    caches: Vec<Caches>,
    custom: Option<Custom>,
}

impl Engine {
    pub fn new(settings: Settings) -> Result<Self, EngineError> {
        let Settings { kernel, weights, threads, table_bytes } = settings;
        let table = Table::new(table_bytes)
            .map_err(|cause| EngineError { megabytes: table_bytes >> 20, cause })?;
        let caches = (0..threads.max(1)).map(|_| Caches::default()).collect();
        Ok(Self { kernel, weights, predictor: Predictor::built_in(), table, caches, custom: None })
    }

    /// Orders the moves of solves by another `predictor` than the built-in one.
    pub fn set_predictor(&mut self, predictor: &'static Predictor) {
        self.predictor = predictor;
    }

    /// Searches by a user's `evaluation`, with one more table. The weights then only order proofs.
    pub fn set_evaluation(
        &mut self,
        evaluation: Evaluation,
        table_bytes: usize,
    ) -> Result<(), EngineError> {
        let custom = Custom::new(evaluation, table_bytes);
        self.custom =
            Some(custom.map_err(|cause| EngineError { megabytes: table_bytes >> 20, cause })?);
        Ok(())
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    pub fn custom(&mut self) -> Option<&mut Custom> {
        self.custom.as_mut()
    }

    /// Pays for the table's memory now, so that a timed search does not.
    pub fn warm_up(&mut self) {
        self.table.touch_pages(|| false);
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.custom.iter_mut().for_each(Custom::clear);
        self.caches.iter_mut().for_each(|caches| caches.endgames.clear());
    }

    /// The moves that `request.breadth` asks for, best first. A finished game gives one result, with no move.
    pub fn analyze(
        &mut self,
        position: Position,
        request: &Request,
        hooks: Hooks,
    ) -> Vec<SearchResult> {
        if let Some(mut custom) = self.custom.take() {
            let (kernel, threads) = (self.kernel, self.caches.len());
            let solve =
                &mut |request: &Request, hooks: Hooks| self.analyze(position, request, hooks);
            let found = with_kernel!(kernel, |kernel| custom
                .search(kernel, threads, position, request, hooks, solve));
            self.custom = Some(custom);
            return found;
        }
        // A solve that will come upon most of the table's pages pays for them before its clock starts.
        let empties = position.empties();
        if request.is_whole_solve(empties) && self.table.bytes() / BYTES_MET <= 1 << empties.min(31)
        {
            self.table.touch_pages(hooks.should_stop);
        }
        self.table.begin_search();
        with_kernel!(self.kernel, |kernel| {
            search::search(kernel, self.resources(), position, request, hooks)
        })
    }

    fn resources(&mut self) -> Resources<'_> {
        let Self { weights, predictor, table, caches, .. } = self;
        Resources { weights, predictor, table, caches }
    }

    /// The best move, with bounds that hold for the position.
    pub fn search(&mut self, position: Position, request: &Request, hooks: Hooks) -> SearchResult {
        let request = Request { breadth: Breadth::Position, ..*request };
        self.analyze(position, &request, hooks).swap_remove(0)
    }

    /// Whether the final score lies above the odd `pivot`, in discs, and the nodes of the bare proof.
    pub fn prove(&mut self, position: Position, pivot: i32) -> (bool, u64) {
        with_kernel!(self.kernel, |kernel| search::prove(kernel, self.resources(), position, pivot))
    }

    /// The move of `play_at` from an empty table. The side to move must have a square.
    ///
    /// A level that looks one move ahead needs no search, whose set-up would take most of the time.
    pub fn reply_at(&mut self, level: Level, seed: u64, position: Position, hooks: Hooks) -> Move {
        let looks_once = level.limit(position, &Request::SOLVE).depth == Some(1);
        if !looks_once || self.custom.is_some() {
            self.clear();
            return self.play_at(level, seed, position, &Request::SOLVE, hooks).line[0];
        }
        let mut scored = ArrayVec::<_, 64>::new();
        with_kernel!(self.kernel, |kernel| kernel.enter(
            #[inline(always)]
            || for square in Squares(kernel.moves(position)) {
                let child = kernel.play(position, square);
                scored.push((-self.weights.evaluate_with(kernel, child), square));
            }
        ));
        let liked =
            scored.into_iter().max_by_key(|&(score, at)| level.liking(position, seed, at, score));
        liked.map_or(Move::PASS, |(_, square)| square.into())
    }

    /// The move that `level` likes best.
    pub fn play_at(
        &mut self,
        level: Level,
        seed: u64,
        position: Position,
        request: &Request,
        hooks: Hooks,
    ) -> SearchResult {
        let request = Request { breadth: level.breadth(), ..level.limit(position, request) };
        let liking = |found: &SearchResult| {
            Some(level.liking(position, seed, found.best_move()?.square()?, found.score))
        };
        let found = self.analyze(position, &request, hooks).into_iter().max_by_key(liking);
        found.expect("a search gives at least one result")
    }
}
