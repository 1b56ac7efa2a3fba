//! The `Inputs` of a problem that has a generator and no description. Each is a text, taken as it is.

use std::sync::Arc;

use crate::described::constraints::answers::Leeway;
use crate::model::{Answer, Dice, Input, Inputs, Mismatch, Signature, text};
use crate::text::drawing::Drawing;

pub(crate) struct FreeText(pub Arc<Signature>);

impl Inputs for FreeText {
    fn validate(&self, _: &Input) -> Result<(), String> {
        Ok(())
    }

    fn generate(&self, _: &mut Dice) -> Input {
        unreachable!("no input is made for a closed problem")
    }

    fn read_answer(&self, _: &Input, json: &str) -> serde_json::Result<Answer> {
        let printed: Option<String> = serde_json::from_str(json)?;
        Ok(printed.map_or(Answer::Unknown, |text| Answer::Printed((text + "\n").into())))
    }

    fn compare(&self, actual: &Answer, expected: &Answer) -> Option<Mismatch> {
        let mut mismatch = Leeway::default().compare(actual, expected)?;
        // There is no description to add a rule to.
        if !mismatch.detail.is_empty() {
            mismatch.detail = "if both answers are right, give a checker with --checker".into();
        }
        Some(mismatch)
    }

    fn contest_text(&self, input: &Input) -> String {
        text(&input.main_table().cells)
    }

    fn read_contest_text(&self, text: &mut &str) -> Result<Input, String> {
        let ending = if text.ends_with('\n') { "" } else { "\n" };
        Input::read(&self.0, &[vec![(std::mem::take(text).to_owned() + ending).into()]])
    }

    fn draw(&self, _: &Input, _: &mut Drawing) {}
}
