//! Arithmetic on what is known so far. Each variable is an interval, which is a point once its
//! value is chosen, so the same code checks an input and narrows the choices for a new one.

use crate::described::rule::syntax::{Comparator, Operator};
use crate::generate::domain::{Domain, UNBOUNDED};

/// The lowest and the highest value.
pub(crate) type Interval = (i128, i128);

pub(crate) const ANYTHING: Interval = (-UNBOUNDED, UNBOUNDED);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    Number(i128),
    /// An index into the variables.
    Variable(usize),
    Operation(Operator, Box<Formula>, Box<Formula>),
}

impl Formula {
    /// An interval that holds every value that the formula can have.
    pub fn span(&self, known: &[Interval]) -> Interval {
        match self {
            &Self::Number(number) => (number, number),
            &Self::Variable(variable) => known[variable],
            Self::Operation(operator, left, right) => {
                let (low, high) = operate(*operator, left.span(known), right.span(known));
                (low.clamp(-UNBOUNDED, UNBOUNDED), high.clamp(-UNBOUNDED, UNBOUNDED))
            }
        }
    }

    pub fn uses(&self, variable: usize) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Variable(own) => *own == variable,
            Self::Operation(_, left, right) => left.uses(variable) || right.uses(variable),
        }
    }
}

fn operate(operator: Operator, left: Interval, right: Interval) -> Interval {
    let at_the_corners = |apply: fn(i128, i128) -> i128| {
        let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
        let values = corners.map(|(left, right)| apply(left, right));
        (
            values.into_iter().fold(i128::MAX, i128::min),
            values.into_iter().fold(i128::MIN, i128::max),
        )
    };
    let is_exact = left.0 == left.1 && right.0 == right.1;
    match operator {
        Operator::Add => (left.0 + right.0, left.1 + right.1),
        Operator::Subtract => (left.0 - right.1, left.1 - right.0),
        Operator::Multiply => at_the_corners(i128::saturating_mul),
        Operator::Min => (left.0.min(right.0), left.1.min(right.1)),
        Operator::Max => (left.0.max(right.0), left.1.max(right.1)),
        Operator::Divide if right.0 > 0 => at_the_corners(i128::div_euclid),
        Operator::Remainder if right.0 > 0 && is_exact => at_the_corners(i128::rem_euclid),
        Operator::Remainder if right.0 > 0 => (0, right.1 - 1),
        Operator::Power if right.0 >= 0 && (left.0 >= 0 || is_exact) => {
            at_the_corners(|base, exponent| {
                base.saturating_pow(exponent.min(u32::MAX.into()) as u32)
            })
        }
        Operator::Divide | Operator::Remainder | Operator::Power => ANYTHING,
    }
}

/// What a rule asks of its subject.
#[derive(Clone, Debug)]
pub(crate) enum Predicate {
    Compare(Comparator, Formula),
    /// Ranges, with both ends included.
    OneOf(Vec<(Formula, Formula)>),
}

impl Predicate {
    /// Whether some value in `subject` may meet it. For points, whether the one value does.
    pub fn may_hold(&self, subject: Interval, known: &[Interval]) -> bool {
        let overlaps = |(low, high): Interval| low <= subject.1 && subject.0 <= high;
        match self {
            Self::Compare(comparison, bound) => {
                allowed(*comparison, bound.span(known)).into_iter().flatten().any(overlaps)
            }
            Self::OneOf(ranges) => ranges.iter().any(|(low, high)| {
                let (low, high) = (low.span(known).0, high.span(known).1);
                low <= high && overlaps((low, high))
            }),
        }
    }

    /// Every value that may meet it.
    pub fn domain(&self, known: &[Interval]) -> Domain {
        match self {
            Self::Compare(comparison, bound) => {
                Domain::of(allowed(*comparison, bound.span(known)).into_iter().flatten())
            }
            Self::OneOf(ranges) => {
                Domain::of(ranges.iter().map(|(low, high)| (low.span(known).0, high.span(known).1)))
            }
        }
    }

    pub fn uses(&self, variable: usize) -> bool {
        match self {
            Self::Compare(_, bound) => bound.uses(variable),
            Self::OneOf(ranges) => {
                ranges.iter().any(|(low, high)| low.uses(variable) || high.uses(variable))
            }
        }
    }
}

fn allowed(comparison: Comparator, (low, high): Interval) -> [Option<Interval>; 2] {
    // Where a bound is none, its neighbour is none either.
    let below = |bound: i128| (-UNBOUNDED, if bound == UNBOUNDED { bound } else { bound - 1 });
    let above = |bound: i128| (if bound == -UNBOUNDED { bound } else { bound + 1 }, UNBOUNDED);
    match comparison {
        Comparator::Less => [Some(below(high)), None],
        Comparator::AtMost => [Some((-UNBOUNDED, high)), None],
        Comparator::Equal => [Some((low, high)), None],
        Comparator::Unequal => [Some(below(high)), Some(above(low))],
        Comparator::AtLeast => [Some((low, UNBOUNDED)), None],
        Comparator::Greater => [Some(above(low)), None],
    }
}
