//! The list of snakes, and which of them are alive.

mod ends;

pub(super) use ends::EndsTable;

use crate::board::{Error, set_bits};
use crate::motion::Ends;

const GROUP: usize = u64::BITS as usize;

/// The live snakes among 64 with consecutive numbers.
#[derive(Clone, Copy, Debug)]
struct LiveGroup {
    first: usize,
    alive: u64,
}

/// Every snake of a game, by number.
pub(super) struct SnakeList {
    ends: EndsTable,
    /// Only groups with a live snake are kept, so that a tick spends no time on the dead.
    live: Vec<LiveGroup>,
}

impl SnakeList {
    /// A list in which every snake is alive.
    pub(super) fn new(ends: EndsTable) -> Result<Self, Error> {
        let count = ends.iter().len();
        let mut live = Vec::new();
        let reserved = live.try_reserve_exact(count.div_ceil(GROUP));
        reserved.map_err(|_| Error::OutOfMemory)?;
        for first in (0..count).step_by(GROUP) {
            let unused_bits = GROUP.saturating_sub(count - first);
            live.push(LiveGroup { first, alive: u64::MAX >> unused_bits });
        }
        Ok(Self { ends, live })
    }

    pub(super) fn get(&self, number: usize) -> Option<Ends<usize>> {
        (number < self.iter().len()).then(|| self.ends.get(number))
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Ends<usize>> {
        self.ends.iter()
    }

    /// The numbers of the live snakes, in order.
    pub(super) fn live(&self) -> impl Iterator<Item = usize> {
        let members = |&LiveGroup { first, alive }| set_bits(alive).map(move |bit| first + bit);
        self.live.iter().flat_map(members)
    }

    /// Calls `advance` on each live snake in order. It returns whether that snake is still alive.
    #[inline(always)]
    pub(super) fn advance(&mut self, mut advance: impl FnMut(usize, &mut Ends<usize>) -> bool) {
        let mut table = self.ends.borrow();
        for group in &mut self.live {
            for bit in set_bits(group.alive) {
                let number = group.first + bit;
                let mut ends = table.get(number);
                if advance(number, &mut ends) {
                    table.set(number, ends);
                } else {
                    group.alive &= !(1 << bit);
                }
            }
        }
        self.live.retain(|group| group.alive != 0);
    }
}
