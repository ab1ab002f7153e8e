//! Jamboree: search the first child, then test all the others at once with null windows. One that fails its test is
//! searched for its value only when all before it are done, so that it gets the best alpha that there will be.
//!
//! Kuszmaul, "Synchronized MIMD computing", 1994. His runs on Cilk, where a thread that must wait frees its processor.
//! Here a master that waits helps below its split point, and a sibling that waits for its elders idles. The
//! critical path leaves that wait out, so for this scheme it is a lower bound.

use plylab_core::{NameError, Options};
use plylab_search::Splitting;

use super::ybwc::{Rules, Ybwc};
use crate::Method;

pub(crate) fn jamboree(options: &mut Options) -> Result<Method, NameError> {
    let plain = Ybwc::read_plain(options)?;
    let rules = Rules { splitting: Splitting { re_searches_in_order: true, ..plain.splitting }, ..plain };
    Method::parallel(options, move |workers| Ybwc::new(rules, workers))
}
