//! The table's memory: zeroed buckets on huge pages.
//!
//! A probe goes to a random address, so on small pages nearly each one misses the TLB as well as the cache. The
//! allocator cannot be asked for huge pages, hence a mapping of our own, and the `unsafe` to view it as buckets.
#![allow(unsafe_code)]

use std::io;
use std::ops::Deref;

#[cfg(not(loom))]
use memmap2::{MmapMut, MmapRaw};

use crate::sync::AtomicU64;

/// Four entries of two words: one cache line.
#[cfg_attr(loom, derive(Default))]
#[repr(C, align(64))]
pub(super) struct Bucket(pub [[AtomicU64; 2]; 4]);

impl Bucket {
    /// Starts fetching the bucket at `address` into the cache.
    #[inline(always)]
    pub fn prefetch(_address: *const Self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes, whatever the address.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(_address.cast());
        }
    }
}

#[cfg(not(loom))]
pub(super) struct Buckets(MmapRaw);

#[cfg(not(loom))]
impl Buckets {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let mut mapping = MmapMut::map_anon(bytes.max(size_of::<Bucket>()))?;
        #[cfg(target_os = "linux")]
        // Only advice: where the kernel has no huge pages, small ones serve.
        let _ = mapping.advise(memmap2::Advice::HugePage);
        // Touching every page now keeps page faults out of the timed search.
        mapping.iter_mut().step_by(4096).for_each(|byte| *byte = 0);
        Ok(Self(mapping.into()))
    }
}

#[cfg(not(loom))]
impl Deref for Buckets {
    type Target = [Bucket];

    #[inline(always)]
    fn deref(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, private and alive as long as `self`. Any bits are a valid bucket, and
        // all access goes through its atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<Bucket>()) }
    }
}

/// Loom's atomics are handles, which zeroed memory cannot stand in for.
#[cfg(loom)]
pub(super) struct Buckets(Box<[Bucket]>);

#[cfg(loom)]
impl Buckets {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self((0..bytes.div_ceil(64)).map(|_| Bucket::default()).collect()))
    }
}

#[cfg(loom)]
impl Deref for Buckets {
    type Target = [Bucket];

    fn deref(&self) -> &[Bucket] {
        &self.0
    }
}
