//! Does the same for each agent. A large match shares that among threads, if the feature `threads` is on.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// With fewer agents, handing a share over costs more than it saves.
#[cfg(feature = "threads")]
const SMALLEST: usize = 2048;

/// Replaces `results` with what `work` gives for each agent, in order. The result must not depend on the `scratch`,
/// which is working memory, since each thread has its own.
pub(crate) fn map_into<A: Send, S: Default, R: Send>(
    agents: &mut [A],
    scratch: &mut S,
    results: &mut Vec<R>,
    work: impl Fn(&mut S, &mut A) -> R + Send + Sync,
) {
    #[cfg(feature = "threads")]
    if agents.len() >= 2 * SMALLEST && rayon::current_num_threads() > 1 {
        agents.par_iter_mut().with_min_len(SMALLEST).map_init(S::default, work).collect_into_vec(results);
        return;
    }
    results.clear();
    results.extend(agents.iter_mut().map(|agent| work(scratch, agent)));
}
