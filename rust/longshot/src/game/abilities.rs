//! Sets off the cards' abilities and carries them out. The scoring ones are in `score`.

use super::rules::{AbilitySet, CardAbility};
use super::{Prompt, State};
use crate::edition::{Ability, Bonus, Effect, Trigger};
use crate::horse::{Horse, Horses};

impl State {
    /// The player's abilities with this trigger.
    pub(super) fn owned(&self, trigger: Trigger) -> AbilitySet {
        self.rules.triggered_by(trigger).among(self.sheet().abilities)
    }

    /// The amount of the player's ever-present ability with this effect, if they have one.
    pub(super) fn standing(&self, effect: Effect) -> Option<i32> {
        let abilities = self.owned(Trigger::Always).iter().map(|n| self.rules.abilities[n].ability);
        abilities.filter(|ability| ability.effect == effect).map(|ability| ability.amount).max()
    }

    pub(super) fn sum_of(&self, abilities: AbilitySet) -> i32 {
        abilities.iter().map(|index| self.rules.abilities[index].ability.amount).sum()
    }

    /// What the cash bonus or the free bet bonus gives this player.
    pub fn dollars(&self, bonus: Bonus) -> i32 {
        let trigger = if bonus == Bonus::Cash { Trigger::CashBonus } else { Trigger::BetBonus };
        self.rules.bonus(bonus).amount + self.sum_of(self.owned(trigger))
    }

    /// The ability that `ActionKind::Decline` would turn down.
    pub(super) fn declinable(&self) -> Option<usize> {
        match self.prompt {
            Prompt::Move { boosts, .. } if !boosts.is_empty() => boosts.first(),
            _ => self.source,
        }
    }

    pub(super) fn set_off(&mut self, abilities: AbilitySet) {
        for index in abilities.iter() {
            let ability = self.rules.abilities[index].ability;
            let times = if ability.effect == Effect::PlainJersey { ability.amount } else { 1 };
            self.waiting.abilities.insert(index);
            self.waiting.times[index] = self.waiting.times[index].saturating_add(times as u8);
        }
    }

    /// Sets off the player's abilities for something done to `horse`, such as a bet of `dollars`.
    pub(super) fn set_off_on(&mut self, trigger: Trigger, horse: Horse, dollars: u8) {
        self.waiting.subject = horse;
        self.set_off(self.looking_for(self.owned(trigger), dollars));
    }

    /// As for any jersey, but no ability adds a mark to this one.
    pub(super) fn set_off_on_plain_jersey(&mut self, horse: Horse) {
        let mut abilities = self.owned(Trigger::Jersey);
        for index in abilities.iter() {
            if self.rules.abilities[index].ability.effect == Effect::MarkBar {
                abilities.remove(index);
            }
        }
        self.waiting.subject = horse;
        self.set_off(abilities);
    }

    pub(super) fn set_off_by_die(&mut self) {
        let abilities =
            self.looking_for(self.rules.triggered_by(Trigger::Roll), self.rolled.number());
        for seat in 0..self.seats {
            self.set_off(abilities.among(self.sheets[seat].abilities));
        }
    }

    /// Those of `abilities` that look for this number, or for none.
    fn looking_for(&self, mut abilities: AbilitySet, number: u8) -> AbilitySet {
        for index in abilities.iter() {
            if ![0, number.into()].contains(&self.rules.abilities[index].ability.number) {
                abilities.remove(index);
            }
        }
        abilities
    }

    /// Carries out a waiting ability, or returns the question that it asks of its owner.
    pub(super) fn take_up(&mut self, index: usize) -> Option<Prompt> {
        self.waiting.times[index] -= 1;
        if self.waiting.times[index] == 0 {
            self.waiting.abilities.remove(index);
        }
        let CardAbility { card, ability } = self.rules.abilities[index];
        self.player = self.owner(card).filter(|&seat| seat < self.players)?;
        if let Some(prompt) = self.question_of(index) {
            return self.can_answer(prompt).then_some(prompt);
        }
        if self.act_unasked(ability.effect, ability.amount, self.subject_of(index)) {
            self.acted.insert(index);
        }
        None
    }

    fn subject_of(&self, index: usize) -> Horse {
        let CardAbility { card, ability } = self.rules.abilities[index];
        if ability.trigger.names_a_horse() { self.waiting.subject } else { card }
    }

    /// `None` for an ability that is pure gain, or a penalty.
    pub(super) fn question_of(&self, index: usize) -> Option<Prompt> {
        let Ability { effect, amount, .. } = self.rules.abilities[index].ability;
        let (it, steps) = (self.subject_of(index), amount as i8);
        let movement = |along: Horses, among: Horses| {
            let (along, among) = (along & self.race.running(), among & self.race.movable(steps));
            let picks = (!among.is_empty()).into();
            Prompt::Move { along, among, picks, steps, boosts: AbilitySet::default() }
        };
        let free_action = |gear| Prompt::FreeAction {
            concession: true,
            helmet: gear,
            jersey: gear,
            horse: false,
        };
        Some(match effect {
            Effect::Concession => free_action(false),
            Effect::SheetAction => free_action(true),
            Effect::PlainJersey => Prompt::PlainJersey,
            Effect::Discount => Prompt::Buy(amount as u8),
            Effect::MarkBar => Prompt::Mark(it),
            Effect::MoveIt => movement(it.alone(), Horses::NONE),
            Effect::MoveItsSpace => movement(self.race.beside(it), Horses::NONE),
            Effect::MoveItAndAnother => movement(it.alone(), !it.alone()),
            Effect::MoveAny => movement(Horses::NONE, Horses::ALL),
            Effect::MoveTrailing => movement(Horses::NONE, self.race.trailing()),
            // A free bet is no pure gain to a player who pays for lost bets.
            Effect::FreeBet if !self.owned(Trigger::ScoreLostBets).is_empty() => {
                Prompt::FreeBet { among: it.alone() & self.open_for_bets(), amount: amount as u8 }
            }
            _ => return None,
        })
    }

    /// Returns whether anything changed.
    fn act_unasked(&mut self, effect: Effect, amount: i32, it: Horse) -> bool {
        let (player, before) = (self.player, self.sheets);
        match effect {
            Effect::Gain => self.sheet_mut().cash += amount,
            Effect::Lose => _ = self.charge(player, amount),
            Effect::RivalsLose => {
                for rival in (0..self.seats).filter(|&seat| seat != player) {
                    self.charge(rival, amount);
                }
            }
            Effect::TakeFromOwner => {
                let taken = self.owner(it).map_or(0, |owner| self.charge(owner, amount));
                self.sheet_mut().cash += taken;
            }
            Effect::ClearWild => {
                let cleared = amount.max(1) as u8;
                self.sheet_mut().wilds_used = self.sheet().wilds_used.saturating_sub(cleared);
            }
            Effect::FreeBet if self.open_for_bets().contains(it) => {
                self.place_bet(it, amount as u8);
            }
            _ => {}
        }
        self.sheets() != &before[..self.seats]
    }

    /// Takes as much of `dollars` as the seat has, and returns that.
    fn charge(&mut self, seat: usize, dollars: i32) -> i32 {
        let paid = dollars.min(self.sheets[seat].cash);
        self.sheets[seat].cash -= paid;
        paid
    }
}
