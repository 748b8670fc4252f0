//! Testing a few items without a branch for each, which the processor could not predict.

/// A bit for each item for which `test` holds.
#[inline(always)]
pub fn mask<T>(items: [T; 4], test: impl Fn(T) -> bool) -> u32 {
    items.into_iter().enumerate().fold(0, |mask, (place, item)| mask | u32::from(test(item)) << place)
}

#[inline(always)]
pub fn selected<T: Copy, const N: usize>(items: [T; N], mut mask: u32) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let item = items.get(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(*item)
    })
}
