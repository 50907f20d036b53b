//! `flipstakes._core.othello`.

mod arrays;
mod batch;
mod board;
mod book;
mod children;
mod compiled;
mod evaluation;
mod finder;
mod foreign_book;
mod functions;
mod limit;
mod planes;
mod proof;
mod records;
mod result;
mod searcher;
mod searches;
mod shared;
mod trees;
mod versus;
mod vocabulary;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("DEFAULT_DEPTH", flipstakes_othello::Limit::DEFAULT_DEPTH)?;
    module.add("HIGHEST_LEVEL", flipstakes_othello::Level::HIGHEST)?;
    module.add("MAX_HASH_MB", searcher::MAX_HASH_MB)?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<book::GrowingBook>()?;
    module.add_class::<finder::PositionFinder>()?;
    module.add_class::<foreign_book::BookLinker>()?;
    module.add_class::<limit::Limit>()?;
    module.add_class::<proof::Proof>()?;
    module.add_class::<records::BracketScanner>()?;
    module.add_class::<searcher::Searcher>()?;
    module.add_class::<result::SearchResult>()?;
    module.add_class::<trees::Trees>()?;
    module.add_class::<evaluation::Linear>()?;
    module.add_class::<versus::Versus>()?;
    module.add_function(wrap_pyfunction!(searches::evaluate_each, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::masks_of, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::planes_of, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::positions_along, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::positions_of, module)?)?;
    module.add_function(wrap_pyfunction!(searches::search_each, module)?)?;
    module.add_function(wrap_pyfunction!(searches::seeds_of, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::transform_each, module)?)?;
    module.add_function(wrap_pyfunction!(foreign_book::read_edax, module)?)?;
    module.add_function(wrap_pyfunction!(foreign_book::split_edax, module)?)?;
    module.add_function(wrap_pyfunction!(foreign_book::to_egaroucid, module)?)?;
    module.add_function(wrap_pyfunction!(functions::kernel, module)?)?;
    module.add_function(wrap_pyfunction!(functions::must_pass, module)?)?;
    module.add_function(wrap_pyfunction!(functions::squares, module)?)?;
    module.add_function(wrap_pyfunction!(functions::transform_moves, module)?)?;
    module.add_function(wrap_pyfunction!(functions::parse_moves, module)?)?;
    module.add_function(wrap_pyfunction!(functions::perft, module)?)?;
    module.add_function(wrap_pyfunction!(functions::reasons, module)?)?;
    module.add_function(wrap_pyfunction!(functions::replay, module)?)?;
    module.add_function(wrap_pyfunction!(functions::replay_wthor, module)?)?;
    module.add_function(wrap_pyfunction!(functions::with_passes, module)?)?;
    module.add_function(wrap_pyfunction!(records::numbered_moves, module)?)?;
    module.add_function(wrap_pyfunction!(records::plain_tags, module)?)?;
    module.add_function(wrap_pyfunction!(records::sided_moves, module)?)?;
    module.add_function(wrap_pyfunction!(book::scored_children, module)?)?;
    module.add_function(wrap_pyfunction!(result::reported_result, module)?)?;
    Ok(())
}
