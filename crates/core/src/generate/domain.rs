//! A set of whole numbers, such as the values that a cell may hold.

/// Stands for no bound. It is far beyond 64 bits, and twice it still fits.
pub(crate) const UNBOUNDED: i128 = 1 << 100;

/// Ranges with both ends included, rising and apart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Domain(Vec<(i128, i128)>);

impl Domain {
    pub fn all() -> Self {
        Self::range(-UNBOUNDED, UNBOUNDED)
    }

    pub fn range(low: i128, high: i128) -> Self {
        Self::of([(low, high)])
    }

    pub fn point(value: i64) -> Self {
        Self::range(value.into(), value.into())
    }

    pub fn of(ranges: impl IntoIterator<Item = (i128, i128)>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|(low, high)| low <= high).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, before| {
            let touches = next.0 <= before.1 + 1;
            if touches {
                before.1 = before.1.max(next.1);
            }
            touches
        });
        Self(ranges)
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut common = Vec::new();
        for one in &self.0 {
            common.extend(other.0.iter().map(|other| (one.0.max(other.0), one.1.min(other.1))));
        }
        Self::of(common)
    }

    pub fn without(&self, other: &Self) -> Self {
        let (mut gaps, mut from) = (Vec::new(), -UNBOUNDED);
        for &(low, high) in &other.0 {
            gaps.push((from, low - 1));
            from = high + 1;
        }
        gaps.push((from, UNBOUNDED));
        self.and(&Self::of(gaps))
    }

    pub fn or_if_empty(self, fallback: &Self) -> Self {
        if self.is_empty() { fallback.clone() } else { self }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lowest and the highest value.
    pub fn ends(&self) -> Option<(i128, i128)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    /// The lowest and the highest value of each range.
    pub fn ranges(&self) -> &[(i128, i128)] {
        &self.0
    }

    pub fn contains(&self, value: impl Into<i128>) -> bool {
        let value = value.into();
        self.0.iter().any(|&(low, high)| low <= value && value <= high)
    }

    pub fn size(&self) -> i128 {
        self.0.iter().map(|(low, high)| high - low + 1).sum()
    }

    /// How many of its values are below `value`.
    pub fn rank(&self, value: i64) -> i128 {
        self.0.iter().map(|&(low, high)| (i128::from(value).min(high + 1) - low).max(0)).sum()
    }

    /// The value with `rank` values below it, or the nearest end. An empty domain gives 0.
    pub fn nth(&self, rank: i128) -> i64 {
        let mut rank = rank.max(0);
        for &(low, high) in &self.0 {
            if rank <= high - low {
                return within_64_bits(low + rank);
            }
            rank -= high - low + 1;
        }
        self.0.last().map_or(0, |&(_, high)| within_64_bits(high))
    }

    pub fn lowest(&self) -> i64 {
        self.nth(0)
    }

    pub fn highest(&self) -> i64 {
        self.nth(i128::MAX)
    }

    /// Of two values as near, the lower. An empty domain gives 0.
    pub fn nearest(&self, value: impl Into<i128>) -> i64 {
        let value = value.into();
        let in_each_range = self.0.iter().map(|&(low, high)| value.clamp(low, high));
        in_each_range.min_by_key(|near| near.abs_diff(value)).map_or(0, within_64_bits)
    }
}

fn within_64_bits(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_domain_with_a_gap_is_counted_and_searched_across_it() {
        let domain = Domain::of([(4, 6), (-1, -1), (1, 4), (9, 8)]);
        assert_eq!(domain.0, [(-1, -1), (1, 6)]);
        assert_eq!([-5, 0, 1, 6, 7].map(|rank| domain.nth(rank)), [-1, -1, 1, 6, 6]);
        assert_eq!([-9, -1, 0, 2, 99].map(|value| domain.rank(value)), [0, 0, 1, 2, 7]);
        assert_eq!([-9, 0, 3, 99].map(|value| domain.nearest(value)), [-1, -1, 3, 6]);
        assert_eq!(domain.without(&Domain::range(2, 5)).0, [(-1, -1), (1, 1), (6, 6)]);
    }
}
