//! The notation of formulas. docs/descriptions.md lists its forms.
//!
//! It refuses what can be read two ways, and `unclear` then shows both.

use std::ops::RangeInclusive;

use winnow::ascii::{digit1, float, space0, space1};
use winnow::combinator::{
    alt, delimited, eof, not, opt, preceded, repeat, separated, separated_foldl1, separated_pair,
    terminated,
};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::syntax::{Along, Comparator, Filter, Motion, Operator, Order, Rule, Term};
use crate::model::Symmetry;

type Parsed<T> = Result<T, EmptyError>;

/// More digits than this are beyond 64 bits by far.
const MOST_DIGITS: usize = 25;

/// Words that join the parts of a rule, and so name nothing.
const KEYWORDS: [&str; 6] = ["is", "are", "or", "and", "in", "either"];

pub(crate) fn parse(mut text: &str) -> Option<Rule> {
    let mut rule = alt((
        whole(alt((leeway, symmetric))),
        whole(files),
        whole(terminated(name, (mark("[i].length"), words("varies"))).map(Rule::Words)),
        whole(alt((stdin, tests, total))),
        whole(sorted),
        whole(alt((distinct, distinct_rows))),
        whole(absolute),
        whole(choice),
        whole(chain),
    ));
    rule.parse_next(&mut text).ok()
}

fn whole<'a>(
    rule: impl Parser<&'a str, Rule, EmptyError>,
) -> impl Parser<&'a str, Rule, EmptyError> {
    terminated(rule, (space0, eof))
}

fn mark<'a>(text: &'static str) -> impl Parser<&'a str, (), EmptyError> {
    (space0, text).void()
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn words<'a>(text: &'static str) -> impl Parser<&'a str, (), EmptyError> {
    (mark(text), not(one_of(is_word_character))).void()
}

fn name(text: &mut &str) -> Parsed<String> {
    let is_name = |word: &str| !word.starts_with(char::is_numeric) && !KEYWORDS.contains(&word);
    preceded(space0, take_while(1.., is_word_character))
        .verify(is_name)
        .map(String::from)
        .parse_next(text)
}

fn stdin(text: &mut &str) -> Parsed<Rule> {
    let line = repeat::<_, _, Vec<_>, _, _>(1.., alt((number, item)));
    preceded(mark("stdin:"), separated(1.., line, mark(";"))).map(Rule::Stdin).parse_next(text)
}

fn tests(text: &mut &str) -> Parsed<Rule> {
    let bound = || term.verify(Term::is_constant);
    let count = (bound(), delimited(mark("<="), name, mark("<=")), bound());
    preceded(mark("tests:"), count)
        .map(|(low, name, high)| Rule::Tests(low, name, high))
        .parse_next(text)
}

/// A lone name may be a list's, and then this is no total. `Statement` settles that.
fn total(text: &mut &str) -> Parsed<Rule> {
    let added = term.verify(|it: &Term| it.bare_name().is_none());
    let parts = (delimited(mark("sum("), added, mark(")")), preceded(mark("<="), term));
    parts.map(|(added, bound)| Rule::Total(added, bound)).parse_next(text)
}

fn files(text: &mut &str) -> Parsed<Rule> {
    let is_plain = |character| is_word_character(character) || ".-".contains(character);
    let file =
        || preceded(space0, take_while(1.., is_plain)).verify(|it: &str| !it.starts_with('.'));
    let (input, output) = preceded(mark("files:"), (file(), file())).parse_next(text)?;
    (input != output).then(|| Rule::Files([input.into(), output.into()])).ok_or(EmptyError)
}

fn leeway(text: &mut &str) -> Parsed<Rule> {
    // `10-6` has lost its superscript.
    let power = alt((delimited("10^(-", digit1, ")"), preceded(("10", opt("^"), "-"), digit1)));
    let power = power.parse_to().map(|exponent: i32| 10f64.powi(-exponent));
    let tolerance = alt((power, float)).verify(|it: &f64| 0.0 < *it && *it < 1.0);
    let points = alt((words("answer is a point"), words("answer is a list of points")));
    let origin = opt(words("counted from 1")).map(|it| i64::from(it.is_some()));
    alt((
        words("answer in any order").value(Rule::AnyOrder),
        words("answer is a grid").value(Rule::AnswerMoves(Motion::AsGrid)),
        preceded(points, origin).map(|origin| Rule::AnswerMoves(Motion::AsPoints { origin })),
        words("answer never varies").value(Rule::OneAnswer),
        words("answer in any case").value(Rule::AnyCase),
        preceded((words("answer within"), space0), tolerance).map(Rule::Within),
    ))
    .parse_next(text)
}

