//! Root splitting, the naive baseline: workers take the root's moves at once, with no wait for the first. A move starts
//! with the best value found by then, so the first few get no bound at all.

use plylab_core::{Depth, NameError, Options};

use super::crew::Crew;
use crate::Method;

pub(crate) fn root_split(options: &mut Options) -> Result<Method, NameError> {
    Method::parallel(options, |_| Crew::new(Depth::new(2), |node| node.frame.ply == 0))
}
