#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gridfuzz_core::described::assert_keeps_its_rules(text));
