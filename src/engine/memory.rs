//! How much memory the system will give. Running out in a search would end the process.

use std::hint::black_box;

/// What threads, packed weights and the judge need beside the search.
const HEADROOM: usize = 32 << 20;

/// Asks for address space only, so it costs nothing.
pub fn is_available(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes.saturating_add(HEADROOM)).is_ok();
    black_box(probe);
    is_granted
}

/// The bytes for a search: `megabytes`, or as much of that as there is.
pub fn for_search(megabytes: usize) -> usize {
    let mut granted = megabytes;
    while granted > 1 && !is_available(granted.saturating_mul(1 << 20)) {
        granted /= 2;
    }
    if granted < megabytes {
        log::warn!("the system does not grant {megabytes} MB of memory, so the search keeps to {granted} MB");
    }
    granted.saturating_mul(1 << 20)
}
