//! Rolls and actions: what each changes, and what the game waits for afterwards.

use super::rules::AbilitySet;
use super::state::MAX_DOLLARS;
use super::{Action, ActionKind, Forbidden, Prompt, State};
use crate::dice::Roll;
use crate::edition::{Bonus, Trigger};
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

impl State {
    /// Begins a round. A refusal leaves the state as it was.
    pub fn roll(&mut self, roll: Roll) -> Result<(), Forbidden> {
        match self.prompt {
            Prompt::Over => Err(Forbidden::GameOver),
            Prompt::Roll if self.race.track().die.faces().contains(&roll.steps) => {
                self.roll_unchecked(roll);
                Ok(())
            }
            Prompt::Roll => Err(Forbidden::NoSuchFace { face: roll.steps }),
            _ => Err(Forbidden::RoundUnfinished { seat: self.player }),
        }
    }

    /// A refusal leaves the state as it was.
    pub fn apply(&mut self, action: Action) -> Result<(), Forbidden> {
        self.check(action)?;
        self.apply_unchecked(action);
        Ok(())
    }

    /// For playouts. The game must be waiting for a roll.
    pub fn roll_unchecked(&mut self, roll: Roll) {
        self.acted = AbilitySet::default();
        self.race.roll(roll);
        self.rolled = roll.horse;
        self.turns_left = self.players;
        if self.is_solo() {
            self.move_rival(roll);
        }
        self.set_off_by_die();
        self.move_on();
    }

    /// For playouts. An illegal action leaves a state that the rules could not reach.
    pub fn apply_unchecked(&mut self, action: Action) {
        self.acted = AbilitySet::default();
        self.sheet_mut().wilds_used += u8::from(action.wild);
        match self.perform(action.kind) {
            Some(follow_up) => self.prompt = follow_up,
            None => self.move_on(),
        }
    }

    /// The table had the player done nothing, against which an action's gains are measured.
    pub(crate) fn skipped(mut self) -> Self {
        self.move_on();
        self
    }

    /// The table once a roll has moved the horses, and before anything else follows from it.
    pub fn raced(mut self, roll: Roll) -> Self {
        self.race.roll(roll);
        self
    }

    /// Returns the next prompt if the kind is only half of a choice.
    fn perform(&mut self, kind: ActionKind) -> Option<Prompt> {
        match (kind, self.prompt) {
            (ActionKind::Concession(cell), _) => self.mark_concession(cell),
            (ActionKind::Helmet(horse), _) => {
                self.sheet_mut().helmets.insert(horse);
                self.note_pair(horse);
            }
            (ActionKind::Jersey(horse, _), Prompt::PlainJersey) => {
                self.sheet_mut().jerseys.insert(horse);
                self.set_off_on_plain_jersey(horse);
                self.note_pair(horse);
            }
            (ActionKind::Jersey(horse, mark), _) => {
                self.sheet_mut().jerseys.insert(horse);
                mark.into_iter().for_each(|mark| self.race.add_mark(horse, mark));
                self.set_off_on(Trigger::Jersey, horse, 0);
                self.note_pair(horse);
            }
            (ActionKind::Bet(horse, dollars), _) => {
                if !self.bet_is_free(horse) {
                    self.sheet_mut().cash -= i32::from(dollars);
                }
                self.place_bet(horse, dollars);
            }
            (ActionKind::FreeBet(horse), Prompt::FreeBet { amount, .. }) => {
                self.place_bet(horse, amount)
            }
            (ActionKind::Buy(horse), _) => self.acquire(horse),
            (ActionKind::ClearWild, _) => self.sheet_mut().wilds_used -= 1,
            (ActionKind::Bonus(bonus), _) => {
                self.bonus = bonus;
                self.sheet_mut().bonuses_used[bonus as usize] += 1;
                if bonus == Bonus::Cash {
                    self.sheet_mut().cash += self.dollars(bonus);
                }
                return self.follow_up(bonus);
            }
            (ActionKind::Mark(mark), Prompt::Mark(card)) => self.race.add_mark(card, mark),
            (ActionKind::Decline, Prompt::Move { along, among, picks, steps, mut boosts }) => {
                boosts.remove(boosts.first()?);
                return Some(Prompt::Move { along, among, picks, steps, boosts });
            }
            _ => {
                let (horses, steps) = self.movement(self.prompt, kind)?;
                self.race.push(horses, steps);
            }
        }
        None
    }

