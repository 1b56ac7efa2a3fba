//! Every command but `check`, run as a user would.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader};

use crate::common::{Folder, finish};

const FOREST: &str = "[[1,2,3],[0,0,4],[7,6,5]]";

#[test]
fn solve_answers_each_grid_on_a_line() {
    let here = Folder::new();
    assert_eq!(
        here.pipe(format!("{FOREST}\n[[0,2]]\n[[1,0,2]]"), "solve 675").ends(0, &[]).out,
        "6\n1\n-1\n"
    );
    assert_eq!(here.pipe("[[0,1],[1,1]]", "solve Matrix -").out, "[[0,1],[1,2]]\n");
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    here.write("windows.txt", utf_16("\u{feff}输入：[[1,2]]\r\n"));
    assert_eq!(here.run("solve forest windows.txt").out, "1\n");
    here.write("unmarked.txt", utf_16("1 2\r\n"));
    here.run("solve forest unmarked.txt").ends(2, &["unmarked.txt"]);
}

#[test]
fn bad_usage_and_bad_input_exit_2_with_the_cause() {
    let here = Folder::new();
    here.run("solve forrest").ends(2, &["similar value exists: 'forest'"]);
    here.run("solve forest nowhere.txt").ends(2, &["cannot read nowhere.txt"]);
    here.run("solve forest .").ends(2, &["cannot read ."]);
    here.run("gen snakes --edge chained-ladder").ends(2, &["It has: chained-ladders"]);
    here.run("run --time nan").ends(2, &["number of seconds"]);
    here.run("run --jobs 0").ends(2, &["--jobs"]);
    here.run("corpus replay --corpus nowhere").ends(2, &["nowhere does not exist"]);
    here.pipe(FOREST, "corpus add forest --name a").ends(2, &["--corpus DIR"]);
    here.pipe(FOREST, "corpus add forest --name ../a --corpus c").ends(2, &["a name is"]);
    let ran = here.pipe("[[2]]\n[[2,2]]", "solve forest").ends(2, &["input 2", "both 2 tall"]);
    assert_eq!(ran.out, "0\n");
}

#[test]
fn explanations_show_the_route() {
    let here = Folder::new();
    let explain =
        |grid: &str, problem: &str| here.pipe(grid, &format!("solve {problem} --explain"));
    explain("[[1,1,0],[1,1,1],[1,2,1]]", "stones")
        .ends(0, &["stone 1: (2,1) → (1,1) → (0,1) → (0,2), 3 moves"]);
    explain("[[1,0,2],[1,1,1]]", "forest")
        .ends(0, &["leg 1: tree 2 at (0,2), 4 steps ↓1 →2 ↑1", "0  ↓ # X\n  1  → → ↑"]);
    explain("[[1,0,2],[1,0,1]]", "forest")
        .ends(0, &["Tree 2 at (0,2), marked X, cannot be reached", "o # X"]);
    explain("[[0,1,1]]", "matrix").ends(0, &["0  0 1 2", "(0,2), 2 steps from the 0 at (0,0)"]);
    explain("[[-1,9,-1],[-1,-1,-1],[-1,-1,8]]", "snakes")
        .ends(0, &["from 3 ends on 8, and does not go on to 9", "2 moves in all"]);
    explain("[[1,9,-1],[1,1,1],[-1,1,8]]", "snakes")
        .ends(0, &["ladder to 8 (the ladder from 8 to 9 is not taken"]);
    explain("[[1,1,-1],[1,1,1],[-1,1,1]]", "snakes").ends(0, &["can only ever stand on 1."]);
}

#[test]
fn the_largest_explanations_stay_readable() {
    let here = Folder::new();
    for (problem, edge) in [
        ("forest", "full-size"),
        ("matrix", "longest-row"),
        ("matrix", "longest-column"),
        ("snakes", "long-game"),
    ] {
        for grid in here.run(&format!("gen {problem} --edge {edge} --seed 1 --count 8")).out.lines()
        {
            let page = here.pipe(grid, &format!("solve {problem} --explain")).ends(0, &[]).out;
            assert!(
                page.lines().count() < 200 && page.lines().all(|line| line.chars().count() <= 80),
                "{page}"
            );
        }
    }
}

