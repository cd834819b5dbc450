//! A conversion makes thousands of small allocations and a few large ones, which the system's allocator maps afresh.

use mimalloc::{MiMalloc, option_set, sys};

#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// By default mimalloc takes addresses a gigabyte at a time, keeps those of the largest tables, and takes double for a table that
/// grows. A huge page would then fail under `ulimit -v` with half its memory unused. The sizes are in KiB.
pub fn spare_address_space() {
    option_set(sys::mi_option_arena_reserve, 128 << 10);
    option_set(sys::mi_option_arena_max_object_size, 256 << 10);
    option_set(sys::mi_option_remap_threshold, 0);
}