    /// Which horses `kind` would move as an answer to `prompt`, and how far.
    pub(crate) fn movement(&self, prompt: Prompt, kind: ActionKind) -> Option<(Horses, i8)> {
        let Prompt::Move { along, steps, boosts, .. } = prompt else { return None };
        let picked = match kind {
            ActionKind::Move(horses) => horses,
            ActionKind::Use => Horses::NONE,
            _ => return None,
        };
        let further = i8::try_from(self.sum_of(boosts)).unwrap_or(i8::MAX);
        Some((along | picked, steps.saturating_add(steps.signum() * further)))
    }

    fn mark_concession(&mut self, cell: Cell) {
        self.sheet_mut().concessions = self.sheet().concessions | cell.alone();
        let free = self.rules.grid & !self.sheet().concessions;
        let lines = [
            (Trigger::Row, free.in_row(cell.row())),
            (Trigger::Column, free.in_column(cell.column())),
        ];
        for (trigger, free) in lines {
            if free.is_empty() {
                self.bonuses_due += 1;
                self.set_off(self.owned(trigger));
            }
        }
    }

    fn note_pair(&mut self, horse: Horse) {
        if self.sheet().pairs().contains(horse) {
            self.set_off_on(Trigger::Pair, horse, 0);
        }
    }

    pub(super) fn place_bet(&mut self, horse: Horse, dollars: u8) {
        let bet = &mut self.sheet_mut().bets[horse];
        *bet = MAX_DOLLARS.min(*bet + i32::from(dollars));
        self.set_off_on(Trigger::Bet, horse, dollars);
        if self.sheet().helmets.contains(horse) {
            self.set_off_on(Trigger::HelmetedBet, horse, dollars);
        }
    }

    fn acquire(&mut self, horse: Horse) {
        self.sheet_mut().cash -= self.price(self.prompt, horse);
        self.hand_over(horse, self.player);
        let own = self.rules.by_card[horse];
        if matches!(self.prompt, Prompt::FreeAction { .. }) {
            self.set_off(own.among(self.rules.triggered_by(Trigger::AcquireFree)));
        }
        self.set_off(own.among(self.rules.triggered_by(Trigger::Acquire)));
    }

    /// The solo rival gets the horse without its ability.
    pub(super) fn hand_over(&mut self, horse: Horse, seat: usize) {
        let sheet = &mut self.sheets[seat];
        sheet.horses.insert(horse);
        if seat < self.players {
            self.rules.by_card[horse].iter().for_each(|index| sheet.abilities.insert(index));
        }
    }

    /// Finds the next question: the player's abilities, then their bonuses, then other players'
    /// abilities, then the next turn, then the next round.
    pub(super) fn move_on(&mut self) {
        self.prompt = loop {
            self.source = None;
            let own = self.waiting.abilities.among(self.sheet().abilities).first();
            if own.is_none() && self.bonuses_due > 0 {
                self.bonuses_due -= 1;
                if self.can_answer(Prompt::Bonus) {
                    break Prompt::Bonus;
                }
            } else if let Some(index) = own.or(self.waiting.abilities.first()) {
                if let Some(prompt) = self.take_up(index) {
                    self.source = Some(index);
                    break prompt;
                }
            } else if self.turns_left > 0 {
                self.player = self.after_active(self.players - self.turns_left);
                self.turns_left -= 1;
                break Prompt::Turn;
            } else if self.race.is_over() {
                break Prompt::Over;
            } else {
                self.active = self.after_active(1);
                self.player = self.active;
                break Prompt::Roll;
            }
        };
    }

    fn after_active(&self, seats: usize) -> usize {
        let seat = self.active + seats;
        if seat < self.players { seat } else { seat - self.players }
    }
}
