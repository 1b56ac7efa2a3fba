//! Properties that every problem must have, and the extremes that its generator must reach.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};

use crate::common::CORPUS;
use crate::{Case, Dice, Forest, Grid, Matrix, Problem, Snakes, Stones};
use gridfuzz_core::corpus::{Corpus, Stored, is_case_file};
use gridfuzz_core::generate::paths::Terrain;
use gridfuzz_core::generate::schedule::{Size, numbered};
use gridfuzz_core::harness::{Failure, Goal, Limits, Setup};
use gridfuzz_core::model::Input;
use gridfuzz_core::typed::adapter::spec_of;

macro_rules! properties {
    ($problem:ty: $($property:ident),*) => {$(
        #[test]
        fn $property() { super::$property::<$problem>(); }
    )*};
}

macro_rules! problems {
    ($($module:ident::$problem:ident,)*) => {
        const NAMES: &[&str] = &[$(crate::$problem::NAME),*];
        $(
            impl Textbook for crate::$problem {
                const TEXTBOOK: fn(&Case<Self>) -> Self::Answer = crate::$module::textbook;
            }

            mod $module {
                properties!(crate::$problem:
                    any_bytes_make_a_case_that_encodes_back,
                    solvers_and_relations_hold,
                    the_corpus_replays,
                    the_corpus_alone_shows_every_edge_and_exposes_every_mistake,
                    the_textbook_is_right_and_certificates_agree,
                    aimed_grids_are_no_larger_than_asked,
                    the_fuzz_target_names_every_fast_solver
                );
            }
        )*
    };
}
include!(concat!(env!("OUT_DIR"), "/problems.rs"));

fn generated<P: Problem>(seed: u64, count: u64) -> impl Iterator<Item = Case<P>> {
    let spec = spec_of::<P>();
    (0..count).map(move |index| Case::new(numbered(&spec, seed, index).grid().clone()).unwrap())
}

fn tiny<P: Problem>() -> impl Iterator<Item = Case<P>> {
    P::tiny().flat_map(Case::new)
}

