//! Shuffles that move chosen lanes to the front, for instruction sets that cannot compress.

/// Entry `mask` lists the parts of the lanes whose bits are set in `mask`, where a lane has
/// `parts` parts: bytes, for a byte shuffle.
pub(super) const fn shuffles<const MASKS: usize, const LENGTH: usize>(
    parts: usize,
) -> [[u8; LENGTH]; MASKS] {
    let mut table = [[0; LENGTH]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let (mut from, mut to) = (0, 0);
        while from < LENGTH {
            if mask >> (from / parts) & 1 == 1 {
                table[mask][to] = from as u8;
                to += 1;
            }
            from += 1;
        }
        mask += 1;
    }
    table
}

/// Byte shuffles for eight lanes of 16 bits.
pub(super) static EIGHT_U16: [[u8; 16]; 256] = shuffles(2);