#[test]
fn colour_is_for_terminals_and_obeys_no_color() {
    let here = Folder::new();
    let coloured = |variables: &[(&str, &str)]| {
        let mut command = here.command(&["solve", "forest", "--explain"]);
        finish(command.envs(variables.iter().copied()), FOREST.as_bytes()).out.contains('\x1b')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn gen_repeats_with_its_seed_and_both_formats_read_back() {
    let here = Folder::new();
    for problem in ["stones", "forest", "matrix", "snakes"] {
        let generate = |more: &str| {
            here.run(&format!("gen {problem} --count 300 --seed {more}")).ends(0, &[]).out
        };
        let (json, plain) = (generate("5"), generate("5 --format plain"));
        assert_eq!(json, generate("5"));
        assert_ne!(json, generate("6"));
        let answers = here.pipe(json, &format!("solve {problem}")).ends(0, &[]).out;
        assert_eq!(answers.lines().count(), 300);
        assert_eq!(here.pipe(plain, &format!("solve {problem} --format plain")).out, answers);
    }
    let unsolvable = here.run("gen snakes --edge unsolvable --count 3").out;
    assert_eq!(here.pipe(unsolvable, "solve snakes").out, "-1\n-1\n-1\n");
}

#[test]
fn a_closed_pipe_ends_gen_quietly() {
    let here = Folder::new();
    let mut child = here.command(&["gen", "snakes", "--count", "1000000000"]).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn run_gives_the_same_grids_on_any_number_of_threads_and_writes_nothing_unasked() {
    let here = Folder::new();
    let tables = |jobs| {
        here.run(&format!("run stones snakes --seed 9 --cases 700 --jobs {jobs} --full"))
            .ends(0, &["seed 9", "24,310 tiny and 700 generated"])
            .out
    };
    assert_eq!(tables(1), tables(3));
    here.run("corpus replay").ends(0, &["0 failures"]);
    here.run("list 909").ends(0, &["chained-ladders", "follows-chains"]);
    here.run("completions bash").ends(0, &["_gridfuzz"]);
    assert_eq!(here.names("."), [""; 0]);
}

#[test]
fn run_seeds_an_empty_corpus_once_and_spares_other_files() {
    let here = Folder::new();
    let own = "why: Mine.\nanswer: 3\ngrid: [[1,1,0],[1,1,1],[1,2,1]]\n";
    here.write("c/stones/already-spread.txt", own);
    here.run("run stones --cases 0 --corpus c --full")
        .ends(0, &["saved c/stones/already-spread-2.txt"]);
    here.run("corpus list stones --corpus c").ends(0, &["lacking nothing"]);
    assert!(here.read("c/stones/nearest-is-wrong.txt").contains("mistakes: greedy-nearest"));

    let files = here.names("c/stones");
    here.run("run stones --cases 100 --corpus c").ends(0, &[]);
    here.run("corpus shrink stones --corpus c").ends(0, &[]);
    assert_eq!(
        (here.names("c/stones"), here.read("c/stones/already-spread.txt")),
        (files, own.into())
    );

    here.write("file", "");
    assert!(
        here.run("run stones --cases 0 --corpus file/c")
            .ends(0, &[])
            .err
            .contains("warning: not saved")
    );
}

#[test]
fn a_bad_corpus_file_is_named() {
    let here = Folder::new();
    here.write("c/forest/off.txt", format!("why: Off by one.\nanswer: 7\ngrid: {FOREST}\n"));
    for command in ["corpus replay", "run forest --cases 0"] {
        here.run(&format!("{command} --corpus c"))
            .ends(1, &["c/forest/off.txt gives a wrong answer", "expected  6"]);
    }
    here.write("c/forest/off.txt", FOREST);
    here.run("corpus replay --corpus c").ends(2, &["c/forest/off.txt: line 1"]);
}

#[test]
fn a_wrong_stored_answer_is_named_and_neither_trusted_nor_overwritten() {
    let here = Folder::new();
    let wrong =
        "why: Why.\nkept-for: edge walled-off-tree\nanswer: -1\ngrid: [[1,1,1,90],[1,1,0,1]]\n";
    here.write("c/forest/a.txt", wrong);
    let named =
        "c/forest/a.txt is wrong, and is passed over: its answer is -1, and the reference's 3";
    here.run("corpus shrink forest --corpus c").ends(1, &[named]);
    here.run("corpus list forest --corpus c").ends(1, &[named, "walled-off-tree, "]);
    here.run("corpus export out forest --format oj --corpus c").ends(1, &[named, "0 cases"]);
    assert_eq!(here.read("c/forest/a.txt"), wrong);
    here.run("run forest --cases 0 --seed 4 --corpus c")
        .ends(1, &["replay    gridfuzz run forest --seed 4 --cases 0 --corpus=c\n"]);
}

#[test]
fn a_folder_that_is_no_corpus_does_not_pass_for_an_empty_one() {
    let here = Folder::new();
    here.pipe(FOREST, "corpus add forest --name a --corpus c").ends(0, &[]);
    here.run("corpus replay forest --corpus c/forest").ends(2, &["a.txt", "the folder above"]);
    here.run("corpus shrink --corpus c/forest").ends(2, &["a.txt", "the folder above"]);
    assert_eq!(here.names("c/forest"), ["a.txt"]);
    here.write("c/forest/old/b.txt", here.read("c/forest/a.txt"));
    assert!(here.run("corpus replay --corpus c").err.contains("passed over: c/forest/old: "));
    assert!(here.run("corpus replay --corpus .").err.contains("passed over ./c"));
    here.write("c/notes.txt", "Not a case.");
    here.run("corpus replay --corpus c").ends(0, &["snakes: 0 cases", "forest: 1 case"]);
    here.write("c/snakes", "A file cannot be read as a folder, even by root.");
    here.run("corpus replay --corpus c").ends(2, &["c/snakes: "]);
    here.run("corpus replay --corpus c/notes.txt").ends(2, &["c/notes.txt: "]);
}

#[test]
fn export_writes_what_other_tools_read_and_leaves_disputed_grids_out() {
    let here = Folder::new();
    here.pipe("[[1,2],[0,3]] [[0,2]]", "corpus add forest --name a --corpus c").ends(0, &[]);
    here.pipe("[[0,1],[1,1]] [[0]]", "corpus add matrix --name b --corpus c").ends(0, &[]);
    for (format, answer) in [("oj", "out"), ("kattis", "ans")] {
        here.run(&format!("corpus export {format} forest matrix --format {format} --corpus c"))
            .ends(0, &["1 case, leaving out 1 with a blocked origin"]);
        assert_eq!(here.names(&format!("{format}/forest")).len(), 2);
        assert_eq!(here.read(&format!("{format}/forest/a.in")), "2 2\n1 2\n0 3\n");
        assert_eq!(here.read(&format!("{format}/forest/a.{answer}")), "2\n");
        assert_eq!(here.read(&format!("{format}/matrix/b.{answer}")), "0 1\n1 2\n");
    }
    here.run("corpus export c --format leetcode --corpus c").ends(2, &["the corpus itself"]);
    here.write("out/matrix/testcases.txt", "input:\n[[0,0]]\noutput:\n");
    for _ in 0..2 {
        here.run("corpus export out matrix --format leetcode --corpus c").ends(0, &[]);
    }
    assert_eq!(
        here.read("out/matrix/testcases.txt"),
        "input:\n[[0,0]]\noutput:\n\ninput:\n[[0]]\noutput:\n[[0]]\n\ninput:\n[[0,1],[1,1]]\noutput:\n[[0,1],[1,2]]\n"
    );
}

#[test]
fn add_stores_all_or_nothing_and_never_overwrites() {
    let here = Folder::new();
    let add = |text: &str, name: &str| {
        here.pipe(text, &format!("corpus add forest --name {name} --corpus c"))
    };
    add(&format!("Input: forest = {FOREST}\nOutput: 99\n[[2,3]]"), "ring")
        .ends(0, &["ring.txt", "ring-2.txt"]);
    assert!(here.read("c/forest/ring.txt").contains("answer: 6\n"));
    add("[[2]]", "ring").ends(2, &["exists already"]);
    add("[[2]]\n[[1]]", "half").ends(2, &["no tree"]);
    add(FOREST, "twin").ends(0, &["c/forest/ring.txt holds this input already"]);
    assert_eq!(here.names("c/forest"), ["ring-2.txt", "ring.txt"]);
}

#[test]
fn exported_seeds_import_into_a_corpus_that_lacks_nothing() {
    let here = Folder::new();
    here.run("corpus export seeds").ends(0, &[]);
    assert_eq!(here.names("seeds"), here.names(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus")));
    here.run("corpus import stones seeds/stones --corpus c")
        .ends(0, &["saved c/stones/", "0 failing"]);
    here.run("corpus list stones --corpus c").ends(0, &["lacking nothing"]);
}

#[test]
fn shrink_finishes_what_was_saved_and_keeps_the_comments() {
    let here = Folder::new();
    here.write("c/forest/a.txt", "# Note.\nwhy: Why.\nkept-for: edge walled-off-tree\nanswer: -1\ngrid: [[1,1,0,90],[1,1,0,1]]\n");
    here.run("corpus shrink forest --corpus c").ends(0, &["1 of 1 case shrunk"]);
    let text = here.read("c/forest/a.txt");
    assert!(text.starts_with("# Note.\n") && text.ends_with("grid: [[1,0,2]]\n"), "{text}");
}

/// Each of `small` is a mistake, with the most cells and the most filled ones that it may shrink to.
fn every_mistake_is_found(problems: &str, count: usize, small: &[(&str, u64, u64)]) {
    let line = format!("mistakes {problems} --json --seeds 2 --time 3600");
    let scores = Folder::new().run(&line).ends(0, &[]).json();
    assert_eq!(scores.len(), count);
    assert!(scores.iter().all(|score| score["found"] == 2 && score["corpus_exposes"] == true));
    for &(mistake, cells, filled) in small {
        let score = scores.iter().find(|score| score["mistake"] == mistake).unwrap();
        for find in score["finds"].as_array().unwrap() {
            let is_at_most = |field: &str, most| find[field].as_u64().unwrap() <= most;
            assert!(is_at_most("cells", cells) && is_at_most("filled", filled), "{score}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_mistake_on_small_grids_is_found_and_shrunk_small() {
    let small =
        [("one-visited-mark", 9, 2), ("forward-only-dp", 16, 16), ("at-most-n-moves", 16, 16)];
    every_mistake_is_found("stones snakes", 15, &small);
}

#[test]
#[ignore = "slow"]
fn every_mistake_on_large_grids_is_found_and_shrunk_small() {
    let small = [
        ("no-zero-step-leg", 1, 1),
        ("five-bit-coordinate", 66, 1),
        ("sixteen-bit-total", 1_000, 1_000),
    ];
    every_mistake_is_found("forest matrix", 23, &small);
}
