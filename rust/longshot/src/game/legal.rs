//! Which actions are legal. This is the only judge; `forbidden` just puts its refusals into words.

use strum::VariantArray;

use super::{Action, ActionKind, Prompt, State};
use crate::edition::{Bonus, Effect, Trigger};
use crate::grid::Cells;
use crate::horse::{Horse, Horses};

/// The five actions of a turn, as sets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offer {
    pub cells: Cells,
    pub helmets: Horses,
    pub jerseys: Horses,
    pub bets: Horses,
    pub buys: Horses,
}

impl State {
    /// Empty when the game waits for a roll, or is over.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::with_capacity(128);
        self.for_each_action(|action| actions.push(action));
        actions
    }

    pub fn is_legal(&self, action: Action) -> bool {
        let mut found = false;
        self.for_each_action(|legal| found |= legal == action);
        found
    }

    /// The legal action that does all that this one does, and costs less or brings more.
    pub(crate) fn outdone_by(&self, action: Action) -> Option<Action> {
        let mut better = Action { wild: action.wild && !self.wastes_wild(action), ..action };
        if let ActionKind::Bet(horse, _) = action.kind
            && self.bet_is_free(horse)
            && !self.abilities_of(self.player).any(|held| held.ability.minds_the_stake())
        {
            better.kind = ActionKind::Bet(horse, self.rules.money.max_bet as u8);
        }
        (better != action).then_some(better)
    }

    pub(crate) fn is_pointless(&self, action: Action) -> bool {
        self.outdone_by(action).is_some()
    }

    /// Whether the action spends a wild on what the rolled number allows anyway.
    fn wastes_wild(&self, action: Action) -> bool {
        let cells = || self.rules.cells_showing(self.rolled.alone()) | self.nearby_cells();
        action.wild
            && match action.kind {
                ActionKind::Concession(cell) => cells().contains(cell),
                kind => kind.horse() == Some(self.rolled),
            }
    }

    pub fn for_each_action(&self, visit: impl FnMut(Action)) {
        self.for_each_action_narrowed(|wild| wild, visit);
    }

    /// As `for_each_action`, but `narrow` may drop some of the many uses of a wild.
    pub(crate) fn for_each_action_narrowed(
        &self,
        narrow: impl FnOnce(Offer) -> Offer,
        mut visit: impl FnMut(Action),
    ) {
        self.for_each_answer(self.prompt, &mut |kind| visit(kind.into()));
        if self.declinable().is_some() {
            visit(ActionKind::Decline.into());
        }
        if self.prompt == Prompt::Turn && self.sheet().wilds_used < self.rules.wilds {
            let offer = narrow(self.offer(Horses::ALL));
            self.for_each_offered(offer, &mut |kind| visit(Action { kind, wild: true }));
        }
    }

    /// What the player could answer to `prompt`, without a wild and without declining.
    pub(crate) fn for_each_answer(&self, prompt: Prompt, visit: &mut impl FnMut(ActionKind)) {
        match prompt {
            Prompt::Roll | Prompt::Over => {}
            Prompt::Turn => {
                let mut offer = self.offer(self.rolled.alone());
                // An ability takes no option away, so a bet that only it allows does not count.
                let bets = if self.sheet().cash > 0 { offer.bets } else { Horses::NONE };
                let is_stuck = Offer { bets, ..offer } == Offer::default();
                offer.cells = offer.cells | self.nearby_cells();
                self.for_each_offered(offer, visit);
                if is_stuck {
                    visit(if self.sheet().wilds_used > 0 {
                        ActionKind::ClearWild
                    } else {
                        ActionKind::Pass
                    });
                }
            }
            Prompt::Bonus => self.open_bonuses().map(ActionKind::Bonus).for_each(visit),
            Prompt::Move { picks: 0, .. } => visit(ActionKind::Use),
            Prompt::Move { picks: 1, among, .. } => {
                among.iter().for_each(|horse| visit(ActionKind::Move(horse.alone())));
            }
            Prompt::Move { among, .. } => {
                for first in self.race.running().iter() {
                    for second in self.race.running().iter().filter(|&second| second > first) {
                        let pair = first.alone() | second.alone();
                        if !(pair & among).is_empty() {
                            visit(ActionKind::Move(pair));
                        }
                    }
                }
            }
            Prompt::FreeBet { among, .. } => among.iter().map(ActionKind::FreeBet).for_each(visit),
            Prompt::FreeAction { .. } => self.for_each_offered(self.free_offer(prompt), visit),
            Prompt::PlainJersey => {
                (!self.sheet().jerseys)
                    .iter()
                    .for_each(|horse| visit(ActionKind::Jersey(horse, None)));
            }
            Prompt::Buy(_) => self.affordable(prompt).iter().map(ActionKind::Buy).for_each(visit),
            Prompt::Mark(card) => {
                (!self.race.bar(card)).iter().map(ActionKind::Mark).for_each(visit)
            }
        }
    }

    /// Whether `prompt` would offer the player anything.
    pub(super) fn can_answer(&self, prompt: Prompt) -> bool {
        match prompt {
            Prompt::Move { picks: 0, along, steps, .. } => {
                !(along & self.race.movable(steps)).is_empty()
            }
            Prompt::Move { among, .. } | Prompt::FreeBet { among, .. } => !among.is_empty(),
            Prompt::FreeAction { .. } => self.free_offer(prompt) != Offer::default(),
            Prompt::PlainJersey => self.sheet().jerseys != Horses::ALL,
            Prompt::Buy(_) => !self.affordable(prompt).is_empty(),
            Prompt::Mark(card) => self.race.bar(card) != Horses::ALL,
            Prompt::Bonus => self.open_bonuses().next().is_some(),
            Prompt::Turn => true,
            Prompt::Roll | Prompt::Over => false,
        }
    }

    fn for_each_offered(&self, offer: Offer, visit: &mut impl FnMut(ActionKind)) {
        offer.cells.iter().for_each(|cell| visit(ActionKind::Concession(cell)));
        offer.helmets.iter().for_each(|horse| visit(ActionKind::Helmet(horse)));
        for horse in offer.jerseys.iter() {
            let lacking = !self.race.bar(horse);
            lacking.iter().for_each(|mark| visit(ActionKind::Jersey(horse, Some(mark))));
            if lacking.is_empty() {
                visit(ActionKind::Jersey(horse, None));
            }
        }
        for horse in offer.bets.iter() {
            (1..=self.largest_bet(horse))
                .for_each(|size| visit(ActionKind::Bet(horse, size as u8)));
        }
        offer.buys.iter().for_each(|horse| visit(ActionKind::Buy(horse)));
    }

    /// What a turn allows for any of these numbers.
    fn offer(&self, numbers: Horses) -> Offer {
        let sheet = self.sheet();
        let bets = (numbers & self.open_for_bets()).iter();
        let buys = (numbers & self.for_sale()).iter();
        Offer {
            cells: self.rules.cells_showing(numbers) & !sheet.concessions,
            helmets: numbers & !sheet.helmets,
            jerseys: numbers & !sheet.jerseys,
            bets: bets.filter(|&horse| self.largest_bet(horse) > 0).collect(),
            buys: buys.filter(|&horse| self.rules.costs[horse] <= sheet.cash).collect(),
        }
    }

    fn free_offer(&self, prompt: Prompt) -> Offer {
        let Prompt::FreeAction { concession, helmet, jersey, horse } = prompt else {
            return Offer::default();
        };
        let sheet = self.sheet();
        Offer {
            cells: if concession { self.rules.grid & !sheet.concessions } else { Cells::NONE },
            helmets: if helmet { !sheet.helmets } else { Horses::NONE },
            jerseys: if jersey { !sheet.jerseys } else { Horses::NONE },
            bets: Horses::NONE,
            buys: if horse { self.for_sale() } else { Horses::NONE },
        }
    }

    /// What a horse costs as an answer to `prompt`. A discount's half dollar is rounded up.
    pub fn price(&self, prompt: Prompt, horse: Horse) -> i32 {
        let cost = self.rules.costs[horse];
        match prompt {
            Prompt::FreeAction { .. } => 0,
            Prompt::Buy(percent) => cost - cost * i32::from(percent) / 100,
            _ => cost,
        }
    }

    fn affordable(&self, prompt: Prompt) -> Horses {
        self.for_sale() & Horses::that(|horse| self.price(prompt, horse) <= self.sheet().cash)
    }

    pub fn open_for_bets(&self) -> Horses {
        self.race.running() & (!self.race.past_line() | self.sheet().helmets)
    }

    /// Whether the player's bet action on this horse costs nothing.
    pub fn bet_is_free(&self, horse: Horse) -> bool {
        self.sheet().bets[horse] == 0 && self.standing(Effect::FreeFirstBet).is_some()
    }

    fn largest_bet(&self, horse: Horse) -> i32 {
        let limit = self.rules.money.max_bet;
        if self.bet_is_free(horse) { limit } else { limit.min(self.sheet().cash) }
    }

    /// The free cells that an ability opens beside the rolled number.
    fn nearby_cells(&self) -> Cells {
        self.standing(Effect::NearbyConcession).map_or(Cells::NONE, |reach| {
            let is_near = |n: Horse| i32::from(n.number().abs_diff(self.rolled.number())) <= reach;
            self.rules.cells_showing(Horses::that(is_near)) & !self.sheet().concessions
        })
    }

    /// The bonuses that have a box left and can do something.
    fn open_bonuses(&self) -> impl Iterator<Item = Bonus> {
        Bonus::VARIANTS.iter().copied().filter(|&bonus| {
            self.has_box(bonus) && self.follow_up(bonus).is_none_or(|next| self.can_answer(next))
        })
    }

    pub(super) fn has_box(&self, bonus: Bonus) -> bool {
        i32::from(self.sheet().bonuses_used[bonus as usize]) < self.rules.bonus(bonus).boxes
    }

    /// What a bonus asks next. Cash asks nothing.
    pub(crate) fn follow_up(&self, bonus: Bonus) -> Option<Prompt> {
        let movement = |picks: usize, direction: i8, trigger| {
            let steps = direction * self.rules.bonus(bonus).amount as i8;
            let among = self.race.movable(steps);
            let picks = picks.min(among.len()).max(1) as u8;
            Prompt::Move { along: Horses::NONE, among, picks, steps, boosts: self.owned(trigger) }
        };
        Some(match bonus {
            Bonus::Cash => return None,
            Bonus::BackTwo => movement(2, -1, Trigger::BackBonus),
            Bonus::BackOne => movement(1, -1, Trigger::BackBonus),
            Bonus::ForwardTwo => movement(2, 1, Trigger::ForwardBonus),
            Bonus::ForwardOne => movement(1, 1, Trigger::ForwardBonus),
            Bonus::Bet => {
                Prompt::FreeBet { among: self.open_for_bets(), amount: self.dollars(bonus) as u8 }
            }
            Bonus::Helmet | Bonus::Jersey | Bonus::Horse => Prompt::FreeAction {
                concession: false,
                helmet: bonus == Bonus::Helmet,
                jersey: bonus == Bonus::Jersey,
                horse: bonus == Bonus::Horse,
            },
        })
    }
}
