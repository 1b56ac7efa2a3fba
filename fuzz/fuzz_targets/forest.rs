#![no_main]

gridfuzz::fuzz_target!(gridfuzz::Forest);
