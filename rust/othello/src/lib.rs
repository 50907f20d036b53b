//! Othello: rules, evaluation, search and the endgame solver.

pub mod batch;
mod board;
pub mod book;
mod endgame;
mod engine;
pub mod eval;
mod finder;
pub mod foreign_book;
pub mod kernel;
mod level;
mod limit;
pub mod memory;
mod notation;
mod perft;
mod position;
pub mod proof;
pub mod proof_size;
mod search;
mod square;
mod square_set;
mod symmetry;
pub mod wthor;

pub use board::{Board, BoardError, Color, IllegalMove, ReplayError};
pub use engine::{Engine, EngineError, Settings};
pub use finder::PositionFinder;
pub use flipstakes_support::ShouldStop;
pub use level::Level;
pub use limit::{Limit, Scope, Strength};
pub use notation::{NotationError, parse_moves};
pub use perft::perft;
pub use position::Position;
pub use search::{Breadth, Clock, Hooks, Request, SearchResult, shallow_depth};
pub use square::{Move, Square, Squares};
pub use square_set::SquareSet;
pub use symmetry::Symmetry;
