//! The counts that the chores check answers against, apart from any that Bezzel holds.

/// OEIS A000170.
#[rustfmt::skip]
pub(crate) const SOLUTIONS: [u64; 24] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2_680, 14_200, 73_712, 365_596, 2_279_184, 14_772_512,
    95_815_104, 666_090_624, 4_968_057_848, 39_029_188_884, 314_666_222_712, 2_691_008_701_644,
    24_233_937_684_440,
];

/// The last size in [`SOLUTIONS`].
pub(crate) const LARGEST_KNOWN: u32 = SOLUTIONS.len() as u32 - 1;
