//! Principal variation splitting: one worker descends the leftmost path, and on the way back all workers share each
//! node's other moves. Each of those is searched by one worker alone, so all wait for the slowest before going up.
//!
//! Marsland and Popowich, "Parallel game-tree search", 1985.

use plylab_core::{NameError, Options};
use plylab_search::Expect;

use super::crew::Crew;
use super::read_split_depth;
use crate::Method;

pub(crate) fn pv_split(options: &mut Options) -> Result<Method, NameError> {
    let split_depth = read_split_depth(options, 2)?;
    Method::parallel(options, move |_| {
        Crew::new(split_depth, |node| node.frame.expect == Expect::Pv && node.elders > 0)
    })
}
