//! What memory holds before the student's code has set it.

/// What the driver fills fresh heap with.
pub const UNSET_BYTE: u8 = 0xBE;
/// Four such bytes, and what gcc and clang fill fresh variables with.
pub const UNSET_WORDS: [u32; 3] = [0xBEBE_BEBE, 0xFEFE_FEFE, 0xAAAA_AAAA];
