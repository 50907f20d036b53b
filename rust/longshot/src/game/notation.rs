//! The short text of actions and rolls, which saved games store.

use std::fmt;
use std::str::FromStr;

use super::{Action, ActionKind, Step};
use crate::dice::Roll;
use crate::horse::{Horse, Horses};

const MAX_LENGTH: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is no action: {hint}")]
pub struct NotationError {
    text: String,
    hint: &'static str,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.wild {
            f.write_str("wild ")?;
        }
        match self.kind {
            ActionKind::Concession(cell) => write!(f, "concession {cell}"),
            ActionKind::Helmet(horse) => write!(f, "helmet {horse}"),
            ActionKind::Jersey(horse, Some(mark)) => write!(f, "jersey {horse} mark {mark}"),
            ActionKind::Jersey(horse, None) => write!(f, "jersey {horse}"),
            ActionKind::Bet(horse, dollars) => write!(f, "bet {dollars} on {horse}"),
            ActionKind::Buy(horse) => write!(f, "buy {horse}"),
            ActionKind::ClearWild => f.write_str("clear wild"),
            ActionKind::Pass => f.write_str("pass"),
            ActionKind::Bonus(bonus) => write!(f, "bonus {bonus}"),
            ActionKind::Move(horses) => {
                f.write_str("move")?;
                horses.iter().try_for_each(|horse| write!(f, " {horse}"))
            }
            ActionKind::FreeBet(horse) => write!(f, "free bet on {horse}"),
            ActionKind::Mark(horse) => write!(f, "mark {horse}"),
            ActionKind::Use => f.write_str("use"),
            ActionKind::Decline => f.write_str("decline"),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll(Roll { horse, steps }) => write!(f, "roll {horse} move {steps}"),
            Self::Action(action) => action.fmt(f),
            Self::Correction(correction) => correction.fmt(f),
        }
    }
}

impl FromStr for Action {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        parse_words(text, |words| match words {
            ["wild", rest @ ..] => match kind(rest)? {
                kind if kind.is_turn_action() => Ok(Self { kind, wild: true }),
                _ => Err("a wild goes with a concession, helmet, jersey, bet or buy"),
            },
            _ => kind(words).map(Self::from),
        })
    }
}

impl FromStr for Step {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let roll = parse_words(text, |words| match words {
            ["roll", number, "move", steps] => {
                let steps = steps.parse().map_err(|_| "the move is a face of the movement die")?;
                Ok(Some(Roll { horse: horse(number)?, steps }))
            }
            ["roll", ..] => Err("write a roll as in \"roll 5 move 3\""),
            _ => Ok(None),
        })?;
        roll.map_or_else(|| text.parse().map(Self::Action), |roll| Ok(Self::Roll(roll)))
    }
}

type Parsed<T> = Result<T, &'static str>;

/// Case, spacing, commas and dollar signs do not matter.
fn parse_words<T>(text: &str, parse: impl Fn(&[&str]) -> Parsed<T>) -> Result<T, NotationError> {
    let start: String = text.trim().chars().take(MAX_LENGTH + 1).collect();
    let plain = start.to_lowercase().replace([',', '$', '_'], " ");
    let words: Vec<&str> = plain.split_whitespace().collect();
    let parsed = if start.len() > MAX_LENGTH { Err("it is too long") } else { parse(&words) };
    parsed.map_err(|hint| NotationError { text: start, hint })
}

fn horse(word: &str) -> Parsed<Horse> {
    word.parse().ok().and_then(Horse::from_number).ok_or("horses are 1 to 8")
}

fn kind(words: &[&str]) -> Parsed<ActionKind> {
    Ok(match *words {
        ["concession", cell] => ActionKind::Concession(
            cell.parse().map_err(|_| "a cell is a column and a row, as in b3")?,
        ),
        ["helmet", number] => ActionKind::Helmet(horse(number)?),
        ["jersey", number] => ActionKind::Jersey(horse(number)?, None),
        ["jersey", number, "mark", mark] => ActionKind::Jersey(horse(number)?, Some(horse(mark)?)),
        ["bet", dollars, "on", number] => ActionKind::Bet(
            horse(number)?,
            dollars.parse().map_err(|_| "a bet is a few whole dollars")?,
        ),
        ["buy", number] => ActionKind::Buy(horse(number)?),
        ["clear", "wild"] => ActionKind::ClearWild,
        ["pass"] => ActionKind::Pass,
        ["bonus", ref name @ ..] => ActionKind::Bonus(name.join("_").parse().map_err(|_| {
            "the bonuses are cash, back_two, back_one, forward_two, forward_one, bet, helmet, \
             jersey and horse"
        })?),
        ["move", first, second] if horse(first)? == horse(second)? => {
            return Err("the two horses must differ");
        }
        ["move", ref numbers @ ..] if (1..=2).contains(&numbers.len()) => {
            ActionKind::Move(numbers.iter().copied().map(horse).collect::<Parsed<Horses>>()?)
        }
        ["free", "bet", "on", number] => ActionKind::FreeBet(horse(number)?),
        ["mark", number] => ActionKind::Mark(horse(number)?),
        ["use"] => ActionKind::Use,
        ["decline"] => ActionKind::Decline,
        _ => {
            return Err("actions read like 'concession b3', 'helmet 5', 'jersey 5 mark 2', \
                        'bet 3 on 5', 'wild buy 1', 'bonus cash' and 'move 1 4'");
        }
    })
}
