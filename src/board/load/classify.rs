//! Sorting bytes into kinds, 64 at a time, with the best vector instructions the processor has.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x16, u8x64};

use crate::board::cell::{Cell, Edition};

/// The number of bytes classified at once: one for each bit of a mask.
pub(super) const BLOCK: usize = 64;

/// For each kind of byte, which bytes of a block are of that kind. Bit 0 is the first byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Masks {
    /// A tail, a dead head, a CR or a foreign byte. Most blocks have none, and asking this first
    /// saves working out those four masks.
    pub(super) rare: u64,
    /// Neither a glyph nor part of a line end.
    pub(super) foreign: u64,
    pub(super) line_feed: u64,
    pub(super) carriage_return: u64,
    pub(super) space: u64,
    pub(super) wall: u64,
    pub(super) tail: u64,
    pub(super) body: u64,
    pub(super) dead_head: u64,
}

/// A set of ASCII bytes, laid out for vector table look-ups: the low four bits of a byte choose
/// an entry, and the high four a bit in it.
#[derive(Clone, Copy)]
struct ByteSet([u8; 16]);

impl ByteSet {
    /// The bit that each value of the high four bits chooses. Bytes beyond ASCII choose none.
    const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

    fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut entries = [0; 16];
        for byte in bytes {
            entries[usize::from(byte & 0x0F)] |= Self::BITS[usize::from(byte >> 4)];
        }
        Self(entries)
    }

    #[inline(always)]
    fn members<S: Simd>(self, bytes: u8x64<S>) -> u64 {
        let look_up = |table: [u8; 16], index: u8x64<S>| {
            u8x64::block_splat(u8x16::load_array(bytes.simd, table))
                .swizzle_dyn_within_blocks(index)
        };
        let found = look_up(self.0, bytes & 0x0F) & look_up(Self::BITS, bytes >> 4);
        !found.simd_eq(0).to_bitmask()
    }
}

/// Classifies the bytes of one edition's boards.
#[derive(Clone, Copy)]
pub(super) struct Classifier {
    level: Level,
    allowed: ByteSet,
    common: ByteSet,
    tails: ByteSet,
    bodies: ByteSet,
}

impl Classifier {
    /// A classifier for a board of about `size` bytes.
    pub(super) fn new(edition: Edition, size: usize) -> Self {
        // In a virtual machine, detecting the processor's features takes longer than scanning a
        // small board.
        const SMALL: usize = 4096;
        let glyphs = |wanted: &dyn Fn(Cell) -> bool| -> Vec<u8> {
            let cells = Cell::ALL.into_iter().filter(|&cell| wanted(cell));
            cells.map(Cell::glyph).collect()
        };
        let allowed = glyphs(&|cell| edition.allows(cell));
        let common =
            glyphs(&|cell| edition.allows(cell) && !matches!(cell, Cell::Tail(_) | Cell::DeadHead));
        Self {
            level: if size <= SMALL { Level::baseline() } else { Level::new() },
            allowed: ByteSet::of(allowed.into_iter().chain(*b"\r\n")),
            common: ByteSet::of(common.into_iter().chain(*b"\n")),
            tails: ByteSet::of(glyphs(&|cell| matches!(cell, Cell::Tail(_)))),
            bodies: ByteSet::of(glyphs(&|cell| matches!(cell, Cell::Body(_)))),
        }
    }

    /// Hands `visitor` the masks of each block of `bytes`, in order.
    #[inline(always)]
    pub(super) fn run(&self, bytes: &[u8], visitor: &mut impl Visitor) {
        dispatch!(self.level, simd => self.run_with(simd, bytes, visitor));
    }

    #[inline(always)]
    fn run_with<S: Simd>(self, simd: S, bytes: &[u8], visitor: &mut impl Visitor) {
        let (blocks, rest) = bytes.as_chunks::<BLOCK>();
        for block in blocks {
            visitor.visit(self.masks(u8x64::load_array_ref(simd, block)), BLOCK);
        }
        if !rest.is_empty() {
            // Pad the block with fruit, because a fruit sets no bit in any mask.
            let mut block = [Cell::Fruit.glyph(); BLOCK];
            block[..rest.len()].copy_from_slice(rest);
            visitor.visit(self.masks(u8x64::load_array(simd, block)), rest.len());
        }
    }

    #[inline(always)]
    fn masks<S: Simd>(&self, bytes: u8x64<S>) -> Masks {
        Masks {
            rare: !self.common.members(bytes),
            foreign: !self.allowed.members(bytes),
            line_feed: bytes.simd_eq(b'\n').to_bitmask(),
            carriage_return: bytes.simd_eq(b'\r').to_bitmask(),
            space: bytes.simd_eq(Cell::Empty.glyph()).to_bitmask(),
            wall: bytes.simd_eq(Cell::Wall.glyph()).to_bitmask(),
            tail: self.tails.members(bytes),
            body: self.bodies.members(bytes),
            dead_head: bytes.simd_eq(Cell::DeadHead.glyph()).to_bitmask(),
        }
    }
}

/// Takes the masks of one block after another.
///
/// This is a trait and not a closure so that `visit` can be `#[inline(always)]`, which compiles
/// it for the instructions chosen at run time and drops the masks that it doesn't read.
pub(super) trait Visitor {
    /// `length` is [`BLOCK`], except at the end of a slice.
    fn visit(&mut self, masks: Masks, length: usize);
}

/// The indices of the set bits of `mask`, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let index = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(index)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Visitor for Vec<Masks> {
        fn visit(&mut self, masks: Masks, _: usize) {
            self.push(masks);
        }
    }

    fn byte_by_byte(block: &[u8], edition: Edition) -> Masks {
        let mask = |wanted: &dyn Fn(u8) -> bool| {
            let bits = block.iter().enumerate();
            bits.fold(0, |mask, (bit, &byte)| mask | u64::from(wanted(byte)) << bit)
        };
        let allowed: &[u8] = match edition {
            Edition::Current => b"\r\n #*wasd^<v>xWASD",
            Edition::Sp22 => b"\r\n #*wasd^<v>x",
        };
        Masks {
            rare: mask(&|byte| !allowed.contains(&byte) || b"\rwasdx".contains(&byte)),
            foreign: mask(&|byte| !allowed.contains(&byte)),
            line_feed: mask(&|byte| byte == b'\n'),
            carriage_return: mask(&|byte| byte == b'\r'),
            space: mask(&|byte| byte == b' '),
            wall: mask(&|byte| byte == b'#'),
            tail: mask(&|byte| b"wasd".contains(&byte)),
            body: mask(&|byte| b"^<v>".contains(&byte)),
            dead_head: mask(&|byte| byte == b'x'),
        }
    }

    #[test]
    fn every_byte_in_every_lane_is_classified_as_one_at_a_time() {
        for edition in [Edition::Current, Edition::Sp22] {
            for size in [0, usize::MAX] {
                let classifier = Classifier::new(edition, size);
                for shift in 0..BLOCK {
                    let bytes: Vec<u8> = std::iter::repeat_n(b'd', shift).chain(0..=255).collect();
                    let mut found = Vec::new();
                    classifier.run(&bytes, &mut found);
                    let blocks = bytes.chunks(BLOCK);
                    let expected: Vec<_> = blocks.map(|b| byte_by_byte(b, edition)).collect();
                    assert_eq!(found, expected);
                }
            }
        }
    }
}