fn symmetric(text: &mut &str) -> Parsed<Rule> {
    let symmetry = alt((
        words("transposed").value(Symmetry::TRANSPOSED),
        words("mirrored").value(Symmetry::MIRRORED),
        alt((words("turned"), words("rotated"))).value(Symmetry::TURNED),
    ));
    let joiner = repeat::<_, _, (), _, _>(1..=2, alt((mark(","), words("or"))));
    let grid = delimited((words("answer is the same when"), opt(words("the"))), name, words("is"));
    (grid, separated(1.., symmetry, joiner))
        .map(|(grid, symmetries)| Rule::Symmetric(grid, symmetries))
        .parse_next(text)
}

fn sorted(text: &mut &str) -> Parsed<Rule> {
    let along = alt((
        words("rows of").value(Along::Rows),
        words("columns of").value(Along::Columns),
        words("cells of").value(Along::Cells),
    ));
    let (along, name, ()) = (along, name, words("are sorted")).parse_next(text)?;
    let strict = opt(words("strictly")).parse_next(text)?.is_some();
    let descending = opt(words("descending")).parse_next(text)?.is_some();
    Ok(Rule::Sorted(name, Order { along, strict, descending }))
}

fn distinct(text: &mut &str) -> Parsed<Rule> {
    let (name, filter) =
        delimited(mark("distinct("), (name, opt(filter)), mark(")")).parse_next(text)?;
    Ok(Rule::Distinct(name, filter))
}

/// `distinct(rows of cells)`, or for some columns `distinct(cells[i][0], cells[i][1])`.
fn distinct_rows(text: &mut &str) -> Parsed<Rule> {
    let column = (name, delimited(("[", name, "]["), digit1.parse_to(), "]"));
    let columns = separated(1.., column, mark(",")).verify_map(|columns: Vec<(String, usize)>| {
        let is_one_list = columns.iter().all(|it| it.0 == columns[0].0);
        is_one_list.then(|| (columns[0].0.clone(), columns.iter().map(|it| it.1).collect()))
    });
    let all = preceded(words("rows of"), name).map(|name| (name, Vec::new()));
    let (name, columns) =
        delimited(mark("distinct("), alt((all, columns)), mark(")")).parse_next(text)?;
    Ok(Rule::DistinctRows(name, columns))
}

fn filter(text: &mut &str) -> Parsed<Filter> {
    (comparison, term.map(Box::new)).parse_next(text)
}

/// `|x| <= 9` and `abs(x) <= 9` are two bounds.
fn absolute(text: &mut &str) -> Parsed<Rule> {
    let subject =
        alt((delimited(mark("|"), term, mark("|")), delimited(mark("abs("), term, mark(")"))));
    let below = comparison.verify(|it| matches!(it, Comparator::AtMost | Comparator::Less));
    let (subjects, below, bound) =
        (separated(1.., subject, mark(",")), below, term).parse_next(text)?;
    let negated = Term::operation(Term::Number(0), Operator::Subtract, bound.clone());
    Ok(Rule::Chain(vec![vec![negated], subjects, vec![bound]], vec![below, below]))
}

