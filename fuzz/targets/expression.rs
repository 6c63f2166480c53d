#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| drop(cgtk_fuzz::expression(data)));
