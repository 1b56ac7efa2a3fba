//! The notation of formulas. docs/descriptions.md lists its forms.
//!
//! It refuses what can be read two ways, and `unclear` then shows both.

use winnow::ascii::{digit1, space0};
use winnow::combinator::{
    alt, delimited, eof, not, opt, preceded, repeat, separated, separated_foldl1, separated_pair,
    terminated,
};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::phrases::pattern;
use super::syntax::{Along, Comparison, Filter, Operator, Order, Rule, Term};

type Parsed<T> = Result<T, EmptyError>;

/// More digits than this are beyond 64 bits by far.
const MOST_DIGITS: usize = 25;

/// Words that join the parts of a rule, and so name nothing.
const KEYWORDS: [&str; 6] = ["is", "are", "or", "and", "in", "either"];

pub(super) fn parse(mut text: &str) -> Option<Rule> {
    let any_order = words("answer in any order").value(Rule::AnyOrder);
    let mut rule = alt((
        whole(any_order),
        whole(stdin),
        whole(sorted),
        whole(distinct),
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

fn filter(text: &mut &str) -> Parsed<Filter> {
    (comparison, term.map(Box::new)).parse_next(text)
}

/// `|x| <= 9` and `abs(x) <= 9` are two bounds.
fn absolute(text: &mut &str) -> Parsed<Rule> {
    let subject =
        alt((delimited(mark("|"), term, mark("|")), delimited(mark("abs("), term, mark(")"))));
    let below = comparison.verify(|it| matches!(it, Comparison::AtMost | Comparison::Less));
    let (subjects, below, bound) =
        (separated(1.., subject, mark(",")), below, term).parse_next(text)?;
    let negated = Term::operation(Operator::Subtract, Term::Number(0), bound.clone());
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
        let halved = |subject| Term::operation(Operator::Remainder, subject, Term::Number(2));
        let lists = vec![subjects.into_iter().map(halved).collect(), vec![Term::Number(remainder)]];
        return Ok(Rule::Chain(lists, vec![Comparison::Equal]));
    }
    // `and` lists values, but beside a range it may ask for both. `1,500` may be one number.
    if text.contains(" and ") && text.contains("range")
        || pattern!(r"^[^\[]*\d,\d{3}\b").is_match(text)
    {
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
        value_or_span.map(|range| vec![range]),
    ))
    .parse_next(text)
}

/// `0-9` and `'a'-'f'` are ranges, and `n - 1` is one value. Any other hyphen could be either.
fn value_or_span(text: &mut &str) -> Parsed<(Term, Term)> {
    let (first, second) = (product, opt(preceded(mark("-"), product))).parse_next(text)?;
    let value = match (first, second) {
        (Term::Number(low), Some(Term::Number(high))) if low < high => {
            return Ok((Term::Number(low), Term::Number(high)));
        }
        (low @ Term::Character(_), Some(high @ Term::Character(_))) => return Ok((low, high)),
        (Term::Number(_), Some(_)) => return Err(EmptyError),
        (first, Some(less @ Term::Number(number))) if number == 1 || !first.is_constant() => {
            Term::operation(Operator::Subtract, first, less)
        }
        (_, Some(_)) => return Err(EmptyError),
        (first, None) => match opt(preceded(mark("+"), product)).parse_next(text)? {
            Some(more) => Term::operation(Operator::Add, first, more),
            None => first,
        },
    };
    Ok((value.clone(), value))
}

fn chain(text: &mut &str) -> Parsed<Rule> {
    // After `==`, `1-9` is likelier a range than a difference.
    if pattern!(r"[^<>]= ?\d+-(?:[2-9]|1[\d^])").is_match(text) {
        return Err(EmptyError);
    }
    let list = || separated(1.., term, mark(","));
    let first = list().parse_next(text)?;
    let rest: Vec<(Comparison, Vec<Term>)> = repeat(1.., (comparison, list())).parse_next(text)?;
    let (comparisons, mut lists): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
    lists.insert(0, first);
    is_one_chain(&lists, &comparisons).then_some(Rule::Chain(lists, comparisons)).ok_or(EmptyError)
}

/// Whether it cannot be two rules with a comma between them, or one that was pasted twice.
fn is_one_chain(lists: &[Vec<Term>], comparisons: &[Comparison]) -> bool {
    for (at, list) in lists.iter().enumerate() {
        let stands_again = |term: &Term| lists[..at].iter().flatten().any(|it| it == term);
        if list
            .iter()
            .any(|term| if term.is_constant() { list.len() > 1 } else { stands_again(term) })
        {
            return false;
        }
        // A list within a chain must lie between two bounds, as in `1 <= m, n <= k`.
        if list.len() > 1 && at > 0 && at < comparisons.len() {
            let direction = comparisons[at].direction();
            let has_a_number = lists[at - 1][0].is_constant() || lists[at + 1][0].is_constant();
            let is_symmetric = lists[at - 1][0].negated() == Some(&lists[at + 1][0]);
            if direction.is_none()
                || direction != comparisons[at - 1].direction()
                || !has_a_number && !is_symmetric
            {
                return false;
            }
        }
    }
    true
}

fn comparison(text: &mut &str) -> Parsed<Comparison> {
    alt((
        mark("<=").value(Comparison::AtMost),
        mark(">=").value(Comparison::AtLeast),
        mark("!=").value(Comparison::Unequal),
        mark("<").value(Comparison::Less),
        mark(">").value(Comparison::Greater),
        alt((mark("=="), mark("="))).value(Comparison::Equal),
    ))
    .parse_next(text)
}

fn term(text: &mut &str) -> Parsed<Term> {
    let sign = alt((mark("+").value(Operator::Add), mark("-").value(Operator::Subtract)));
    separated_foldl1(product, sign, |left, sign, right| Term::operation(sign, left, right))
        .parse_next(text)
}

fn product(text: &mut &str) -> Parsed<Term> {
    let operator = alt((
        mark("*").value(Operator::Multiply),
        mark("/").value(Operator::Divide),
        mark("%").value(Operator::Remainder),
    ));
    separated_foldl1(factor, operator, |left, operator, right| {
        Term::operation(operator, left, right)
    })
    .parse_next(text)
}

/// A minus sign binds less tightly than a power, so `-2^31` is negative.
fn factor(text: &mut &str) -> Parsed<Term> {
    if opt(mark("-")).parse_next(text)?.is_some() {
        return Ok(match factor(text)? {
            Term::Number(number) => Term::Number(-number),
            other => Term::operation(Operator::Subtract, Term::Number(0), other),
        });
    }
    let base = atom(text)?;
    if opt(mark("^")).parse_next(text)?.is_none() {
        return Ok(base);
    }
    Ok(Term::operation(Operator::Power, base, factor(text)?))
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
        extreme.map(|(operator, left, (), right, ())| Term::operation(operator, left, right)),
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
    let power = Term::operation(Operator::Power, Term::Number(10), exponent);
    Ok(Term::operation(Operator::Multiply, number, power))
}

fn item(text: &mut &str) -> Parsed<Term> {
    let name = name(text)?;
    let indexes: Vec<Term> = repeat(0.., delimited("[", term, mark("]"))).parse_next(text)?;
    Ok(match opt(alt((".length()", ".length", ".size()"))).parse_next(text)? {
        Some(_) => Term::Length(name, indexes.len()),
        None => Term::Item(name, indexes),
    })
}
