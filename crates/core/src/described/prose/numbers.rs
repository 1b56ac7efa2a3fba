//! Numbers as pasting leaves them: with their superscripts lost, or their digits in groups.

use anyhow::{Result, bail};
use regex_lite::Captures;

use crate::text::pattern;

/// The numbers of a description that are or may be powers, each as it stands and as a power.
#[derive(Default)]
pub(crate) struct Powers {
    /// Whether the text writes a power anywhere, which shows that it has lost no superscript.
    are_intact: bool,
    /// Whether it has a bound such as `104`, which shows that it has lost them all.
    are_lost: bool,
    restored: Vec<(String, String)>,
    /// Those that were left alone, as they are also common as they stand or the text is intact.
    doubtful: Vec<(String, String)>,
}

/// A comment does not count, as it may have been added later.
pub(crate) fn writes_a_power(text: &str) -> bool {
    pattern!(r"(?m)^(?:[^#\n].*)?(?:\^|<sup|[⁰¹²³⁴⁵⁶⁷⁸⁹])").is_match(text)
}

impl Powers {
    pub fn of(lines: &[(usize, String)], are_intact: bool) -> Self {
        let has_lost_one = |(_, line): &(_, String)| {
            pattern!(r"[<≤].*[^(\d]10[3-9]\b|^10[3-9] ?[<≤]").is_match(line)
        };
        Self { are_intact, are_lost: lines.iter().any(has_lost_one), ..Self::default() }
    }

    /// The line with its bounds as the grammar takes them.
    pub fn restored(&mut self, line: &str) -> String {
        // Outside a bound, a range or a difference, a number is itself.
        if !pattern!(r"[<>]|in the range|\d ?- ?\d").is_match(line) {
            return line.into();
        }
        // Among values and in brackets, a comma may stand between two numbers.
        let number = match pattern!(r" (?:is|are) |\b(?:min|max)\(").is_match(line) {
            true => pattern!(r"\(\d+\)|\^\s*\d+|\b(10|2|n)(\d\d?)\b( ?- ?1\b)?"),
            false => {
                pattern!(r"\(\d+\)|\^\s*\d+|\b\d{1,3}(?:,\d{3})+\b|\b(10|2|n)(\d\d?)\b( ?- ?1\b)?")
            }
        };
        let restored = number.replace_all(line, |found: &Captures| {
            let (Some(base), Some(exponent)) = (found.get(1), found.get(2)) else {
                return found[0].replace(',', "");
            };
            let less_one = found.get(3).map_or("", |it| it.as_str());
            self.read(base.as_str(), exponent.as_str(), !less_one.is_empty()) + less_one
        });
        restored.into_owned()
    }

    fn read(&mut self, base: &str, exponent: &str, has_less_one: bool) -> String {
        let (literal, power) = (format!("{base}{exponent}"), format!("{base}^{exponent}"));
        let is_power = match (base, exponent.parse().unwrap_or(0)) {
            _ if exponent.starts_with('0') => return literal,
            ("10", 3..=9 | 12 | 15 | 18) | ("2", 16 | 31) | ("n", 2) => true,
            // Nobody writes 262 as `263 - 1`.
            ("2", 10..=64) if has_less_one => true,
            ("2", 50 | 55 | 56) => return literal,
            ("10", 10..=17) => self.are_lost,
            ("10", 2) | ("2", 10..=64) => false,
            _ => return literal,
        } && !self.are_intact;
        let (list, pair) = (
            if is_power { &mut self.restored } else { &mut self.doubtful },
            (literal.clone(), power.clone()),
        );
        if !list.contains(&pair) {
            list.push(pair);
        }
        if is_power { power } else { literal }
    }

    /// How the numbers were read. The error is for one that may have lost its superscript, as others have.
    pub fn remarks(&self) -> Result<Vec<String>> {
        if let ([(lost, _), ..], [(literal, power), ..]) = (&self.restored[..], &self.doubtful[..])
        {
            bail!(
                "{lost} has lost its superscript, so {literal} may have too. If it is {power}, write \
                 every power in the file with a ^; if not, write ({literal})"
            );
        }
        let mut remarks = Vec::new();
        if let Some((first, _)) = self.restored.first() {
            let readings: Vec<_> =
                self.restored.iter().map(|(lost, power)| format!("{lost} as {power}")).collect();
            let lost = if first == "n2" { "105" } else { first };
            remarks
                .push(format!("read {}; a real {lost} is written ({lost})", readings.join(", ")));
        }
        for (literal, power) in &self.doubtful {
            remarks.push(format!(
                "read {literal} as it stands; write {power} if it has lost a superscript, and ({literal}) if not"
            ));
        }
        Ok(remarks)
    }
}
