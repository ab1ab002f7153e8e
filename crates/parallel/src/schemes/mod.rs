//! The parallel schemes, and the two ways of finding work that several of them share.

mod abdada;
mod crew;
mod jamboree;
mod lazy_smp;
mod pv_split;
mod root_split;
mod stealing;
mod ybwc;

use plylab_core::{Depth, NameError, Options};
use plylab_search::Settings;

pub(crate) use self::abdada::Abdada;
pub(crate) use self::jamboree::jamboree;
pub(crate) use self::lazy_smp::LazySmp;
pub(crate) use self::pv_split::pv_split;
pub(crate) use self::root_split::root_split;
pub(crate) use self::ybwc::Ybwc;

fn read_depth(options: &mut Options, key: &'static str, default: u8, help: &'static str) -> Result<Depth, NameError> {
    options.number(key, default, 1..=Depth::MAX.plies(), help).map(Depth::new)
}

/// In solving a depth is a number of empty squares, and a node with fewer than this is over in microseconds.
const SOLVING_SPLIT_DEPTH: u8 = 14;

fn read_split_depth(options: &mut Options, default: u8) -> Result<Depth, NameError> {
    let default = if Settings::read_solving(options)? { SOLVING_SPLIT_DEPTH } else { default };
    read_depth(options, "split_depth", default, "the least depth at which a node is split")
}
