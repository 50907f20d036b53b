//! Many games between an agent and a built-in opponent, as Gymnasium's vector environments step.

use flipstakes_support::{ShouldStop, parallel};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::board::{Board, Color, IllegalMove};
use crate::engine::Engine;
use crate::level::Level;
use crate::search::Hooks;
use crate::square::Move;

/// Who answers the agent.
pub enum Opponent {
    Random,
    Level(Box<Engine>, Level),
}

/// How a step left a game, for the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// With the agent's final score.
    Finished(i32),
    Forfeited(IllegalMove),
}

#[derive(Clone, Copy)]
pub struct VersusGame {
    pub board: Board,
    pub agent: Color,
    pub status: Status,
}

/// Each game has a generator of its own, so no result depends on the number of threads.
type Row = (VersusGame, Xoshiro256PlusPlus);

pub struct Versus {
    /// One for each thread, all alike.
    opponents: Vec<Opponent>,
    /// The agent's, or with none a new one by chance for each game.
    color: Option<Color>,
    starts: Vec<Board>,
    rows: Vec<Row>,
}

impl Versus {
    /// Each game begins at one of `starts`, of which none is over, once `reset` has been called.
    pub fn new(
        size: usize,
        opponents: Vec<Opponent>,
        color: Option<Color>,
        starts: Vec<Board>,
    ) -> Self {
        let waiting =
            VersusGame { board: Board::START, agent: Color::Black, status: Status::Finished(0) };
        let rows = vec![(waiting, Xoshiro256PlusPlus::seed_from_u64(0)); size];
        Self { opponents, color, starts, rows }
    }

    pub fn games(&self) -> impl ExactSizeIterator<Item = &VersusGame> {
        self.rows.iter().map(|(game, _)| game)
    }

    pub fn seed(&mut self, seed: u64) {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        self.rows.iter_mut().for_each(|(_, random)| *random = SeedableRng::from_rng(&mut seeds));
    }

    /// Begins a new game in each marked row, at `start` if that is given.
    pub fn reset(&mut self, marks: &[bool], start: Option<Board>, should_stop: ShouldStop) {
        self.advance(
            should_stop,
            |index, game, begin| if marks[index] { begin(start) } else { game },
        );
    }

    /// Plays the agent's move and the replies in each game. One that had ended begins anew instead.
    pub fn step(&mut self, moves: &[Move], should_stop: ShouldStop) {
        self.advance(should_stop, |index, game, begin| match game.board.play(moves[index]) {
            _ if game.status != Status::Playing => begin(None),
            Ok(board) => VersusGame { board, ..game },
            Err(cause) => VersusGame { status: Status::Forfeited(cause), ..game },
        });
    }

    /// Lets `change` alter each game or begin another, and then the opponent answer.
    fn advance(
        &mut self,
        should_stop: ShouldStop,
        change: impl Fn(usize, VersusGame, &mut dyn FnMut(Option<Board>) -> VersusGame) -> VersusGame
        + Sync,
    ) {
        let Self { opponents, color, starts, rows } = self;
        let size = rows.len().div_ceil(8 * opponents.len()).max(1);
        let jobs = rows.chunks_mut(size).enumerate();
        parallel::for_each(opponents, jobs, should_stop, |opponent, (job, rows)| {
            for (index, (game, random)) in (job * size..).zip(rows) {
                *game = change(index, *game, &mut |start| {
                    let board =
                        start.unwrap_or_else(|| starts[random.random_range(0..starts.len())]);
                    let drawn = if random.random() { Color::Black } else { Color::White };
                    let agent = color.unwrap_or(start.map_or(drawn, Board::turn));
                    VersusGame { board, agent, status: Status::Playing }
                });
                opponent.answer(game, random, Hooks { should_stop, ..Hooks::NONE });
            }
        });
    }
}

impl Opponent {
    /// Plays on until the agent has a choice.
    fn answer(&mut self, game: &mut VersusGame, random: &mut Xoshiro256PlusPlus, hooks: Hooks) {
        while game.status == Status::Playing {
            let (board, moves) = (game.board, game.board.moves());
            let played = match self {
                _ if moves.is_empty() && board.is_over() => {
                    let sign = if game.agent == Color::Black { 1 } else { -1 };
                    game.status = Status::Finished(sign * board.final_score());
                    return;
                }
                _ if moves.is_empty() => Move::PASS,
                _ if board.turn() == game.agent => return,
                Self::Random => {
                    let drawn = random.random_range(0..moves.len()) as usize;
                    moves.iter().nth(drawn).expect("it is one of them").into()
                }
                Self::Level(engine, level) => {
                    engine.reply_at(*level, random.random(), board.position(), hooks)
                }
            };
            game.board = board.play(played).expect("it is legal");
        }
    }
}
