//! Plays many games between copies of one bot, and counts who wins with what.

use std::ops::AddAssign;

use flipstakes_support::{ShouldStop, parallel};

use crate::bots::Bot;
use crate::dice::derive_seed;
use crate::edition::{Cards, Edition, Market};
use crate::fields::FieldError;
use crate::game::{ActionKind, MAX_SEATS, Prompt, State, Table, deal};
use crate::horse::{HORSES, Horse, Horses};
use crate::odds::{Estimate, Tally};

/// The parts of one win: any number of seats can share it exactly, so sums need no order.
const WHOLE_WIN: u64 = 840;
/// The dollars that an ability which seldom acts usually brings when it does.
const RARE_GAIN: f64 = 10.0;

/// The games are dealt into so many folds, whose spread gives the error of a comparison.
const FOLDS: u64 = 200;

/// How some players fared: those in one seat, say, or those who owned one card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Group {
    games: u64,
    wins: u64,
    squared_wins: u64,
    money: i64,
    /// Only for a horse or a card: the games in which it was in the market, and was paid for.
    offered: u64,
    bought: u64,
    /// Only for a card: the games that were played again without its ability, and the sum and the
    /// sum of squares of what its owner's lead then fell by, in dollars times rivals.
    replays: u64,
    worth: i64,
    squared_worth: u128,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupFigures {
    pub games: u64,
    pub win_share: f64,
    pub win_error: f64,
    pub money: f64,
    /// The share of the games with this horse or card in the market in which a player paid for it.
    pub bought: Option<f64>,
    /// What a card's ability adds to its owner's lead over the average rival, in dollars.
    pub worth: Option<Estimate>,
}

impl Group {
    /// All but `games` are NaN for an empty group.
    pub fn figures(&self, players: usize) -> GroupFigures {
        let whole = WHOLE_WIN as f64;
        let (wins, squares) = (self.wins as f64 / whole, self.squared_wins as f64 / whole / whole);
        let Estimate { mean, error } = Estimate::from_sums(self.games, wins, squares);
        // A few games that all end alike show no spread, but prove little.
        let win_error = error.clamp(1.0 / (self.games + 1) as f64, 1.0);
        let money = self.money as f64 / self.games as f64;
        let rivals = (players - 1).max(1) as f64;
        let (sum, squares) =
            (self.worth as f64 / rivals, self.squared_worth as f64 / rivals.powi(2));
        // One replay shows no spread, and a few may all miss the rare game in which an ability pays.
        let worth = (self.replays > 1).then(|| {
            let Estimate { mean, error } = Estimate::from_sums(self.replays, sum, squares);
            Estimate { mean, error: error.max(RARE_GAIN / (self.replays + 1) as f64) }
        });
        let bought = (self.offered > 0).then(|| self.bought as f64 / self.offered as f64);
        GroupFigures { games: self.games, win_share: mean, win_error, money, bought, worth }
    }

    /// The sum and the count whose ratio is each of [`COMPARED`].
    fn ratios(&self, players: usize) -> [(f64, f64); COMPARED.len()] {
        let (games, rivals) = (self.games as f64, (players - 1).max(1) as f64);
        [
            (self.bought as f64, self.offered as f64),
            (self.wins as f64 / WHOLE_WIN as f64, games),
            (self.money as f64, games),
            (self.worth as f64 / rivals, self.replays as f64),
        ]
    }
}

