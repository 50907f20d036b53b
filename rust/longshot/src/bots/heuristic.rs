//! Rules of thumb that price an action in dollars, fast enough for every decision of a playout.
//!
//! Unlike `greedy`, they look ahead: cash and wilds are worth keeping while rounds remain, and a
//! line or a pair is worth something before it is complete.

use super::Best;
use crate::edition::Bonus;
use crate::game::{Action, ActionKind, Offer, Prompt, Returns, State};
use crate::grid::{Cell, Cells};
use crate::horse::{HORSES, Horse, Horses, PLACES, per_horse};
use crate::odds::{Kernel, Tally};
use crate::race::Race;

// Most of these were fitted by letting the rules of thumb play each other.
/// The most that a dollar of cash is worth beyond its face, to a player who has none.
const CASH_PREMIUM: f64 = 0.5;
/// With this much for each round to come, a player is not short of cash.
const CASH_A_ROUND: f64 = 0.67;
/// What a wild is worth, while there are `ROUNDS_A_WILD` left for each.
const WILD: f64 = 7.0;
const ROUNDS_A_WILD: f64 = 3.0;
/// The trust that one more box of the sheet will get marked, while `ROUNDS_OF_HOPE` are left.
const HOPE: f64 = 0.9;
const ROUNDS_OF_HOPE: f64 = 7.0;
/// The right to bet late on a horse that is sure to place.
const LATE_BETS: f64 = 4.0;
/// Any card's ability.
const ABILITY: f64 = 4.0;
/// How much better the best bonus is than the cash one.
const CHOICE_OF_BONUS: f64 = 2.5;
/// How much one space adds to the log odds of a horse being paid.
const LOG_ODDS_A_SPACE: f64 = 0.45;
/// The share of a mark's future moves that come in time to matter.
const TIMELY_MOVES: f64 = 0.75;

/// Behind the outlook of the bot that has nothing but these rules.
const STEADY_RACES: u64 = 256;

/// The choice of `steady`.
pub fn choose(state: &State, seed: u64) -> Option<Action> {
    let outlook = Outlook::new(state, Kernel::chosen_or_fastest(), STEADY_RACES, seed);
    let (heuristic, mut best) = (Heuristic::new(state, &outlook), Best::NONE);
    state.for_each_action(|action| best.consider(action, heuristic.rate(action)));
    best.action
}

/// How the race looks. One serves every seat for a round.
pub struct Outlook {
    pub returns: Returns,
    /// About how many rounds are left.
    pub rounds: f64,
    /// For each horse, how much one space changes its chance to be paid.
    swing: [f64; HORSES],
}

impl Outlook {
    pub fn new(state: &State, kernel: Kernel, races: u64, seed: u64) -> Self {
        Self::of(state, &kernel.run(state.race(), races, seed))
    }

    pub fn of(state: &State, tally: &Tally) -> Self {
        let (race, returns) = (state.race(), Returns::new(tally, &state.rules().money));
        let doubt = |chance: f64| chance * (1.0 - chance);
        let swing = per_horse(|horse| {
            LOG_ODDS_A_SPACE * (doubt(returns.placed[horse]) + doubt(returns.wins[horse]) / 2.0)
        });
        Self { returns, rounds: rounds_left(race), swing }
    }
}

/// When the last place is taken, if every horse runs at its average speed.
fn rounds_left(race: &Race) -> f64 {
    let Some(last_place) = PLACES.checked_sub(race.podium().len() + 1) else { return 0.0 };
    let (track, faces) = (race.track(), race.track().die.faces());
    let die = faces.iter().map(|&face| u32::from(face)).sum::<u32>() as f64 / faces.len() as f64;
    let marks = Horse::all().map(|card| race.bar(card).as_bytes()).sum::<u64>().to_le_bytes();
    let mut rounds = per_horse(|horse| match track.finish - race.positions()[horse] {
        0 => f64::INFINITY,
        spaces => f64::from(spaces) * HORSES as f64 / (die + f64::from(marks[horse])),
    });
    *rounds.select_nth_unstable_by(last_place, f64::total_cmp).1
}

/// The prices of one decision.
pub struct Heuristic<'a> {
    state: &'a State,
    outlook: &'a Outlook,
    /// What $1 of cash is worth, as it could be bet later.
    dollar: f64,
    wild: f64,
    /// The chance that a given cell, helmet or jersey will still be marked in time.
    hope: f64,
    /// What one space forward for each horse gains the player over the rivals.
    push: [f64; HORSES],
}

impl<'a> Heuristic<'a> {
    pub fn new(state: &'a State, outlook: &'a Outlook) -> Self {
        let (sheet, rounds) = (state.sheet(), outlook.rounds);
        let shortage = 1.0 - f64::from(sheet.cash) / (CASH_A_ROUND * rounds + 1.0);
        let wilds = f64::from(state.rules().wilds - sheet.wilds_used).max(1.0);
        Self {
            state,
            outlook,
            dollar: 1.0 + CASH_PREMIUM * shortage.max(0.0) * rounds / (rounds + 2.0),
            wild: WILD * (rounds / (ROUNDS_A_WILD * wilds)).min(1.0),
            hope: HOPE * (rounds / ROUNDS_OF_HOPE).min(1.0),
            push: push_values(state, outlook),
        }
    }

