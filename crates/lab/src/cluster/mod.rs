//! An experiment over several hosts: cut into shards, each a results folder of its own, and merged.

mod merge;
mod set;
mod shard;
mod submission;

pub use self::merge::merge;
pub(crate) use self::set::{Set, has_shards, stores};
pub use self::shard::Shard;
