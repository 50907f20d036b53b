//! Plays many games between copies of one bot, and counts who wins with what.

use std::ops::AddAssign;

use flipstakes_support::{ShouldStop, parallel};

use crate::bots::Bot;
use crate::dice::{below, derive_seed};
use crate::edition::{Cards, Edition, Market};
use crate::fields::FieldError;
use crate::game::{MAX_SEATS, Prompt, State, Table, deal};
use crate::horse::{HORSES, Horse, per_horse};
use crate::odds::{Estimate, Tally};

/// The parts of one win: any number of seats can share it exactly, so sums need no order.
const WHOLE_WIN: u64 = 840;

/// How some players fared: those in one seat, say, or those who owned one card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Group {
    games: u64,
    wins: u64,
    squared_wins: u64,
    money: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupFigures {
    pub games: u64,
    pub win_share: f64,
    pub win_error: f64,
    pub money: f64,
}

impl Group {
    /// All but `games` are NaN for an empty group.
    pub fn figures(&self) -> GroupFigures {
        let whole = WHOLE_WIN as f64;
        let (wins, squares) = (self.wins as f64 / whole, self.squared_wins as f64 / whole / whole);
        let Estimate { mean, error } = Estimate::from_sums(self.games, wins, squares);
        // A few games that all end alike show no spread, but prove little.
        let win_error = error.clamp(1.0 / (self.games + 1) as f64, 1.0);
        let money = self.money as f64 / self.games as f64;
        GroupFigures { games: self.games, win_share: mean, win_error, money }
    }
}

impl AddAssign for Group {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.squared_wins += other.squared_wins;
        self.money += other.money;
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Balance {
    pub races: Tally,
    pub rounds: u64,
    pub seats: [Group; MAX_SEATS],
    /// The owners of each horse.
    pub horses: [Group; HORSES],
    /// The owners of each card, in the edition's order.
    pub cards: Vec<Group>,
    pub starting_cards: Vec<Group>,
}

fn add_at(groups: &mut Vec<Group>, index: usize, group: Group) {
    groups.resize(groups.len().max(index + 1), Group::default());
    groups[index] += group;
}

impl AddAssign for Balance {
    fn add_assign(&mut self, other: Self) {
        self.races += other.races;
        self.rounds += other.rounds;
        let fixed = self.seats.iter_mut().chain(&mut self.horses);
        fixed
            .zip(other.seats.into_iter().chain(other.horses))
            .for_each(|(sum, group)| *sum += group);
        for (sums, groups) in
            [(&mut self.cards, other.cards), (&mut self.starting_cards, other.starting_cards)]
        {
            groups.into_iter().enumerate().for_each(|(index, group)| add_at(sums, index, group));
        }
    }
}

/// An endless, numbered series of games between copies of one bot.
pub struct Simulation {
    edition: Edition,
    /// `None` draws a new mix of all the edition's cards for each game.
    market: Option<Market>,
    players: usize,
    bot: Bot,
    seed: u64,
}

impl Simulation {
    pub fn new(
        edition: Edition,
        cards: Option<&Cards>,
        players: usize,
        bot: Bot,
        seed: u64,
    ) -> Result<Self, FieldError> {
        deal(&edition, players, seed)?;
        let market = cards.map(|cards| edition.market(cards)).transpose()?;
        Ok(Self { edition, market, players, bot, seed })
    }

    /// Plays the games with these numbers. The result does not depend on the threads.
    pub fn run(
        &self,
        games: std::ops::Range<u64>,
        threads: usize,
        stop: ShouldStop<'_>,
    ) -> Balance {
        let play = |balance: &mut Balance, task| {
            self.play(derive_seed(self.seed, games.start + task), balance, stop);
        };
        let mut balance = parallel::sum(threads, games.end - games.start, stop, play);
        balance.cards.resize(self.edition.cards.len(), Group::default());
        balance.starting_cards.resize(self.edition.starting_cards.len(), Group::default());
        balance
    }

    fn play(&self, seed: u64, balance: &mut Balance, stop: ShouldStop<'_>) {
        let [dice, mix, mut choices] = [0, 1, 2].map(|stream| derive_seed(seed, stream));
        let market = self.market.unwrap_or_else(|| self.any_mix(mix));
        let dealt = deal(&self.edition, self.players, dice).expect("`new` has tried a deal");
        let table = Table::at_start(&self.edition, Cards::default(), &dealt);
        let mut state = State::new(&self.edition, market, &table).expect("the edition is checked");
        let mut round = 0;
        while state.prompt() == Prompt::Roll && !stop() {
            state.roll_unchecked(state.race().track().die.roll(derive_seed(dice, round)));
            round += 1;
            while let Some(action) = self.bot.choose(&state, choices, stop) {
                state.apply_unchecked(action);
                choices = choices.wrapping_add(1);
            }
        }
        if state.is_over() {
            balance.rounds += round;
            balance.record(&state, market, &dealt);
        }
    }

    fn any_mix(&self, seed: u64) -> Market {
        let cards = &self.edition.cards;
        Market(per_horse(|horse: Horse| {
            let own: Vec<_> =
                (0..cards.len()).filter(|&index| cards[index].horse == horse).collect();
            own[below(own.len(), derive_seed(seed, horse.number().into()))]
        }))
    }
}

impl Balance {
    fn record(&mut self, end: &State, market: Market, dealt: &[usize]) {
        self.races.record(end.race());
        let totals = end.totals();
        let winners = end.leaders(&totals);
        for (seat, sheet) in end.sheets().iter().enumerate() {
            let wins = u64::from(winners.contains(seat)) * WHOLE_WIN / u64::from(winners.count());
            let player =
                Group { games: 1, wins, squared_wins: wins * wins, money: totals[seat].into() };
            self.seats[seat] += player;
            add_at(&mut self.starting_cards, dealt[seat], player);
            for horse in sheet.horses.iter() {
                self.horses[horse] += player;
                add_at(&mut self.cards, market.0[horse], player);
            }
        }
    }
}
