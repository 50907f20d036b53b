//! A table as the networks' inputs. They are amounts from the rules, and name no horse or card.
//!
//! The weights rely on all of this: after a change, raise their version and train again.

use strum::{EnumCount, VariantArray};

use super::network::{Inputs, add_scaled};
use super::race_view::{PerHorse, RACE_INPUTS, RaceView, flags};
use super::skill::{SKILL_INPUTS, Skill};
use crate::dice::Roll;
use crate::edition::{Ability, Bonus, Effect, RivalAction, Trigger};
use crate::game::{MAX_SEATS, Prompt, Sheet, State};
use crate::grid::{Cells, MAX_SIDE};
use crate::horse::{HORSES, Horse, Horses, per_horse};

/// The network corrects a rough guess at a seat's gains, in these units.
pub const DOLLARS_AN_OUTPUT: f32 = 10.0;

/// A number between two of these points is shared between their two inputs.
const ROUND_POINTS: [f32; 9] = [0.0, 1.0, 2.0, 4.0, 7.0, 11.0, 16.0, 24.0, 45.0];
const CASH_POINTS: [f32; 9] = [0.0, 1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 40.0];
/// The amounts of the default edition's bonuses, by which others are scaled.
const USUAL_BONUSES: [f32; Bonus::COUNT] = [7.0, 2.0, 3.0, 2.0, 3.0, 3.0, 1.0, 1.0, 1.0];

// Where each group of a seat's inputs begins. Input 0 is always 1.
const PLAYERS: usize = 1;
const ROUNDS: usize = PLAYERS + MAX_SEATS;
const IS_RIVAL: usize = ROUNDS + ROUND_POINTS.len();
const TURN_LEFT: usize = IS_RIVAL + 1;
/// The first inputs, which tell the stage of the game and nothing that a choice could change much.
pub const CONTEXT_INPUTS: usize = TURN_LEFT + 1;
const CASH: usize = CONTEXT_INPUTS;
const WILDS: usize = CASH + CASH_POINTS.len();
const LINES: usize = WILDS + 5;
const CROSSINGS: usize = LINES + 8;
const BOXES: usize = CROSSINGS + 10;
const FIGURES: usize = BOXES + Bonus::COUNT;
const PROSPECTS: usize = FIGURES + 20;
const SKILLS: usize = PROSPECTS + 18;
/// The inputs before the abilities', which most tables have.
pub const DENSE_INPUTS: usize = SKILLS + 4 * SKILL_INPUTS;
const TRIGGERS: usize = DENSE_INPUTS;
const EFFECTS: usize = TRIGGERS + Trigger::COUNT;
const RIVALS_EFFECTS: usize = EFFECTS + Effect::COUNT;
const ABILITIES: usize = RIVALS_EFFECTS + Effect::COUNT;
pub(super) const SEAT_INPUTS: usize = ABILITIES + Trigger::COUNT * Effect::COUNT;

/// The inputs for each horse that tell the table. Those that tell the seats' skills follow.
pub(super) const TABLE_ROWS: usize = RACE_INPUTS + 27;

/// What one sheet's inputs, and its rivals', are made from.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// What each horse pays the seat for second place.
    stakes: PerHorse,
    /// How many cells each row lacks, and then each column.
    lacking: [[u8; MAX_SIDE]; 2],
    /// For each number: how near the lines of its best cell are, how many that ends, its free cells.
    concessions: [PerHorse; 3],
    /// How many lines lack one cell, two, three, four, and more.
    lines: [f32; 5],
    /// About how many more bonuses it will get.
    bonuses: f32,
    /// Its bonuses that move horses, and its jerseys, as far as it will get to use them.
    pushes: f32,
    wilds: f32,
    bare_score: f32,
    /// A rough guess at what its later turns bring. With it, the first games of training make sense.
    guess: f32,
}

