use super::*;
use crate::model::{Answer, Grid, Input};

#[test]
fn an_input_is_stored_again_only_as_a_stronger_test() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = Writer {
        cases: Vec::new(),
        folder: folder.path().into(),
        numbers: Default::default(),
        described_in: None,
        _lock: None,
    };
    let bare = Stored::new(Input::new(Grid::filled(1, 1, 0)), Answer::Unknown, "A test.".into());
    let answered = Stored { answer: Answer::typed(7), ..bare.clone() };
    let flaky = Stored { kept_for: Some(KEPT_FOR_FLAKY.into()), ..bare.clone() };
    let are_new = [&bare, &bare, &answered, &flaky, &answered, &flaky]
        .map(|case| writer.add_unless_held("case", case.clone()).unwrap().1);
    assert_eq!(are_new, [true, false, true, true, false, false]);
}
