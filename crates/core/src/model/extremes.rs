//! The smallest and the largest number in an answer of any type.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

/// None if there is no number. Fractions are cut off.
#[derive(Default)]
pub struct Extremes(pub Option<(i128, i128)>);

impl Extremes {
    /// This runs on every input of a fuzz target, so it builds no JSON and no text.
    pub(super) fn of(answer: &impl Serialize) -> Self {
        let mut extremes = Self::default();
        // Where JSON cannot hold the rest, the numbers so far will do.
        let _ = answer.serialize(&mut Serializer::with_formatter(io::sink(), &mut extremes));
        extremes
    }

    pub(super) fn of_words(text: &str) -> Self {
        let mut extremes = Self::default();
        for number in text.split_whitespace().filter_map(|word| word.parse().ok()) {
            extremes.add(number);
        }
        extremes
    }

    #[inline]
    fn add(&mut self, number: i128) {
        let (least, most) = self.0.unwrap_or((number, number));
        self.0 = Some((least.min(number), most.max(number)));
    }
}

macro_rules! take_numbers {
    ($($method:ident $number:ty),*) => {$(
        fn $method<W: ?Sized + Write>(&mut self, _: &mut W, number: $number) -> io::Result<()> {
            self.add(number as i128);
            Ok(())
        }
    )*};
}

impl Formatter for &mut Extremes {
    take_numbers!(write_i8 i8, write_i16 i16, write_i32 i32, write_i64 i64, write_i128 i128);
    take_numbers!(write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128);
    take_numbers!(write_f32 f32, write_f64 f64);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::model::{Answer, Grid};

    #[test]
    fn numbers_are_found_in_every_kind_of_answer() {
        for (answer, due) in [
            (Answer::typed(u64::MAX), Some((u64::MAX.into(), u64::MAX.into()))),
            (Answer::typed((Some(-3i8), vec![2.5, 9.9], "77")), Some((-3, 9))),
            (Answer::typed(Grid::from_cells(2, 2, vec![4, -1, 8, 0])), Some((-1, 8))),
            (Answer::Json(json!([[5], {"a": -6}]).into()), Some((-6, 5))),
            (Answer::Printed("Yes\n12 -40\n".into()), Some((-40, 12))),
            (Answer::typed(true), None),
            (Answer::Unknown, None),
        ] {
            assert_eq!(answer.extremes().0, due, "{answer}");
        }
    }
}
