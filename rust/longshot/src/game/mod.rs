//! The whole game. A [`State`] is what lies on the table; a [`Game`] adds its dice and its past.

mod abilities;
mod action;
mod batch;
mod correction;
mod forbidden;
mod legal;
mod log;
mod meaning;
mod notation;
mod numbering;
mod observation;
mod play;
mod record;
mod rival;
mod rules;
mod score;
mod state;
mod table;

pub use action::{Action, ActionKind};
pub use batch::{Batch, StepError};
pub use correction::Correction;
pub use forbidden::Forbidden;
pub(crate) use legal::Offer;
pub use log::{Event, LogEntry, SheetChange};
pub use meaning::{Deed, Question, Reward};
pub use notation::NotationError;
pub use numbering::Numbering;
pub use observation::Observer;
pub use record::{Game, Step, decision_seed};
pub use rival::RivalMove;
pub use rules::Rules;
pub use score::{Returns, Score, Seats};
pub use state::{MAX_SEATS, MIN_SEATS, Prompt, Sheet, State};
pub use table::{SeatLayout, Table, deal};
