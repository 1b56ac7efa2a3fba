#![no_main]

use golf::maze::{RULES, by_relaxing, steps_up_to_255};

gridfuzz::fuzz_target!(RULES, steps_up_to_255, by_relaxing);
