//! How much cache a thread can count on.

use std::sync::LazyLock;

/// Where the system does not say.
const USUAL: usize = 4 << 20;

/// Below this size the matrices are small anyway, and asking would take as long as a short count.
const MATTERS_FROM: u32 = 19;

/// A hardware thread's share of the last cache, for a board of this size.
pub(crate) fn bytes_per_thread(size: u32) -> usize {
    // A virtual machine sees a whole cache that it shares with others, hence the upper limit.
    // Below the lower one, the units of a run would be cut up and their lanes packed many times.
    static DETECTED: LazyLock<usize> =
        LazyLock::new(|| detect().map_or(USUAL, |bytes| bytes.clamp(2 << 20, 8 << 20)));
    if size < MATTERS_FROM { USUAL } else { *DETECTED }
}

fn detect() -> Option<usize> {
    let read = |name: &str| {
        std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index3/{name}")).ok()
    };
    let kibibytes: usize = read("size")?.trim().strip_suffix('K')?.parse().ok()?;
    let sharers: u32 = read("shared_cpu_map")?
        .chars()
        .filter_map(|digit| digit.to_digit(16))
        .map(u32::count_ones)
        .sum();
    (kibibytes << 10).checked_div(sharers as usize)
}
