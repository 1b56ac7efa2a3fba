//! The notation of formulas. docs/descriptions.md lists its forms.

use winnow::ascii::{digit1, space0};
use winnow::combinator::{
    alt, delimited, eof, not, opt, preceded, repeat, separated, separated_foldl1, separated_pair,
    terminated,
};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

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

fn choice(text: &mut &str) -> Parsed<Rule> {
    let subjects: Vec<Term> = separated(1.., term, joiner).parse_next(text)?;
    (alt((words("is"), words("are"))), opt(words("either"))).parse_next(text)?;
    if let Some(remainder) =
        opt(alt((words("even").value(0), words("odd").value(1)))).parse_next(text)?
    {
        let halved = |subject| Term::operation(Operator::Remainder, subject, Term::Number(2));
        let lists = vec![subjects.into_iter().map(halved).collect(), vec![Term::Number(remainder)]];
        return Ok(Rule::Chain(lists, vec![Comparison::Equal]));
    }
    let choices: Vec<Vec<_>> = separated(1.., ranges, joiner).parse_next(text)?;
    Ok(Rule::OneOf(subjects, choices.concat()))
}

fn joiner(text: &mut &str) -> Parsed<()> {
    repeat(1..=2, alt((mark(","), words("or"), words("and")))).parse_next(text)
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
        term.verify_map(value_or_span).map(|range| vec![range]),
    ))
    .parse_next(text)
}

/// `0-9` and `'a'-'f'` are ranges, though they read as differences.
fn value_or_span(term: Term) -> Option<(Term, Term)> {
    let Term::Operation(Operator::Subtract, low, high) = &term else {
        return Some((term.clone(), term));
    };
    match (&**low, &**high) {
        (Term::Number(first), Term::Number(last)) => {
            (first < last).then(|| (*low.clone(), *high.clone()))
        }
        (Term::Character(_), Term::Character(_)) => Some((*low.clone(), *high.clone())),
        _ => Some((term.clone(), term)),
    }
}

fn chain(text: &mut &str) -> Parsed<Rule> {
    // With a number in a list, `n <= 2,500` would be two bounds.
    let is_sound = |list: &Vec<Term>| {
        list.len() == 1 || !list.iter().any(|term| matches!(term, Term::Number(_)))
    };
    let list = || separated(1.., term, mark(",")).verify(is_sound);
    let first = list().parse_next(text)?;
    let rest: Vec<(Comparison, Vec<Term>)> = repeat(1.., (comparison, list())).parse_next(text)?;
    let (comparisons, mut lists): (_, Vec<_>) = rest.into_iter().unzip();
    lists.insert(0, first);
    Ok(Rule::Chain(lists, comparisons))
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
    let digits =
        || digit1.verify(|digits: &str| digits.len() <= MOST_DIGITS).parse_to().map(Term::Number);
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
