//! Shares a crowd's work out among threads, where the feature `rayon` gives any.

/// With fewer walkers, handing a share over costs more than it saves.
#[cfg(feature = "rayon")]
const SMALLEST: usize = 512;

#[cfg(feature = "rayon")]
pub(super) fn count(walkers: usize) -> usize {
    if walkers < 2 * SMALLEST { 1 } else { (walkers / SMALLEST).min(4 * rayon::current_num_threads()) }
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
    if shares.len() == 1 { shares.for_each(work) } else { split(&mut shares, &work) }
}

#[cfg(not(feature = "rayon"))]
pub(super) fn count(_walkers: usize) -> usize {
    1
}

#[cfg(not(feature = "rayon"))]
pub(super) fn for_each<T>(shares: impl Iterator<Item = T>, work: impl Fn(T)) {
    shares.for_each(work);
}
