//! An engine: weights, tables and threads, kept from one search to the next.

use std::io;
use std::sync::Arc;

use thiserror::Error;

use crate::eval::Weights;
use crate::kernel::AnyKernel;
use crate::level::Level;
use crate::position::Position;
use crate::proof_size::Predictor;
use crate::search::{self, Breadth, Caches, Hooks, Request, Resources, SearchResult, Table};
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
}

impl Engine {
    pub fn new(settings: Settings) -> Result<Self, EngineError> {
        let Settings { kernel, weights, threads, table_bytes } = settings;
        let table = Table::new(table_bytes)
            .map_err(|cause| EngineError { megabytes: table_bytes >> 20, cause })?;
        let caches = (0..threads.max(1)).map(|_| Caches::default()).collect();
        Ok(Self { kernel, weights, predictor: Predictor::built_in(), table, caches })
    }

    /// Orders the moves of solves by another `predictor` than the built-in one.
    pub fn set_predictor(&mut self, predictor: &'static Predictor) {
        self.predictor = predictor;
    }

    /// Pays for the table's memory now, so that a timed search does not.
    pub fn warm_up(&mut self) {
        self.table.touch_pages(|| false);
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.caches.iter_mut().for_each(|caches| caches.endgames.clear());
    }

    /// The moves that `request.breadth` asks for, best first. A finished game gives one result, with no move.
    pub fn analyze(
        &mut self,
        position: Position,
        request: &Request,
        hooks: Hooks,
    ) -> Vec<SearchResult> {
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

    /// The move that `level` plays: the poorest that its budget of lost discs allows.
    pub fn play_at(
        &mut self,
        level: Level,
        seed: u64,
        position: Position,
        request: &Request,
        hooks: Hooks,
    ) -> SearchResult {
        let breadth = level.breadth(position, seed);
        let request = Request { breadth, ..level.limit(position, request) };
        self.analyze(position, &request, hooks).pop().expect("a search gives at least one result")
    }
}
