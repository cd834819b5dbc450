//! Any page renders in every format, under every kind of task and budget.
#![no_main]

mod everything;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| everything::run(bytes));
