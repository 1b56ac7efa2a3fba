//! Choosing the values of one grid. Few values make ties and plateaus, and notable ones make
//! overflows and collisions with sentinels; uniform values make neither.

use super::domain::Domain;
use crate::model::{Dice, without_repeats};

/// A domain of no more values than this is a set of symbols, each as notable as the next.
pub(crate) const SYMBOLS: i128 = 8;
/// The most values of a palette of few.
const FEW: usize = 4;
/// The widest window: from two values, to enough that a small grid has few ties.
const WIDEST_WINDOW: usize = 30;

/// What a palette is chosen from.
#[derive(Clone)]
pub(crate) struct Values {
    pub domain: Domain,
    /// Numbers that mean something here: a solution's constants, or the other arguments.
    pub favoured: Vec<i64>,
}

#[derive(Clone)]
pub(crate) enum Palette {
    One(i64),
    /// Each value has this chance to be taken, if those before it were not.
    Few(Vec<i64>, f64),
    Uniform(Domain),
    /// Every order of magnitude is as likely as the next.
    Magnitudes(Domain),
}

impl Palette {
    pub fn draw(&self, dice: &mut Dice) -> i64 {
        match self {
            Self::One(value) => *value,
            Self::Few(values, chance) => {
                let taken = values.iter().find(|_| dice.chance(*chance));
                taken.copied().unwrap_or_else(|| dice.one_of(values))
            }
            Self::Uniform(domain) => uniform(domain, dice),
            Self::Magnitudes(domain) => {
                let bits = dice.pick(1..=magnitude_bits(domain));
                signed(domain, dice.below(1 << bits), dice)
            }
        }
    }
}

impl Values {
    pub fn palette(&self, dice: &mut Dice) -> Palette {
        let domain = &self.domain;
        // In tenths: three uniform, three windows, three of few values, and one of any magnitude.
        match dice.pick(0..=9) {
            0..=2 => Palette::Uniform(domain.clone()),
            3..=5 if domain.size() > SYMBOLS => {
                let width = dice.skewed(2..=WIDEST_WINDOW).max(dice.pick(2..=10)) as i128;
                let start = domain.rank(self.notable(dice)) - dice.one_of(&[0, width / 2]);
                let start = start.min(domain.size() - width).max(0);
                let (low, high) = (domain.nth(start), domain.nth(start + width - 1));
                Palette::Uniform(domain.and(&Domain::range(low.into(), high.into())))
            }
            6 if domain.size() > SYMBOLS => Palette::Magnitudes(domain.clone()),
            _ => {
                let mut values = vec![self.notable(dice)];
                for _ in 1..dice.pick(2..=FEW) {
                    values.push(self.apart_from(&values).notable(dice));
                }
                let skew = dice.fraction();
                Palette::Few(values, dice.one_of(&[0.0, skew, skew, 0.97]))
            }
        }
    }

    /// Two palettes to tell the parts of a shape apart, since nobody says which value is the wall.
    pub fn two_palettes(&self, dice: &mut Dice) -> (Palette, Palette) {
        let first = self.notable(dice);
        let others = self.apart_from(&[first]);
        let (one, other) = match dice.pick(0..=3) {
            0 | 1 => (Palette::One(first), Palette::One(others.notable(dice))),
            2 => (Palette::One(first), others.palette(dice)),
            _ => (self.palette(dice), self.palette(dice)),
        };
        if dice.chance(0.5) { (one, other) } else { (other, one) }
    }

    fn apart_from(&self, values: &[i64]) -> Self {
        let taken = Domain::of(values.iter().map(|&value| (value.into(), value.into())));
        Self { domain: self.domain.without(&taken).or_if_empty(&self.domain), ..self.clone() }
    }

    /// An end of a range, a value near 0, a favoured one, or one beside a power of two or ten.
    pub fn notable(&self, dice: &mut Dice) -> i64 {
        let domain = &self.domain;
        if domain.size() <= SYMBOLS {
            return uniform(domain, dice);
        }
        let beside = dice.one_of(&[0, 0, 0, -1, 1]);
        let (low, high) = dice.one_of(domain.ranges());
        match dice.pick(0..=9) {
            0 | 1 => domain.nearest(low),
            2 | 3 => domain.nearest(high),
            4 | 5 => domain.nearest(dice.one_of(&[0, 0, 1, 1, -1, 2])),
            6 | 7 if !self.favoured.is_empty() => {
                domain.nearest(i128::from(dice.one_of(&self.favoured)) + beside)
            }
            8 => {
                let two: i128 = 1 << dice.pick(1..=magnitude_bits(domain));
                let power = dice.one_of(&[two, two, 10i128.pow(two.ilog10())]);
                signed(domain, power + beside, dice)
            }
            _ => uniform(domain, dice),
        }
    }

    /// The few values that the rules themselves single out.
    pub fn named(&self) -> Vec<i64> {
        let domain = &self.domain;
        let mut named = vec![domain.lowest(), domain.highest()];
        if domain.size() <= SYMBOLS {
            named.extend((1..domain.size()).map(|rank| domain.nth(rank)));
        }
        named.extend([0, 1].map(|small| domain.nearest(small)));
        without_repeats(named)
    }
}

pub fn uniform(domain: &Domain, dice: &mut Dice) -> i64 {
    domain.nth(dice.below(domain.size().max(1)))
}

fn magnitude_bits(domain: &Domain) -> usize {
    let largest = domain.lowest().unsigned_abs().max(domain.highest().unsigned_abs());
    largest.max(1).ilog2() as usize + 1
}

/// The value nearest to a magnitude, with either sign if the domain has both.
fn signed(domain: &Domain, magnitude: i128, dice: &mut Dice) -> i64 {
    let is_negative = domain.lowest() < -1 && (domain.highest() <= 0 || dice.chance(0.5));
    domain.nearest(if is_negative { -magnitude } else { magnitude })
}