fn choice(text: &mut &str) -> Parsed<Rule> {
    // With `or`, it might be enough for one of them to keep the rule.
    let each = repeat::<_, _, (), _, _>(1..=2, alt((mark(","), words("and"))));
    let subjects: Vec<Term> = separated(1.., term, each).parse_next(text)?;
    (alt((words("is"), words("are"))), opt(words("either"))).parse_next(text)?;
    if let Some(remainder) =
        opt(alt((words("even").value(0), words("odd").value(1)))).parse_next(text)?
    {
        let halved = |subject| Term::operation(subject, Operator::Remainder, Term::Number(2));
        let lists = vec![subjects.into_iter().map(halved).collect(), vec![Term::Number(remainder)]];
        return Ok(Rule::Chain(lists, vec![Comparator::Equal]));
    }
    // `and` lists values, but beside a range it may ask for both.
    if text.contains(" and ") && text.contains("range") {
        return Err(EmptyError);
    }
    let joiner = repeat::<_, _, (), _, _>(1..=2, alt((mark(","), words("or"), words("and"))));
    let choices: Vec<Vec<_>> = separated(1.., ranges, joiner).parse_next(text)?;
    Ok(Rule::OneOf(subjects, choices.concat()))
}

fn ranges(text: &mut &str) -> Parsed<Vec<(Term, Term)>> {
    let [lower, upper, digits] =
        [b"az", b"AZ", b"09"].map(|&[first, last]| (Term::Character(first), Term::Character(last)));
    let range = delimited(mark("["), separated_pair(term, mark(","), term), mark("]"));
    alt((
        words("a lowercase English letter").value(vec![lower.clone()]),
        words("an uppercase English letter").value(vec![upper.clone()]),
        words("an English letter").value(vec![lower, upper]),
        words("a digit").value(vec![digits]),
        preceded(words("in the range"), range).map(|range| vec![range]),
        span.map(|range| vec![range]),
        preceded(not(digits_in_groups), one_value).map(|value| vec![(value.clone(), value)]),
    ))
    .parse_next(text)
}

/// `0-9` and `'a'-'f'`.
fn span(text: &mut &str) -> Parsed<(Term, Term)> {
    let has_plain_ends = |ends: &(Term, Term)| match ends {
        (Term::Number(low), Term::Number(high)) => low < high,
        ends => matches!(ends, (Term::Character(_), Term::Character(_))),
    };
    separated_pair(product, mark("-"), product).verify(has_plain_ends).parse_next(text)
}

/// Among values, `1,500` may be one or two.
fn digits_in_groups(text: &mut &str) -> Parsed<()> {
    let group =
        |digits: RangeInclusive<usize>| digit1.verify(move |it: &str| digits.contains(&it.len()));
    (space1, opt("-"), not("0"), group(1..=3), ",", group(3..=3)).void().parse_next(text)
}

/// A term that cannot be taken for a range with a hyphen, as `1-10^9` can and `2^31 - 1` cannot.
fn one_value(text: &mut &str) -> Parsed<Term> {
    let may_be_ends = |(low, high): &(Term, Term)| {
        let is_above_one = !matches!(low, Term::Number(..=1)) && low.negated().is_none();
        low.is_constant() && !(is_above_one && *high == Term::Number(1))
    };
    preceded(not(separated_pair(product, mark("-"), product).verify(may_be_ends)), term)
        .parse_next(text)
}

fn chain(text: &mut &str) -> Parsed<Rule> {
    let first = separated(1.., term, mark(",")).parse_next(text)?;
    let (mut lists, mut comparisons): (Vec<Vec<Term>>, _) = (vec![first], Vec::new());
    while let Some(comparison) = opt(comparison).parse_next(text)? {
        let operand = if comparison.direction().is_some() { term } else { one_value };
        lists.push(separated(1.., operand, mark(",")).parse_next(text)?);
        comparisons.push(comparison);
    }
    let is_sound = !comparisons.is_empty() && is_one_chain(&lists, &comparisons);
    is_sound.then_some(Rule::Chain(lists, comparisons)).ok_or(EmptyError)
}

/// Whether it cannot be two rules with a comma between them, or one that was pasted twice.
fn is_one_chain(lists: &[Vec<Term>], comparisons: &[Comparator]) -> bool {
    for (at, list) in lists.iter().enumerate() {
        let stands_again = |term: &Term| lists[..at].iter().flatten().any(|it| it == term);
        if list
            .iter()
            .any(|term| if term.is_constant() { list.len() > 1 } else { stands_again(term) })
        {
            return false;
        }
        if list.len() == 1 || at == 0 {
            continue;
        }
        // Two lists could be compared in pairs, as in `m, n == a, b`.
        if lists[at - 1].len() > 1
            || at < comparisons.len() && !lies_between_bounds(lists, comparisons, at)
        {
            return false;
        }
    }
    true
}

