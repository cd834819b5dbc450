//! Any JSON object is refused, or is a page that renders.
#![no_main]

mod everything;

libfuzzer_sys::fuzz_target!(|json: &str| {
    if json.starts_with('{') {
        everything::run(json.as_bytes());
    }
});
