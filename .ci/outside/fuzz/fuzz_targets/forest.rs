#![no_main]

gridfuzz::fuzz_target!(gridfuzz::Forest, golf::cut_off_tree_by_last_digits, seed = 1);