fn committed<P: Problem>() -> (Setup, Vec<Stored>) {
    let setup = Setup::new(Arc::new(spec_of::<P>()));
    let corpus = Corpus::at(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus"));
    let cases = corpus.load(&setup.spec).unwrap_or_else(|error| panic!("{error}"));
    (setup, cases)
}

/// So dropping a file into `corpus/` adds a test.
fn the_corpus_replays<P: Problem>() {
    let (setup, cases) = committed::<P>();
    assert!(!cases.is_empty());
    for stored in cases {
        let (case, origin) =
            (Case::new(stored.input.grid().clone()).unwrap(), stored.origin.clone());
        // Beyond this, the reference would take minutes, and the replay's certificate must do.
        if P::work(&case) < 300_000 {
            let agrees = Some(&P::reference(&case)) == stored.answer.downcast();
            assert!(agrees, "{origin}: the reference gives another answer");
        }
        let found = setup.find(move |session| {
            Ok(session.step(&mut Limits::in_process(), &stored.input, Some(&stored))?.finding())
        });
        if let Some(finding) = found.unwrap() {
            panic!("{origin}\n{}", Failure::new(&setup.spec, finding));
        }
    }
}

#[test]
fn no_file_lies_where_it_would_not_be_replayed() {
    for (folder, name, _) in CORPUS.iter().filter(|(_, name, _)| !name.starts_with('.')) {
        let known = NAMES.contains(folder);
        assert!(
            known && is_case_file(name.as_ref()),
            "corpus/{folder}/{name} is not corpus/<problem>/<name>.txt"
        );
    }
}

fn the_corpus_alone_shows_every_edge_and_exposes_every_mistake<P: Problem>() {
    let (Setup { spec, .. }, cases) = committed::<P>();
    let inputs: HashSet<_> = cases.iter().map(|stored| &stored.input).collect();
    assert_eq!(inputs.len(), cases.len(), "two files hold the same grid");
    let lacking = Goal::lacking(&spec, &cases).into_iter().map(|goal| goal.name(&spec));
    assert_eq!(lacking.collect::<Vec<_>>(), [""; 0]);
}

fn any_bytes_make_a_case_that_encodes_back<P: Problem>() {
    let decode = |bytes: &[u8]| Case::<P>::arbitrary_take_rest(Unstructured::new(bytes)).unwrap();
    for (index, case) in (0..).zip(generated::<P>(1, 3_000)) {
        let mut bytes = case.to_bytes();
        assert_eq!(decode(&bytes), case);
        Dice::seeded(2, index, |dice| {
            let at = dice.index(bytes.len());
            bytes[at] = dice.pick(0..=255) as u8;
            bytes.truncate(bytes.len() - dice.one_of(&[0, 0, at, bytes.len()]));
        });
        let damaged = decode(&bytes);
        assert_eq!(P::validate(&damaged), Ok(()));
        assert_eq!(decode(&damaged.to_bytes()), damaged);
    }
}

fn solvers_and_relations_hold<P: Problem>() {
    let mut session = Setup::new(Arc::new(spec_of::<P>())).session(Default::default());
    for case in tiny::<P>().chain(generated(3, 3_000)) {
        let finding =
            session.find_fault(&Input::new(case.grid().clone()), Limits::in_process()).unwrap();
        assert!(finding.is_none(), "{case}: {:?}", finding.map(|finding| finding.fault));
    }
}

trait Textbook: Problem {
    const TEXTBOOK: fn(&Case<Self>) -> Self::Answer;
}

fn the_textbook_is_right_and_certificates_agree<P: Textbook>() {
    for case in generated::<P>(4, 400).filter(|case| P::work(case) < 10_000) {
        let answer = P::reference(&case);
        assert_eq!(P::TEXTBOOK(&case), answer, "{case}");
        assert!(P::certified(&case).is_none_or(|certified| certified == answer), "{case}");
    }
}

fn aimed_grids_are_no_larger_than_asked<P: Problem>() {
    for cells in 9..600 {
        let case = Size::Near(cells).seeded(&spec_of::<P>(), 5, cells as u64);
        assert!(case.area() <= cells, "{cells}: {case}");
    }
}

fn the_fuzz_target_names_every_fast_solver<P: Problem>() {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz");
    // A package has no fuzz crate.
    if !fuzz.exists() {
        return;
    }
    let target = fs::read_to_string(fuzz.join(format!("fuzz_targets/{}.rs", P::NAME))).unwrap();
    let named = target.lines().filter_map(|line| line.strip_prefix("//! - `")?.split('`').next());
    let solvers = P::OTHER_SOLVERS.iter().map(|solver| solver.name).chain(["solve"]);
    assert_eq!(named.collect::<HashSet<_>>(), solvers.collect());
}

#[test]
fn the_tiny_grids_are_all_there_once() {
    fn distinct<P: Problem>() -> usize {
        let all: Vec<Grid> = tiny::<P>().map(|case| case.grid().clone()).collect();
        assert!(all.is_sorted_by_key(Grid::area));
        assert_eq!(all.iter().collect::<HashSet<_>>().len(), all.len());
        all.len()
    }
    let shapes = |cells: usize| (1..=cells).filter(|&rows| cells.is_multiple_of(rows)).count();
    // k ordered trees on n cells, and ground or an obstacle on the rest.
    let forests =
        |n: usize| (1..=n).map(|k| (n - k + 1..=n).product::<usize>() << (n - k)).sum::<usize>();
    assert_eq!(distinct::<Stones>(), 24_310);
    assert_eq!(distinct::<Forest>(), (1..=6).map(|n| shapes(n) * forests(n)).sum::<usize>());
    assert_eq!(distinct::<Matrix>(), (1..=12).map(|n| shapes(n) * ((1 << n) - 1)).sum::<usize>());
    assert_eq!(distinct::<Snakes>(), 25 + 1 + 7 * 9 + 21 * 81 + 35 * 729);
    assert_eq!(tiny::<Stones>().map(|case| Stones::reference(&case)).max(), Some(18));
}

#[test]
fn a_broken_rule_is_named_with_its_cell() {
    fn refusal<P: Problem>(grid: &str) -> String {
        Case::<P>::new(serde_json::from_str(grid).unwrap()).unwrap_err().to_string()
    }
    let row = |length, cell| Grid::filled(1, length, cell).to_string();
    for (refusal, rule) in [
        (refusal::<Stones>("[[9]]"), "the grid is 1×1, but it must be 3×3"),
        (refusal::<Stones>("[[1,1,1],[1,1,1],[3,-1,1]]"), "the value at (2,1) is below 0"),
        (refusal::<Forest>("[[1,0]]"), "there is no tree (a value above 1)"),
        (
            refusal::<Forest>(&row(51, 1)),
            "the grid is 1×51, but neither side may be longer than 50",
        ),
        (refusal::<Matrix>("[[0,2]]"), "the value at (0,1) is above 1"),
        (refusal::<Matrix>("[[1]]"), "no cell holds a 0"),
        (
            refusal::<Matrix>(&row(10_001, 0)),
            "the grid is 1×10001, but it may have at most 10,000 cells",
        ),
        (refusal::<Snakes>("[[-1]]"), "the grid is 1×1, but a board is square, from 2×2 to 20×20"),
        (refusal::<Snakes>("[[-1,5],[-1,-1]]"), "the value at (0,1) is above 4"),
        (refusal::<Snakes>("[[-1,-1],[2,-1]]"), "square 1, at (1,0), must hold -1"),
        (
            refusal::<Snakes>("[[-1,0],[-1,-1]]"),
            "the value at (0,1) is 0, but it must be -1 or a square from 1 to 4",
        ),
    ] {
        assert_eq!(refusal, rule);
    }
}

/// What to look for, and in how many grids at least.
type Extreme<P> = (&'static str, usize, fn(&Case<P>, &<P as Problem>::Answer) -> bool);

fn reaches<P: Problem>(extremes: &[Extreme<P>]) {
    let solved: Vec<_> = generated::<P>(0, 20_000).map(|case| (P::solve(&case), case)).collect();
    assert!(solved.iter().filter(|(_, case)| case.area() <= 100).count() > 15_000);
    for (what, least, shows) in extremes {
        let count = solved.iter().filter(|(answer, case)| shows(case, answer)).take(*least).count();
        assert_eq!(count, *least, "{what}");
    }
}

#[test]
fn forests_reach_their_extremes() {
    fn heights(case: &Grid) -> Vec<i32> {
        let mut heights: Vec<i32> = case.cells().iter().copied().filter(|&cell| cell > 1).collect();
        heights.sort_unstable();
        heights
    }
    reaches::<Forest>(&[
        ("solvable", 10_000, |_, &steps| steps >= 0),
        ("unsolvable", 400, |_, &steps| steps < 0),
        ("1×50", 10, |case, _| (case.rows(), case.cols()) == (1, 50)),
        ("50×1", 10, |case, _| (case.rows(), case.cols()) == (50, 1)),
        ("50×50", 10, |case, _| case.area() == 2500),
        ("a total over 500,000", 5, |_, &steps| steps > 500_000),
        ("huge and close", 10, |case, _| heights(case).ends_with(&[999_999_999, 1_000_000_000])),
        ("huge and apart", 10, |case, _| {
            heights(case).windows(2).any(|two| two[0] > 1 << 28 && two[1] - two[0] > 1 << 28)
        }),
        ("a leg over 1,000", 10, |case, &steps| {
            let first = heights(case)[0];
            let tree = case.cells().iter().position(|&cell| cell == first).unwrap();
            steps > 1000 && Terrain::new(case, |cell| cell > 0).distances(&[0])[tree] > 1000
        }),
    ]);
}

#[test]
fn matrices_reach_their_extremes() {
    reaches::<Matrix>(&[
        ("1×10000", 10, |case, _| case.cols() == 10_000),
        ("10000×1", 10, |case, _| case.rows() == 10_000),
        ("100×100", 10, |case, _| (case.rows(), case.cols()) == (100, 100)),
        ("a distance over 9,000", 10, |_, answer| {
            answer.cells().iter().any(|&steps| steps > 9_000)
        }),
    ]);
}

#[test]
fn boards_reach_their_extremes() {
    reaches::<Snakes>(&[
        ("unsolvable", 400, |_, &moves| moves < 0),
        ("2×2", 10, |case, _| case.rows() == 2),
        ("20×20", 10, |case, _| case.rows() == 20),
        // Past the 67 moves of an empty board, every 6 squares gained again took a snake.
        ("over 300 moves, so many snakes", 10, |_, &moves| moves > 300),
    ]);
}
