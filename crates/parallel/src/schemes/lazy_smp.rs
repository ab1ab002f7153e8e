//! Lazy SMP: every worker searches the whole tree, and they share nothing but the table.
//!
//! In this variant each worker deepens on its own, always taking the depth after the deepest that anyone has
//! finished, and the first to finish the last depth gives the answer. Nobody searches past that depth, so the value
//! is exact. Workers that follow the same path would only repeat each other, so helpers are made to differ.

use plylab_core::{NameError, Options};
use plylab_search::{Scheme, Stopped, Worker};

use crate::Method;

#[derive(Clone, Copy)]
pub(crate) struct LazySmp {
    skew: bool,
    perturb: bool,
}

impl LazySmp {
    pub fn read(options: &mut Options) -> Result<Method, NameError> {
        let scheme = Self {
            skew: options.flag("skew", true, "every other helper searches one iteration ahead")?,
            perturb: options.flag("perturb", true, "helpers shuffle the moves of expected all-nodes")?,
        };
        Method::parallel(options, move |_workers| scheme)
    }
}

impl Scheme for LazySmp {
    fn work(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        let id = worker.machine().id();
        if self.perturb && id > 0 {
            worker.perturb(id as u64);
        }
        let skip = u8::from(self.skew && id % 2 == 1);
        loop {
            worker.iterate(worker.next_iteration(skip))?;
        }
    }
}
