//! A core for each thread. Linux often starts a new thread on its parent's core and moves it only some milliseconds
//! later, by when a short search is over, with a speedup that says nothing of its scheme.

/// The cores that a search's threads have taken.
#[derive(Default)]
pub(crate) struct Seating(#[cfg(target_os = "linux")] std::sync::Mutex<rustix::thread::CpuSet>);

impl Seating {
    /// Moves the calling thread to a free core if its own is taken. It is not pinned there.
    #[cfg(target_os = "linux")]
    pub fn sit(&self) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
        // This only helps the system's scheduler, so where it cannot be done the thread stays.
        let (Ok(mut taken), Ok(allowed)) = (self.0.lock(), sched_getaffinity(None)) else { return };
        if taken.is_set(sched_getcpu()) {
            let mut free = allowed;
            (0..CpuSet::MAX_CPU).filter(|&core| taken.is_set(core)).for_each(|core| free.unset(core));
            let _ = sched_setaffinity(None, &free).and_then(|()| sched_setaffinity(None, &allowed));
        }
        taken.set(sched_getcpu());
    }

    #[cfg(not(target_os = "linux"))]
    pub fn sit(&self) {}
}
