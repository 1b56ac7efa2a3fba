//! Any text is a description or is refused, and the inputs made from a description keep its rules.

#![no_main]

libfuzzer_sys::fuzz_target!(
    |text: &str| gridfuzz_core::described::testing::assert_keeps_its_rules(text)
);
