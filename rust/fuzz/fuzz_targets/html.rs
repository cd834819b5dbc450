//! Any bytes are read or refused.
#![no_main]

use semdom_core::dev::read;
use semdom_core::{Input, Limits, ReadOptions};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = read(Input::Bytes(bytes.into()), &ReadOptions { limits: Limits::new(1 << 20), ..Default::default() });
});
