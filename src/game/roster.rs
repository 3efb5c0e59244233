//! The list of snakes: two offsets for each, and which of them are alive.

use crate::board::{Error, Storage, set_bits};
use crate::motion::Ends;

/// Two offsets of 48 bits, enough for 256 TiB of text. On a crowded board the roster is larger
/// than the board, so its size decides the speed.
type Entry = [u8; 12];

const OFFSET_BITS: u32 = 48;
const GROUP: usize = u64::BITS as usize;

/// The live snakes among 64 with consecutive numbers.
#[derive(Clone, Copy, Debug)]
struct Group {
    first: usize,
    /// Never 0, so that a tick spends no time on the dead.
    alive: u64,
}

/// Every snake of a game, by number.
pub(crate) struct Roster {
    entries: Storage,
    count: usize,
    live: Vec<Group>,
}

impl Roster {
    /// An empty roster with room for `capacity` snakes.
    pub(super) fn with_capacity(capacity: usize) -> Result<Self, Error> {
        let mut live = Vec::new();
        let reserved = live.try_reserve_exact(capacity.div_ceil(GROUP));
        reserved.map_err(|_| Error::OutOfMemory)?;
        Ok(Self {
            entries: Storage::zeroed(capacity.saturating_mul(size_of::<Entry>()))?,
            count: 0,
            live,
        })
    }

    pub(super) fn clear(&mut self) {
        self.count = 0;
        self.live.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, ends: Ends<usize>, is_alive: bool) {
        let number = self.count;
        self.entries.as_chunks_mut().0[number] = pack(ends);
        self.count += 1;
        if is_alive {
            let (first, alive) = (number - number % GROUP, 1 << (number % GROUP));
            match self.live.last_mut() {
                Some(group) if group.first == first => group.alive |= alive,
                _ => self.live.push(Group { first, alive }),
            }
        }
    }

    pub(super) fn get(&self, number: usize) -> Option<Ends<usize>> {
        self.entries().get(number).map(unpack)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Ends<usize>> {
        self.entries().iter().map(unpack)
    }

    /// The numbers of the live snakes, in order.
    pub(super) fn live(&self) -> impl Iterator<Item = usize> {
        let members = |group: &Group| {
            let Group { first, alive } = *group;
            set_bits(alive).map(move |bit| first + bit)
        };
        self.live.iter().flat_map(members)
    }

    /// Lets `advance` change each live snake in order, and say whether it is still alive.
    #[inline(always)]
    pub(super) fn advance(&mut self, mut advance: impl FnMut(usize, &mut Ends<usize>) -> bool) {
        let entries: &mut [Entry] = self.entries.as_chunks_mut().0;
        for group in &mut self.live {
            for bit in set_bits(group.alive) {
                let number = group.first + bit;
                let mut ends = unpack(&entries[number]);
                if advance(number, &mut ends) {
                    entries[number] = pack(ends);
                } else {
                    group.alive &= !(1 << bit);
                }
            }
        }
        self.live.retain(|group| group.alive != 0);
    }

    fn entries(&self) -> &[Entry] {
        &self.entries.as_chunks().0[..self.count]
    }
}

#[inline(always)]
fn pack(Ends { tail, head }: Ends<usize>) -> Entry {
    let bits = tail as u128 | (head as u128) << OFFSET_BITS;
    let mut entry = Entry::default();
    entry.copy_from_slice(&bits.to_le_bytes()[..size_of::<Entry>()]);
    entry
}

#[inline(always)]
fn unpack(entry: &Entry) -> Ends<usize> {
    let mut bytes = [0; 16];
    bytes[..entry.len()].copy_from_slice(entry);
    let bits = u128::from_le_bytes(bytes);
    Ends {
        tail: (bits & ((1 << OFFSET_BITS) - 1)) as usize,
        head: (bits >> OFFSET_BITS) as usize,
    }
}

#[cfg(test)]
#[cfg(target_pointer_width = "64")]
mod tests {
    use super::*;

    #[test]
    fn offsets_past_four_gibibytes_survive_packing() {
        let ends = Ends {
            tail: 0xFEDC_BA98_7654,
            head: 0x8123_4567_89AB,
        };
        assert_eq!(unpack(&pack(ends)), ends);
    }
}
