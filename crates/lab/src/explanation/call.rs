//! A trace as the nested calls that left it.

use plylab_search::Visit;

/// A visit, with those that it made.
pub(super) struct Call {
    pub visit: Visit,
    pub calls: Vec<Call>,
}

impl Call {
    /// The calls at the root, in order.
    pub fn nest(trace: &[Visit]) -> Vec<Self> {
        let mut finished: Vec<Self> = Vec::new();
        for &visit in trace {
            let first_child = finished.partition_point(|call| call.visit.ply <= visit.ply);
            let calls = finished.split_off(first_child);
            finished.push(Self { visit, calls });
        }
        finished
    }
}