/// Whether the list at `at` stands as in `1 <= m, n <= k`, `k <= m, n <= 9` or `-k <= a, b <= k`.
fn lies_between_bounds(lists: &[Vec<Term>], comparisons: &[Comparator], at: usize) -> bool {
    let (before, after, direction) =
        (&lists[at - 1][0], &lists[at + 1][0], comparisons[at].direction());
    at == 1
        && direction.is_some()
        && direction == comparisons[0].direction()
        && (before.is_constant() || after.is_constant() || before.negated() == Some(after))
}

fn comparison(text: &mut &str) -> Parsed<Comparator> {
    alt((
        mark("<=").value(Comparator::AtMost),
        mark(">=").value(Comparator::AtLeast),
        mark("!=").value(Comparator::Unequal),
        mark("<").value(Comparator::Less),
        mark(">").value(Comparator::Greater),
        alt((mark("=="), mark("="))).value(Comparator::Equal),
    ))
    .parse_next(text)
}

fn term(text: &mut &str) -> Parsed<Term> {
    let sign = alt((mark("+").value(Operator::Add), mark("-").value(Operator::Subtract)));
    separated_foldl1(product, sign, Term::operation).parse_next(text)
}

fn product(text: &mut &str) -> Parsed<Term> {
    let operator = alt((
        mark("*").value(Operator::Multiply),
        mark("/").value(Operator::Divide),
        mark("%").value(Operator::Remainder),
    ));
    separated_foldl1(factor, operator, Term::operation).parse_next(text)
}

/// A minus sign binds less tightly than a power, so `-2^31` is negative.
fn factor(text: &mut &str) -> Parsed<Term> {
    if opt(mark("-")).parse_next(text)?.is_some() {
        return Ok(match factor(text)? {
            Term::Number(number) => Term::Number(-number),
            other => Term::operation(Term::Number(0), Operator::Subtract, other),
        });
    }
    let base = atom(text)?;
    if opt(mark("^")).parse_next(text)?.is_none() {
        return Ok(base);
    }
    Ok(Term::operation(base, Operator::Power, factor(text)?))
}

fn atom(text: &mut &str) -> Parsed<Term> {
    let is_printable = |character: char| (' '..='~').contains(&character);
    let character = delimited(mark("'"), one_of(is_printable), "'");
    let extreme = alt((mark("min(").value(Operator::Min), mark("max(").value(Operator::Max)));
    let extreme = (extreme, term, mark(","), term, mark(")"));
    alt((
        number,
        character.map(|character: char| Term::Character(character as u8)),
        delimited(mark("("), term, mark(")")),
        extreme.map(|(operator, left, (), right, ())| Term::operation(left, operator, right)),
        delimited(mark("count("), (name, filter), mark(")"))
            .map(|(name, of)| Term::Count(name, of)),
        delimited(mark("sum("), name, mark(")")).map(Term::Sum),
        item,
    ))
    .parse_next(text)
}

fn number(text: &mut &str) -> Parsed<Term> {
    // Digits that start with 0 are the rest of a number such as `100, 000`.
    let is_whole =
        |digits: &str| digits.len() <= MOST_DIGITS && (digits == "0" || !digits.starts_with('0'));
    let digits = || digit1.verify(is_whole).parse_to().map(Term::Number);
    let (number, exponent) =
        preceded(space0, (digits(), opt(preceded("e", digits())))).parse_next(text)?;
    not(one_of(is_word_character)).parse_next(text)?;
    let Some(exponent) = exponent else { return Ok(number) };
    let power = Term::operation(Term::Number(10), Operator::Power, exponent);
    Ok(Term::operation(number, Operator::Multiply, power))
}

fn item(text: &mut &str) -> Parsed<Term> {
    let name = name(text)?;
    let indexes: Vec<Term> = repeat(0.., delimited("[", term, mark("]"))).parse_next(text)?;
    Ok(match opt(alt((".length()", ".length", ".size()"))).parse_next(text)? {
        Some(_) => Term::Length(name, indexes.len()),
        None => Term::Item(name, indexes),
    })
}
