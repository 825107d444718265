//! Splits a crowd's work into shares, which run on several threads if the feature `rayon` is on.

/// With fewer walkers, handing a share over costs more than it saves.
#[cfg(feature = "rayon")]
const SMALLEST: usize = 512;

#[cfg(feature = "rayon")]
pub(super) fn count(walkers: usize) -> usize {
    if walkers < 2 * SMALLEST { 1 } else { (walkers / SMALLEST).min(8 * rayon::current_num_threads()) }
}

#[cfg(feature = "rayon")]
pub(super) fn for_each<T: Send>(
    mut shares: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    fn split<T: Send>(shares: &mut (impl Iterator<Item = T> + Send), work: &(impl Fn(T) + Sync)) {
        if let Some(share) = shares.next() {
            rayon::join(|| work(share), || split(shares, work));
        }
    }
    if shares.len() == 1 {
        for share in shares {
            work(share);
        }
    } else {
        split(&mut shares, &work);
    }
}

#[cfg(not(feature = "rayon"))]
pub(super) fn count(_walkers: usize) -> usize {
    1
}

#[cfg(not(feature = "rayon"))]
pub(super) fn for_each<T>(shares: impl Iterator<Item = T>, work: impl Fn(T)) {
    for share in shares {
        work(share);
    }
}