    /// The best action, without the rare uses of a wild.
    pub fn pick(&self) -> Option<Action> {
        let mut best = Best::NONE;
        let narrow = |offer: Offer| Offer {
            cells: self.completing(offer.cells),
            helmets: Horses::NONE,
            jerseys: Horses::NONE,
            bets: offer.bets & Horses::that(|horse| self.outlook.returns.placed[horse] > 0.5),
            ..offer
        };
        self.state
            .for_each_action_narrowed(narrow, |action| best.consider(action, self.rate(action)));
        best.action
    }

    pub fn rate(&self, action: Action) -> f64 {
        self.rate_answer(self.state.prompt(), action.kind)
            - if action.wild { self.wild } else { 0.0 }
    }

    fn rate_answer(&self, prompt: Prompt, kind: ActionKind) -> f64 {
        let (state, returns) = (self.state, &self.outlook.returns);
        let moves_a_mark = TIMELY_MOVES * self.outlook.rounds / HORSES as f64;
        let mark_value = |mark: Horse| self.push[mark] * moves_a_mark;
        match (kind, prompt) {
            (ActionKind::Concession(cell), _) => self.concession(cell),
            (ActionKind::Helmet(horse), _) => {
                let late_bets =
                    returns.placed[horse] * f64::from(state.race().running().contains(horse));
                self.half_of_pair(state.sheet().jerseys, horse) + LATE_BETS * self.hope * late_bets
            }
            (ActionKind::Jersey(horse, mark), _) => {
                self.half_of_pair(state.sheet().helmets, horse) + mark.map_or(0.0, mark_value)
            }
            (ActionKind::Mark(mark), _) => mark_value(mark),
            (ActionKind::Bet(horse, dollars), _) => {
                let price = if state.bet_is_free(horse) { 0.0 } else { self.dollar };
                f64::from(dollars) * (returns.bet[horse] - price)
            }
            (ActionKind::FreeBet(horse), Prompt::FreeBet { amount, .. }) => {
                f64::from(amount) * returns.bet[horse]
            }
            (ActionKind::Buy(horse), _) => {
                let cost = state.price(prompt, horse);
                returns.purse[horse] + ABILITY * self.hope - f64::from(cost) * self.dollar
            }
            (ActionKind::ClearWild, _) => self.wild,
            (ActionKind::Bonus(bonus), _) => self.bonus(bonus),
            _ => state.movement(prompt, kind).map_or(0.0, |(horses, steps)| {
                f64::from(steps) * horses.iter().map(|horse| self.push[horse]).sum::<f64>()
            }),
        }
    }

    fn bonus(&self, bonus: Bonus) -> f64 {
        let Some(prompt) = self.state.follow_up(bonus) else {
            return f64::from(self.state.dollars(bonus)) * self.dollar;
        };
        let mut best = f64::NEG_INFINITY;
        let mut consider = |kind| best = best.max(self.rate_answer(prompt, kind));
        self.state.for_each_answer(prompt, &mut consider);
        best
    }

    /// The free cells in the cell's row, and in its column, with the cell itself.
    fn lacking(&self, cell: Cell) -> [usize; 2] {
        let free = self.state.rules().grid & !self.state.sheet().concessions;
        [free.in_row(cell.row()).len(), free.in_column(cell.column()).len()]
    }

    fn completing(&self, cells: Cells) -> Cells {
        cells.iter().filter(|&cell| self.lacking(cell).contains(&1)).collect()
    }

    fn concession(&self, cell: Cell) -> f64 {
        let bonus =
            f64::from(self.state.rules().bonus(Bonus::Cash).amount) * self.dollar + CHOICE_OF_BONUS;
        let progress =
            |lacking| (1..lacking).fold(1.0 - self.hope / 2.0, |share, _| share * self.hope);
        bonus * self.lacking(cell).map(progress).iter().sum::<f64>()
    }

    fn half_of_pair(&self, other_halves: Horses, horse: Horse) -> f64 {
        let share = if other_halves.contains(horse) { 1.0 } else { self.hope / 2.0 };
        f64::from(self.state.rules().money.pair) * share
    }
}

fn push_values(state: &State, outlook: &Outlook) -> [f64; HORSES] {
    let (money, sheets) = (&state.rules().money, state.sheets());
    let (mut all_bets, mut owned) = ([0; HORSES], Horses::NONE);
    for sheet in sheets {
        all_bets = per_horse(|horse| all_bets[horse] + sheet.bets[horse]);
        owned = owned | sheet.horses;
    }
    let per_rival = 1.0 / (sheets.len() - 1) as f64;
    let lead = per_horse(|horse| {
        let stake = |bets: &[i32; HORSES], horses: Horses| {
            bets[horse] * money.odds[horse][1] + i32::from(horses.contains(horse)) * money.purses[1]
        };
        let own = stake(&state.sheet().bets, state.sheet().horses);
        f64::from(own) - f64::from(stake(&all_bets, owned) - own) * per_rival
    });
    // What one horse gains in chances, the other contenders lose.
    let swing = &outlook.swing;
    let contenders = Horse::all().map(|horse| swing[horse] * lead[horse]).sum::<f64>()
        / swing.iter().sum::<f64>().max(f64::EPSILON);
    per_horse(|horse| swing[horse] * (lead[horse] - contenders))
}
