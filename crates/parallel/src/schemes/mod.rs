//! The parallel schemes.

mod lazy_smp;
mod pv_split;
mod ybwc;

pub use lazy_smp::LazySmp;
use plylab_core::{Depth, NameError, Options};
pub use pv_split::PvSplit;
pub use ybwc::Ybwc;

fn read_split_depth(options: &mut Options, default: u8) -> Result<Depth, NameError> {
    let help = "the least depth at which a node is split";
    options.number("split_depth", default, 1..=Depth::MAX.plies(), help).map(Depth::new)
}