impl AddAssign for Group {
    fn add_assign(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.squared_wins += other.squared_wins;
        self.money += other.money;
        self.offered += other.offered;
        self.bought += other.bought;
        self.replays += other.replays;
        self.worth += other.worth;
        self.squared_worth += other.squared_worth;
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

/// The figures that a comparison of two editions gives.
pub const COMPARED: [&str; 4] = ["bought", "win_share", "money", "worth"];

/// So many errors are noise. A report has some 200 changes, so at two, luck would mark ten.
const NOISE: f64 = 3.0;
/// With fewer, the error is itself too unsure to mark a change by.
const LEAST_CASES: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub mean: f64,
    pub error: f64,
    pub exceeds_noise: bool,
}

/// Each of [`COMPARED`] in the second edition, less that in the first, from one group's folds in each.
/// A fold holds the same deals and dice in both, so the luck that they share is not in the error.
/// It is `None` where an edition has the figure in fewer than two folds.
pub fn changes(folds: [&[Group]; 2], players: usize) -> [Option<Change>; COMPARED.len()] {
    std::array::from_fn(|figure| {
        let [first, second] = folds.map(|groups| {
            let ratios = Vec::from_iter(groups.iter().map(|group| group.ratios(players)[figure]));
            let (sum, count) = ratios.iter().fold((0.0, 0.0), |all, x| (all.0 + x.0, all.1 + x.1));
            let without = |&(part, size): &(f64, f64)| (sum - part) / (count - size);
            let is_known = ratios.iter().all(|&(_, size)| size < count);
            is_known.then(|| (sum / count, count, Vec::from_iter(ratios.iter().map(without))))
        });
        let ((first, cases, firsts), (second, other_cases, seconds)) = first.zip(second)?;
        // The jackknife: how far the change moves when one fold is left out.
        let (mean, count) = (second - first, firsts.len() as f64);
        let squares: f64 = firsts.iter().zip(seconds).map(|(a, b)| (b - a - mean).powi(2)).sum();
        let error = (squares * (count - 1.0) / count).sqrt();
        let exceeds_noise = cases.min(other_cases) >= LEAST_CASES && mean.abs() > NOISE * error;
        Some(Change { mean, error, exceeds_noise })
    })
}

/// The games by the remainder of their number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folds(pub Vec<Balance>);

impl Folds {
    pub fn total(&self) -> Balance {
        let mut total = Balance::default();
        self.0.iter().cloned().for_each(|fold| total += fold);
        total
    }

