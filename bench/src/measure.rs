//! Time and memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::time::Instant;

/// It counts only when asked to, so that it slows no peer down.
struct Scales;

#[global_allocator]
static SCALES: Scales = Scales;
static IS_WEIGHING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

// SAFETY: each call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Scales {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

fn note(bytes: isize) {
    if IS_WEIGHING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

/// The bytes of heap that the work's result holds, and the most that it held on the way.
pub fn bytes<T>(work: impl FnOnce() -> T) -> (T, [f64; 2]) {
    [&HELD, &PEAK].iter().for_each(|count| count.store(0, Relaxed));
    IS_WEIGHING.store(true, Relaxed);
    let result = work();
    IS_WEIGHING.store(false, Relaxed);
    (result, [&HELD, &PEAK].map(|count| count.load(Relaxed) as f64))
}

/// During [`bytes`], the most that has been held so far.
pub fn peak() -> f64 {
    PEAK.load(Relaxed) as f64
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64())
}

/// The quickest of a few runs, which is the one that the machine disturbed least.
pub fn quickest<T>(runs: usize, mut work: impl FnMut() -> T) -> (T, f64) {
    (0..runs)
        .map(|_| seconds(&mut work))
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .expect("there is a run")
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .expect("threads can be started")
        .install(work)
}