/// One table, ready to give each seat's inputs.
pub struct Features<'a> {
    pub(super) state: &'a State,
    pub(super) view: &'a RaceView,
    /// One for each player, or none for the weights that are not told them.
    skills: &'a [Skill],
    summaries: [Summary; MAX_SEATS],
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub fn new(state: &'a State, view: &'a RaceView, skills: &'a [Skill]) -> Self {
        let mut features = Self { state, view, skills, summaries: [Summary::default(); MAX_SEATS] };
        for (seat, sheet) in state.sheets().iter().enumerate() {
            features.summaries[seat] = features.summary(seat, sheet);
        }
        features
    }

    /// The seat's final score, from the first output of the network for money.
    pub fn money(&self, seat: usize, output: f32) -> f32 {
        self.summaries[seat].bare_score + self.gains(seat, output)
    }

    /// What the seat's later turns bring.
    pub fn gains(&self, seat: usize, output: f32) -> f32 {
        self.summaries[seat].guess + output * DOLLARS_AN_OUTPUT
    }

    #[inline(always)]
    pub fn of_seat(&self, seat: usize) -> Inputs {
        let mut inputs = Inputs::EMPTY;
        inputs.items[..RACE_INPUTS].copy_from_slice(&self.view.inputs);
        inputs.items[RACE_INPUTS..TABLE_ROWS].copy_from_slice(&self.horse_inputs(seat));
        self.push_context(Some(seat), &mut inputs);
        self.push_sheet(seat, &mut inputs);
        self.push_prospects(seat, &mut inputs);
        self.push_skills(seat, &mut inputs);
        self.push_abilities(seat, &mut inputs);
        inputs
    }

    #[inline(always)]
    pub(super) fn push_context(&self, seat: Option<usize>, inputs: &mut Inputs) {
        inputs.push(0, 1.0);
        inputs.push(PLAYERS + self.state.players() - 1, 1.0);
        push_between(inputs, ROUNDS, &ROUND_POINTS, self.view.rounds);
        if let Some(seat) = seat {
            inputs.push(IS_RIVAL, (seat >= self.state.players()).into());
            inputs.push(TURN_LEFT, self.state.has_turn_left(seat).into());
        }
    }

    #[inline(always)]
    fn summary(&self, seat: usize, sheet: &Sheet) -> Summary {
        let (rules, owned) = (self.state.rules(), flags(sheet.horses));
        let stakes = per_horse(|horse| {
            (sheet.bets[horse] * rules.money.odds[horse][1]) as f32
                + owned[horse] * rules.money.purses[1] as f32
        });
        let bare_score = self.view.bare_score(self.state, seat);
        let mut summary = Summary { stakes, bare_score, ..Summary::default() };
        if seat >= self.state.players() {
            summary.guess = 4.0 * self.view.rounds;
            return summary;
        }
        summary.wilds = f32::from(rules.wilds - sheet.wilds_used);
        let hope = ((self.view.rounds + summary.wilds) / 14.0).min(1.0);
        let rows = (rules.grid & !sheet.concessions).bytes();
        let columns = rows.iter().map(|&row| Horses::from_bits(row).as_bytes()).sum::<u64>();
        summary.lacking = [rows.map(|row| row.count_ones() as u8), columns.to_le_bytes()];
        for &cells in summary.lacking.as_flattened().iter().filter(|&&cells| cells > 0) {
            summary.lines[usize::from(cells.min(5)) - 1] += 1.0;
        }
        summary.concessions = self.concessions(seat, &summary.lacking);
        let chances = [0.0, hope.sqrt(), hope, hope * hope, hope * hope * hope];
        let lines = summary.lacking.as_flattened().iter();
        summary.bonuses = lines.map(|&cells| chances[usize::from(cells.min(4))]).sum();
        let moves = [Bonus::BackTwo, Bonus::BackOne, Bonus::ForwardTwo, Bonus::ForwardOne];
        let boxes: f32 = moves.iter().map(|&bonus| self.boxes_left(sheet, bonus)).sum();
        summary.pushes = boxes.min(summary.bonuses) + hope * (!sheet.jerseys).len() as f32 / 8.0;
        summary.guess = self.guess(seat, sheet, &summary);
        summary
    }

    #[inline(always)]
    fn guess(&self, seat: usize, sheet: &Sheet, summary: &Summary) -> f32 {
        let (state, rules) = (self.state, self.state.rules());
        let turns = self.view.rounds + f32::from(state.has_turn_left(seat));
        let hope = turns / (turns + 5.0);
        let chances = [0.0, hope, hope * hope, hope * hope * hope, hope * hope * hope * hope];
        let lines = summary.lacking.as_flattened().iter();
        let lines: f32 = lines.map(|&cells| chances[usize::from(cells.min(4))]).sum();
        let due = if state.player() == seat { self.bonuses_due() } else { 0.0 };
        let halves = ((sheet.helmets | sheet.jerseys) & !sheet.pairs()).len() as f32;
        let bonus = 5.0 + 0.6 * rules.bonus(Bonus::Cash).amount as f32;
        let keepsakes = 0.4 * rules.money.pair as f32 * halves + 0.3 * sheet.cash.min(9) as f32;
        1.5 * turns + bonus * (lines + due) + 4.0 * summary.wilds.min(turns) + hope * keepsakes
    }

    /// For the seat that is to decide, the one that it is choosing included.
    fn bonuses_due(&self) -> f32 {
        f32::from(self.state.bonuses_due()) + f32::from(self.state.prompt() == Prompt::Bonus)
    }

    #[inline(always)]
    fn boxes_left(&self, sheet: &Sheet, bonus: Bonus) -> f32 {
        let boxes = self.state.rules().bonus(bonus).boxes;
        (boxes - i32::from(sheet.bonuses_used[bonus as usize])).min(4) as f32
    }

    fn rivals(&self, seat: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.state.sheets().len()).filter(move |&rival| rival != seat)
    }

    fn per_rival(&self) -> f32 {
        1.0 / (self.state.sheets().len() - 1) as f32
    }

    /// What the seat has riding on each horse, and what that number on the die would offer it.
    #[inline(always)]
    fn horse_inputs(&self, seat: usize) -> [PerHorse; TABLE_ROWS - RACE_INPUTS] {
        let (state, view, own) = (self.state, self.view, &self.summaries[seat]);
        let (rules, sheet, race) = (state.rules(), &state.sheets()[seat], state.race());
        let (mut mean, mut most) = ([0.0; HORSES], [0.0_f32; HORSES]);
        let (mut rivals, mut rivals_pushes, mut richest) = ([[0.0; HORSES]; 3], 0.0, 0);
        for rival in self.rivals(seat) {
            let (Summary { stakes, concessions, pushes, .. }, other) =
                (&self.summaries[rival], &state.sheets()[rival]);
            let found = [concessions[1], flags(other.helmets), flags(!other.jerseys)];
            for (sums, found) in rivals.iter_mut().zip(&found) {
                add_scaled(sums, found, self.per_rival());
            }
            rivals_pushes += pushes * self.per_rival();
            richest = richest.max(other.cash);
            mean = per_horse(|horse| mean[horse] + stakes[horse] * self.per_rival());
            most = per_horse(|horse| most[horse].max(stakes[horse]));
        }
        let leads = centred(per_horse(|horse| own.stakes[horse] - mean[horse]), &view.doubts[0]);
        let open = flags(race.running() & (!race.past_line() | sheet.helmets));
        let for_sale = flags(state.for_sale());
        let first_is_free = self.standing(seat, Effect::FreeFirstBet).is_some();
        let bet_gains = per_horse(|horse| match first_is_free && sheet.bets[horse] == 0 {
            true => rules.money.max_bet as f32 * view.bet[horse],
            false => rules.money.max_bet.min(sheet.cash) as f32 * (view.bet[horse] - 1.0).max(0.0),
        });
        let is_rival = seat >= state.players();
        let [progress, completes, cells] = match is_rival {
            true => [self.rival_gains(), [0.0; HORSES], [0.0; HORSES]],
            false => own.concessions,
        };
        let rolled = state.rolled().filter(|_| state.has_turn_left(seat));
        let halves = flags((sheet.helmets | sheet.jerseys) & !sheet.pairs());
        let stake = |dollars: f32| (dollars / 40.0).min(6.0);
        [
            own.stakes.map(stake),
            mean.map(stake),
            most.map(stake),
            per_horse(|horse| (view.doubts[0][horse] * leads[horse] / 6.0).clamp(-6.0, 6.0)),
            flags(sheet.helmets),
            flags(sheet.jerseys),
            halves.map(|half| half * rules.money.pair as f32 / 5.0),
            per_horse(|horse| open[horse] * bet_gains[horse] / 8.0),
            open,
            for_sale,
            per_horse(|horse| {
                for_sale[horse] * (view.purse[horse] - rules.costs[horse] as f32).max(-30.0) / 15.0
            }),
            per_horse(|horse| for_sale[horse] * f32::from(rules.costs[horse] <= sheet.cash)),
            progress,
            completes,
            cells.map(|count| count.min(1.0)),
            flags(rolled.map_or(Horses::NONE, Horse::alone)),
            [sheet.cash.min(15) as f32 / 10.0; HORSES],
            [own.pushes / 3.0; HORSES],
            sheet.bets.map(|dollars| f32::from(dollars > 0)),
            [is_rival.into(); HORSES],
            cells.map(|count| (count - 1.0).clamp(0.0, 3.0)),
            rivals[0],
            rivals[1],
            rivals[2],
            per_horse(|horse| for_sale[horse] * f32::from(rules.costs[horse] <= richest)),
            per_horse(|horse| (view.doubts[1][horse] * leads[horse] / 6.0).clamp(-6.0, 6.0)),
            [rivals_pushes / 3.0; HORSES],
        ]
    }

    #[inline(always)]
    fn standing(&self, seat: usize, effect: Effect) -> Option<i32> {
        let held = self.state.abilities_of(seat).filter(|held| held.ability.effect == effect);
        held.map(|held| held.ability.amount).max()
    }

    #[inline(always)]
    fn concessions(&self, seat: usize, [rows, columns]: &[[u8; MAX_SIDE]; 2]) -> [PerHorse; 3] {
        const NEARNESS: [f32; MAX_SIDE + 1] = [0.0, 1.0, 0.5, 0.3, 0.2, 0.1, 0.1, 0.1, 0.1];
        let rules = self.state.rules();
        let reach = self.standing(seat, Effect::NearbyConcession).unwrap_or(0);
        let free: Cells = !self.state.sheets()[seat].concessions;
        let mut found = [[0.0_f32; HORSES]; 3];
        for number in Horse::all() {
            let mut numbers = number.alone();
            if reach > 0 {
                numbers =
                    Horses::that(|n| i32::from(n.number().abs_diff(number.number())) <= reach);
            }
            for cell in (rules.cells_showing(numbers) & free).iter() {
                let (row, column) = (rows[cell.row()], columns[cell.column()]);
                let nearness = NEARNESS[usize::from(row)] + NEARNESS[usize::from(column)];
                found[0][number] = found[0][number].max(nearness);
                found[1][number] =
                    found[1][number].max(f32::from(row == 1) + f32::from(column == 1));
                found[2][number] += 1.0;
            }
        }
        found
    }

    /// What each number on the horse die would bring the solo rival now.
    fn rival_gains(&self) -> PerHorse {
        let (state, view) = (self.state, self.view);
        let faces = state.race().track().die.faces();
        per_horse(|horse| {
            let gain = |&steps: &u8| match state.rival_action(Roll { horse, steps }) {
                RivalAction::Buy => view.purse[horse] - state.rules().costs[horse] as f32,
                RivalAction::Bet(dollars) => f32::from(dollars) * (view.bet[horse] - 1.0),
                RivalAction::Forward(_) => 0.0,
                RivalAction::Gain(dollars) => dollars.into(),
            };
            faces.iter().map(gain).sum::<f32>() / (5.0 * faces.len() as f32)
        })
    }

    #[inline(always)]
    fn push_sheet(&self, seat: usize, inputs: &mut Inputs) {
        let (state, own) = (self.state, &self.summaries[seat]);
        let (rules, sheet) = (state.rules(), &state.sheets()[seat]);
        push_between(inputs, CASH, &CASH_POINTS, sheet.cash as f32);
        if seat < state.players() {
            inputs.push(WILDS + own.wilds.min(4.0) as usize, 1.0);
            for (start, lines) in [LINES, LINES + 4].into_iter().zip(&own.lacking) {
                let mut counts = [0.0; 5];
                lines.iter().for_each(|&cells| counts[usize::from(cells.min(4))] += 0.5);
                (0..4).for_each(|index| inputs.push(start + index, counts[index + 1]));
            }
            // Each free cell counts by what its two lines lack, as one mark may serve both.
            let mut crossings = [0.0; 10];
            for cell in (rules.grid & !sheet.concessions).iter() {
                let [a, b] = [own.lacking[0][cell.row()], own.lacking[1][cell.column()]];
                let (fewer, more) = (a.min(b).min(4), a.max(b).min(4));
                crossings[usize::from(more * (more - 1) / 2 + fewer - 1)] += 0.4;
            }
            (CROSSINGS..).zip(crossings).for_each(|(index, count)| inputs.push(index, count));
            for (index, &bonus) in Bonus::VARIANTS.iter().enumerate() {
                let size =
                    (rules.bonus(bonus).amount.max(1) as f32 / USUAL_BONUSES[index]).min(3.0);
                inputs.push(BOXES + index, 0.5 * self.boxes_left(sheet, bonus) * size);
            }
        }
        let (mut rivals, mut best_rival) = ([0.0; 4], f32::MIN);
        for rival in self.rivals(seat) {
            let (summary, cash) = (&self.summaries[rival], state.sheets()[rival].cash.min(12));
            let figures = [
                cash as f32 / 12.0,
                summary.wilds / 3.0,
                summary.bonuses / 6.0,
                summary.pushes / 3.0,
            ];
            rivals = std::array::from_fn(|at| rivals[at] + figures[at] * self.per_rival());
            best_rival = best_rival.max(summary.bare_score);
        }
        let (prompt, is_deciding) = (state.prompt(), state.player() == seat);
        let due = self.bonuses_due();
        let is_asked = !matches!(prompt, Prompt::Roll | Prompt::Turn | Prompt::Bonus);
        let free = rules.grid & !sheet.concessions;
        let figures: [f32; PROSPECTS - FIGURES] = [
            self.view.rounds / 15.0,
            sheet.cash.min(40) as f32 / 15.0,
            own.wilds.min(6.0) / 3.0,
            own.wilds.min(self.view.rounds) / 3.0,
            own.bonuses / 4.0,
            free.len().min(24) as f32 / 8.0,
            f32::from(is_deciding) * due,
            f32::from(is_deciding && is_asked),
            f32::from(!is_deciding) * due * self.per_rival(),
            ((own.bare_score - best_rival) / 50.0).clamp(-2.0, 2.0),
            sheet.horses.len() as f32 / 3.0,
            state.race().podium().len() as f32 / 2.0,
            f32::from(state.race().is_over()),
            (rules.bonus(Bonus::Cash).amount as f32 / 7.0).min(4.0) - 1.0,
            rules.money.max_bet as f32 / 3.0 - 1.0,
            (rules.money.pair as f32 / 5.0).min(4.0) - 1.0,
            rivals[0],
            rivals[1],
            rivals[2],
            rivals[3],
        ];
        for (index, figure) in figures.into_iter().enumerate() {
            inputs.push(FIGURES + index, figure);
        }
    }

    /// What the seat and its rivals can still bring about.
    #[inline(always)]
    fn push_prospects(&self, seat: usize, inputs: &mut Inputs) {
        let (state, view, own) = (self.state, self.view, &self.summaries[seat]);
        let (sheet, players) = (&state.sheets()[seat], state.players());
        let (mut rivals, mut best_rival) = ([0.0; 6], f32::MIN);
        for rival in self.rivals(seat) {
            let (summary, other) = (&self.summaries[rival], &state.sheets()[rival]);
            let usable = |bonuses: &[Bonus]| {
                let boxes = bonuses.iter().map(|&bonus| self.boxes_left(other, bonus));
                boxes.sum::<f32>().min(summary.bonuses)
            };
            let figures = [
                usable(&[Bonus::BackTwo, Bonus::BackOne]) / 2.0,
                usable(&[Bonus::ForwardTwo, Bonus::ForwardOne]) / 2.0,
                usable(&[Bonus::Horse]),
                summary.lines[0] / 3.0,
                summary.lines[0].min(summary.wilds) / 2.0,
                state.has_turn_left(rival).into(),
            ];
            add_scaled(&mut rivals, &figures, self.per_rival());
            best_rival = best_rival.max(summary.bare_score + summary.guess);
        }
        // About the chance that a given number is still rolled, and so the lines that need no wild.
        let rolled = view.rounds / (view.rounds + 6.0);
        let by_dice = own.lines.iter().rev().fold(0.0, |sum, lines| (sum + lines) * rolled);
        let near = own.lines[0].min(own.wilds);
        let next_roller = state.active() + usize::from(state.needs_action());
        let lead = (own.bare_score + own.guess - best_rival) / (25.0 + 50.0 * view.rounds).sqrt();
        let figures: [f32; SKILLS - PROSPECTS] = [
            3.0 * view.ends_next,
            view.ends_next * own.wilds.min(4.0),
            ((seat + 2 * players - next_roller) % players) as f32 / players as f32,
            by_dice / 2.0,
            near / 2.0,
            own.lines[1].min((own.wilds - near) / 2.0),
            own.lines[4] / 4.0,
            own.guess.min(200.0) / 50.0,
            lead / (1.0 + lead.abs()),
            (!sheet.helmets).len() as f32 * rolled / 4.0,
            (!sheet.jerseys).len() as f32 * rolled / 4.0,
            (state.rules().money.refund as f32).min(3.0) - 1.0,
            rivals[0],
            rivals[1],
            rivals[2],
            rivals[3],
            rivals[4],
            rivals[5],
        ];
        for (index, figure) in figures.into_iter().enumerate() {
            inputs.push(PROSPECTS + index, figure);
        }
    }

    /// Skill counts for more the more rounds are left, so it is also given times their number.
    #[inline(always)]
    fn push_skills(&self, seat: usize, inputs: &mut Inputs) {
        if self.skills.is_empty() {
            return;
        }
        let skill = |seat: usize| self.skills.get(seat).copied().unwrap_or_default();
        let (own, mut rivals) = (skill(seat), Skill::default());
        for rival in self.rivals(seat) {
            add_scaled(&mut rivals.0, &skill(rival).0, self.per_rival());
        }
        let rows = own.0.into_iter().chain(rivals.as_rival());
        inputs.items[TABLE_ROWS..].iter_mut().zip(rows).for_each(|(row, x)| *row = [x; HORSES]);
        for (index, share) in own.0.into_iter().chain(rivals.0).enumerate() {
            inputs.push(SKILLS + 2 * index, share);
            inputs.push(SKILLS + 2 * index + 1, share * self.view.rounds / 15.0);
        }
    }

    /// An ability that training never met still has its trigger and its effect.
    #[inline(always)]
    fn push_abilities(&self, seat: usize, inputs: &mut Inputs) {
        for held in self.state.abilities_of(seat) {
            let (trigger, effect) = (held.ability.trigger as usize, held.ability.effect as usize);
            inputs.push(TRIGGERS + trigger, 0.5);
            inputs.push(EFFECTS + effect, 0.5 * size(held.ability));
            inputs.push(ABILITIES + trigger * Effect::COUNT + effect, size(held.ability));
        }
        for rival in self.rivals(seat) {
            for held in self.state.abilities_of(rival) {
                let effect = held.ability.effect;
                if effect.is_move() || matches!(effect, Effect::RivalsLose | Effect::TakeFromOwner)
                {
                    inputs.push(RIVALS_EFFECTS + effect as usize, size(held.ability));
                }
            }
        }
    }

    /// The differences of these, squared and summed, give the variance of a lead over the race.
    #[inline(always)]
    pub(super) fn risks(&self, seat: usize) -> [PerHorse; 2] {
        let (money, sheet) = (&self.state.rules().money, &self.state.sheets()[seat]);
        let (owned, [places, wins]) = (flags(sheet.horses), &self.view.doubts);
        let for_winning = per_horse(|horse| {
            let beyond = |pays: [i32; 3]| pays[0] as f32 - (pays[1] + pays[2]) as f32 / 2.0;
            sheet.bets[horse] as f32 * beyond(money.odds[horse])
                + owned[horse] * beyond(money.purses)
        });
        [(self.summaries[seat].stakes, places), (for_winning, wins)].map(|(stakes, doubts)| {
            let stakes = centred(stakes, doubts);
            per_horse(|horse| stakes[horse] * doubts[horse].sqrt())
        })
    }
}

/// An ability's amount, where 1 is a usual one.
fn size(ability: Ability) -> f32 {
    let usual = match ability.effect {
        _ if ability.amount == 0 => return 1.0,
        Effect::Discount => 50.0,
        _ if ability.trigger.is_scoring() => 4.0,
        _ => 2.0,
    };
    (ability.amount as f32 / usual).clamp(-5.0, 5.0)
}

/// What one horse gains in chances the other contenders lose, so only differences matter.
#[inline(always)]
fn centred(values: PerHorse, weights: &PerHorse) -> PerHorse {
    let sum: f32 = values.iter().zip(weights).map(|(value, weight)| value * weight).sum();
    let mean = sum / weights.iter().sum::<f32>().max(1e-6);
    values.map(|value| value - mean)
}

#[inline(always)]
fn push_between(inputs: &mut Inputs, start: usize, points: &[f32], value: f32) {
    let upper = 1 + points[1..points.len() - 1].iter().filter(|&&point| point < value).count();
    let share = ((value - points[upper - 1]) / (points[upper] - points[upper - 1])).min(1.0);
    inputs.push(start + upper - 1, 1.0 - share);
    inputs.push(start + upper, share);
}
