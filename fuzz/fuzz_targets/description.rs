#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| gridfuzz::assert_keeps_its_rules(text));
