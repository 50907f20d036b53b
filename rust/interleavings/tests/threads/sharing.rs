//! Split points, used by an owner and a helper in the steps that `split.rs` takes.

use std::sync::Arc;

use loom::thread::yield_now;

use crate::atomic::{AtomicBool, Ordering::Relaxed};
use crate::draft::Draft;
use crate::eval::Score;
use crate::position::Position;
use crate::square::Square;
use crate::team::{SplitId, SplitPoint, Task, Team};
use crate::{explore, spawn};

fn square(index: u8) -> Square {
    Square::new(index).unwrap()
}

/// Offers the squares `number` and `number + 1`. Every field of the task tells its number.
fn post(team: &Team, level: usize, parent: Option<SplitId>, number: u8) -> SplitId {
    let position = Position { own: number.into(), other: number.into() };
    let (pivot, draft) = (number.into(), Draft::midgame(number));
    let task = Task { position, pivot, draft, is_ranked: false };
    team.post((0, level), parent, task, (number..number + 2).map(square), 0)
}

/// Checks that the task of a move that was taken is whole, and returns its number.
fn number_of(team: &Team, id: SplitId, index: usize) -> u8 {
    let Task { position, pivot, draft, .. } = team.split(id).task();
    let number = draft.depth;
    assert_ne!(number, 0);
    assert_eq!(
        (position.own, position.other, pivot),
        (number.into(), number.into(), number.into())
    );
    assert_eq!(team.split(id).square(index), square(number + index as u8));
    number
}

/// The first move is the better one, and neither beats the pivot.
fn search(team: &Team, id: SplitId, index: usize) {
    team.leave(id, index, Some(Score::from(number_of(team, id, index)) - 1 - index as Score));
}

fn finish(team: &Team, id: SplitId) {
    while let Some(index) = team.take_own(id) {
        search(team, id, index);
    }
    team.close(id);
}

/// Gives the first move to `help`, while another thread waits as the owner would and then runs `check`.
/// Loom starts with this thread, and shows no stale value to one that has had to wait for it.
fn hand_over(help: impl FnOnce(&Team, SplitId, usize), check: impl FnOnce(&SplitPoint) + 'static) {
    let team = Arc::new(Team::new(2));
    let id = post(&team, 0, None, 10);
    let (stolen, index) = team.steal(None).unwrap();
    finish(&team, id);
    let shared = team.clone();
    let owner = spawn(move || {
        while !shared.split(id).is_deserted() {
            yield_now();
        }
        check(shared.split(id));
    });
    help(&team, stolen, index);
    owner.join().unwrap();
}

#[test]
fn the_helper_sees_a_whole_task() {
    explore(|| {
        let team = Arc::new(Team::new(2));
        let shared = team.clone();
        spawn(move || post(&shared, 0, None, 10));
        let (id, index) = loop {
            match team.steal(None) {
                Some(taken) => break taken,
                None => yield_now(),
            }
        };
        assert_eq!(number_of(&team, id, index), 10);
    });
}

#[test]
fn the_owner_sees_the_score_of_its_helper() {
    explore(|| hand_over(search, |split| assert_eq!(split.outcome(), Some((9, square(10))))));
}

/// An owner that waits may help only below its own split point, or it would come back late.
#[test]
fn a_move_is_never_taken_for_what_an_earlier_use_of_its_split_point_showed() {
    explore(|| {
        let team = Arc::new(Team::new(2));
        let top = post(&team, 0, None, 10);
        while team.take_own(top).is_some() {}
        team.close(top);
        let id = post(&team, 1, Some(top), 20);
        let shared = team.clone();
        let helper = spawn(move || {
            if let Some((id, index)) = shared.steal(Some(top)) {
                assert_eq!(number_of(&shared, id, index), 20);
            }
        });
        finish(&team, id);
        // Loom also tries the orders in which this look comes later. A loop would give it far more.
        yield_now();
        if team.split(id).is_deserted() {
            post(&team, 1, None, 30);
        }
        helper.join().unwrap();
    });
}

/// The flag is as relaxed as the budget's, whose end must be known wherever a halt arrives.
#[test]
fn a_halted_move_leaves_no_score_and_its_cause_is_seen() {
    explore(|| {
        let is_spent = Arc::new(AtomicBool::new(false));
        let flag = is_spent.clone();
        let halt = move |team: &Team, id, index| {
            flag.store(true, Relaxed);
            team.leave(id, index, None);
        };
        hand_over(halt, move |split| assert!(split.outcome().is_none() && is_spent.load(Relaxed)));
    });
}

/// A thread looks only once for each count of cuts, so a stale look would leave it at pointless work.
#[test]
fn whoever_sees_a_cut_counted_sees_the_work_below_it_abandoned() {
    explore(|| {
        let team = Arc::new(Team::new(2));
        let above = post(&team, 0, None, 10);
        team.take_own(above).unwrap();
        let (stolen, index) = team.steal(None).unwrap();
        let below = post(&team, 1, Some(above), 20);
        let shared = team.clone();
        spawn(move || shared.leave(stolen, index, Some(11)));
        while team.cuts() == 0 {
            yield_now();
        }
        assert!(team.is_abandoned(below));
    });
}
