//! The transposition table, written and read at once.

use std::sync::Arc;

use crate::draft::Draft;
use crate::position::Position;
use crate::square::Square;
use crate::table::{Entry, Table};
use crate::{explore, spawn};

fn position(number: u8) -> Position {
    Position { own: 1 << number, other: 1 << 63 }
}

fn entry(number: u8) -> Entry {
    let best = Square::new(number).unwrap();
    Entry::new(number.into(), (-99, 99), best, Draft::midgame(number))
}

/// Both writers may choose the same empty entry, and leave one word each in it.
#[test]
fn a_position_never_gets_the_entry_of_another() {
    explore(|| {
        let table = Arc::new(Table::new(64).unwrap());
        let store_and_load = |own: u8, other: u8| {
            let table = table.clone();
            move || {
                table.slot(position(own)).store(entry(own));
                let found = table.slot(position(other)).load();
                assert!(found.is_none_or(|found| found == entry(other)));
            }
        };
        let helper = spawn(store_and_load(1, 2));
        store_and_load(2, 1)();
        helper.join().unwrap();
    });
}