    fn at(&mut self, index: usize) -> &mut Balance {
        self.0.resize(self.0.len().max(index + 1), Balance::default());
        &mut self.0[index]
    }
}

impl AddAssign for Folds {
    fn add_assign(&mut self, other: Self) {
        other.0.into_iter().enumerate().for_each(|(index, fold)| *self.at(index) += fold);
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
    pub fn run(&self, games: std::ops::Range<u64>, threads: usize, stop: ShouldStop<'_>) -> Folds {
        let play = |folds: &mut Folds, task| {
            let number = games.start + task;
            self.play(derive_seed(self.seed, number), folds.at((number % FOLDS) as usize), stop);
        };
        let mut folds = parallel::sum(threads, games.end - games.start, stop, play);
        for fold in &mut folds.0 {
            fold.cards.resize(self.edition.cards.len(), Group::default());
            fold.starting_cards.resize(self.edition.starting_cards.len(), Group::default());
        }
        folds
    }

    fn play(&self, seed: u64, balance: &mut Balance, stop: ShouldStop<'_>) {
        let [dice, mix, choices, tried] = [0, 1, 2, 3].map(|stream| derive_seed(seed, stream));
        let market = self.market.unwrap_or_else(|| self.edition.any_mix(mix));
        let dealt = deal(&self.edition, self.players, dice).expect("`new` has tried a deal");
        let table = Table::at_start(&self.edition, Cards::default(), &dealt);
        let state = State::new(&self.edition, market, &table).expect("the edition is checked");
        let (mut game, horse) = (
            Progress {
                state,
                dice,
                rounds: 0,
                choices,
                answers: [0; MAX_SEATS],
                bought: Horses::NONE,
            },
            Horse::from_bits(tried as u8),
        );
        let purchase = game.finish(self.bot, horse, stop);
        if !game.state.is_over() {
            return;
        }
        balance.rounds += game.rounds;
        balance.record(&game.state, market, &dealt, game.bought);
        if let Some((mut twin, owner)) = purchase {
            twin.finish(self.bot, horse, stop);
            let worth = lead(&game.state, owner) - lead(&twin.state, owner);
            let squared_worth = worth.unsigned_abs().pow(2).into();
            let replay = Group { replays: 1, worth, squared_worth, ..Group::default() };
            add_at(&mut balance.cards, market.0[horse], replay);
        }
    }
}

/// A game under way, with the seeds of its dice and of its choices.
#[derive(Clone, Copy)]
struct Progress {
    state: State,
    dice: u64,
    rounds: u64,
    choices: u64,
    /// How often each seat has chosen in this round.
    answers: [u64; MAX_SEATS],
    /// The horses that a player has paid for, and not got by a bonus.
    bought: Horses,
}

impl Progress {
    /// If a seat gets `horse`, it returns that seat, and the game in which the card was a blank.
    fn finish(&mut self, bot: Bot, horse: Horse, stop: ShouldStop<'_>) -> Option<(Self, usize)> {
        let mut purchase = None;
        while !self.state.is_over() {
            let seat = self.state.player();
            // Twins that part in one choice still meet the same seeds in the next turn.
            let turn = derive_seed(self.choices, self.rounds * MAX_SEATS as u64 + seat as u64);
            if let Some(action) =
                bot.choose(&self.state, turn.wrapping_add(self.answers[seat]), stop)
            {
                self.answers[seat] += 1;
                if let ActionKind::Buy(got) = action.kind
                    && !matches!(self.state.prompt(), Prompt::FreeAction { .. })
                {
                    self.bought.insert(got);
                }
                if action.kind == ActionKind::Buy(horse) {
                    let mut state = self.state.with_blank(horse);
                    state.apply_unchecked(action);
                    purchase = Some((Self { state, ..*self }, seat));
                }
                self.state.apply_unchecked(action);
            } else if stop() {
                break;
            } else {
                let roll = self.state.race().track().die.roll(derive_seed(self.dice, self.rounds));
                self.state.roll_unchecked(roll);
                (self.rounds, self.answers) = (self.rounds + 1, [0; MAX_SEATS]);
            }
        }
        purchase
    }
}

/// The sum of the seat's leads over each rival.
fn lead(end: &State, seat: usize) -> i64 {
    let totals = end.totals();
    totals[..end.sheets().len()].iter().map(|&total| i64::from(totals[seat] - total)).sum()
}

/// What the players of a [`Group`] have in common.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Grouping {
    Seat,
    Horse,
    Card,
    StartingCard,
}

impl Balance {
    pub fn groups(&self, grouping: Grouping) -> &[Group] {
        match grouping {
            Grouping::Seat => &self.seats,
            Grouping::Horse => &self.horses,
            Grouping::Card => &self.cards,
            Grouping::StartingCard => &self.starting_cards,
        }
    }

    fn record(&mut self, end: &State, market: Market, dealt: &[usize], bought: Horses) {
        self.races.record(end.race());
        for horse in Horse::all() {
            let offer =
                Group { offered: 1, bought: bought.contains(horse).into(), ..Group::default() };
            self.horses[horse] += offer;
            add_at(&mut self.cards, market.0[horse], offer);
        }
        let totals = end.totals();
        let winners = end.leaders(&totals);
        for (seat, sheet) in end.sheets()[..end.players()].iter().enumerate() {
            let wins = u64::from(winners.contains(seat)) * WHOLE_WIN / u64::from(winners.count());
            let player = Group {
                games: 1,
                wins,
                squared_wins: wins * wins,
                money: totals[seat].into(),
                ..Group::default()
            };
            self.seats[seat] += player;
            add_at(&mut self.starting_cards, dealt[seat], player);
            for horse in sheet.horses.iter() {
                self.horses[horse] += player;
                add_at(&mut self.cards, market.0[horse], player);
            }
        }
    }
}
