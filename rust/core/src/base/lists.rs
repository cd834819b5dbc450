//! Lists that start with one item and are then pushed to.

/// `vec![first]` with room for so many more, which spares the copies of growing by steps.
pub fn starting_with<T>(first: T, more: usize) -> Vec<T> {
    let mut list = Vec::with_capacity(1 + more);
    list.push(first);
    list
}
