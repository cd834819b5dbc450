//! Looks tokens up.

use crate::layout::{EMPTY, RANK_MASK, places};

static SLOTS: &[u8] = table!("slots");
static STARTS: &[u8] = table!("starts");
static BYTES: &[u8] = table!("bytes");

pub fn rank(token: &[u8]) -> Option<u32> {
    let (check, places) = places(token);
    let slots = places.map(|place| number(SLOTS, place)).take_while(|&slot| slot != EMPTY);
    slots.filter(|slot| slot & !RANK_MASK == check).map(|slot| slot & RANK_MASK).find(|&rank| bytes_of(rank) == token)
}

fn bytes_of(rank: u32) -> &'static [u8] {
    &BYTES[number(STARTS, rank as usize) as usize..number(STARTS, rank as usize + 1) as usize]
}

fn number(table: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(table.as_chunks().0[index])
}
