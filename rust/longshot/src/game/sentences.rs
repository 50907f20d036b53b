//! Puts questions and actions into words that a player at a table can carry out.

use super::{Action, ActionKind, Prompt, State};
use crate::edition::Bonus;
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

impl State {
    /// What the game asks of the player.
    pub fn question(&self) -> String {
        let ask = match self.prompt {
            Prompt::Roll => "roll the dice".into(),
            Prompt::Over => "the game is over".into(),
            Prompt::Turn => format!("take an action for number {}", self.rolled),
            Prompt::Bonus => "choose a bonus".into(),
            Prompt::Move { along, picks, .. } => {
                let way = self.movement(self.prompt, ActionKind::Use).map(|(_, steps)| way(steps));
                let way = way.unwrap_or_default();
                match picks {
                    0 => format!("move {along} {way}"),
                    1 if along.is_empty() => format!("choose a horse to move {way}"),
                    1 => format!("choose a horse to move {way} with {along}"),
                    _ => format!("choose two horses to move {way} each"),
                }
            }
            Prompt::FreeBet { amount, .. } => format!("place a free ${amount} bet"),
            Prompt::FreeAction { horse: true, .. } => "take a horse for free".into(),
            Prompt::FreeAction { concession, helmet, jersey, .. } => {
                let kinds = [(concession, "concession"), (helmet, "helmet"), (jersey, "jersey")];
                let open: Vec<_> = kinds.iter().filter(|kind| kind.0).map(|kind| kind.1).collect();
                format!("mark any {}", open.join(" or "))
            }
            Prompt::PlainJersey => "mark any jersey, which adds no mark".into(),
            Prompt::Buy(percent) => format!("buy a horse at {percent}% off"),
            Prompt::Mark(card) => format!("add one more mark to the bar of horse {card}"),
        };
        match self.asking_card() {
            Some(card) => format!("{ask}, or decline the ability of horse {card}"),
            None => ask,
        }
    }

    /// The horse that the prompt is about, if any, and its dollars, spaces or percent off.
    pub fn prompt_subject(&self) -> (Option<Horse>, i32) {
        match (self.prompt, self.movement(self.prompt, ActionKind::Use)) {
            (_, Some((along, steps))) => (along.iter().next(), steps.into()),
            (Prompt::FreeBet { amount, .. } | Prompt::Buy(amount), _) => (None, amount.into()),
            (Prompt::Mark(card), _) => (Some(card), 0),
            _ => (None, 0),
        }
    }

    /// A legal action, as an instruction.
    pub fn describe(&self, action: Action) -> String {
        let kind = self.describe_kind(action.kind);
        if action.wild { format!("use a wild and {kind}") } else { kind }
    }

    fn describe_kind(&self, kind: ActionKind) -> String {
        match (kind, self.prompt) {
            (ActionKind::Concession(cell), _) => self.describe_concession(cell),
            (ActionKind::Helmet(horse), _) => format!("mark the helmet of horse {horse}"),
            (ActionKind::Jersey(horse, None), _) => format!("mark the jersey of horse {horse}"),
            (ActionKind::Jersey(horse, Some(mark)), _) => {
                format!("mark the jersey of horse {horse}, and {mark} on its bar")
            }
            (ActionKind::Bet(horse, dollars), _) => {
                let price = if self.bet_is_free(horse) { " for free" } else { "" };
                format!("bet ${dollars} on horse {horse}{price}")
            }
            (ActionKind::FreeBet(horse), Prompt::FreeBet { amount, .. }) => {
                format!("bet ${amount} on horse {horse} for free")
            }
            (ActionKind::Buy(horse), Prompt::Turn | Prompt::Buy(_)) => {
                format!("buy horse {horse} for ${}", self.price(self.prompt, horse))
            }
            (ActionKind::Buy(horse), _) => format!("take horse {horse} for free"),
            (ActionKind::ClearWild, _) => "clear one marked wild".into(),
            (ActionKind::Bonus(bonus), _) => {
                format!("take the bonus: {}", self.describe_bonus(bonus))
            }
            (ActionKind::Mark(mark), Prompt::Mark(card)) => {
                format!("mark {mark} on the bar of horse {card}")
            }
            (ActionKind::Decline, _) => {
                format!("decline the ability of horse {}", self.asking_card().unwrap_or_default())
            }
            _ => match self.movement(self.prompt, kind) {
                Some((horses, steps)) => format!("move {horses} {}", way(steps)),
                None => Action::from(kind).to_string(),
            },
        }
    }

    fn describe_concession(&self, cell: Cell) -> String {
        let shows = |number: Horse| self.rules.cells_showing(number.alone()).contains(cell);
        let number = Horses::that(shows).iter().next().unwrap_or_default();
        let free = self.rules.grid & !self.sheet().concessions & !cell.alone();
        let (row, column) = (cell.row(), cell.column());
        let completes = match (free.in_row(row).is_empty(), free.in_column(column).is_empty()) {
            (true, true) => ", completing its row and column",
            (true, false) => ", completing its row",
            (false, true) => ", completing its column",
            (false, false) => "",
        };
        format!("mark the concession {number} at {cell}{completes}")
    }

    fn describe_bonus(&self, bonus: Bonus) -> String {
        let Some(prompt) = self.follow_up(bonus) else {
            return format!("${}", self.dollars(bonus));
        };
        match (prompt, self.movement(prompt, ActionKind::Use)) {
            (Prompt::Move { picks: 1, .. }, Some((_, steps))) => {
                format!("one horse {}", way(steps))
            }
            (_, Some((_, steps))) => format!("two horses {} each", way(steps)),
            (Prompt::FreeBet { amount, .. }, _) => format!("a free ${amount} bet"),
            _ => format!("a free {bonus}"),
        }
    }
}

fn way(steps: i8) -> String {
    format!("{} {}", if steps < 0 { "back" } else { "forward" }, steps.unsigned_abs())
}
