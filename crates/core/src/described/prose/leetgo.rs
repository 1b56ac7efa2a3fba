//! Undoing the line breaks that leetgo puts into a statement.

use textwrap::core::display_width;

use crate::text::pattern;

/// leetgo breaks a Chinese line at this column, even inside a number, and an English one at the last
/// space or hyphen before it.
const WIDTH: usize = 100;

/// Each broken line is whole, with blank lines after its paragraph so that later ones keep their numbers.
pub(super) fn unwrapped(text: &str) -> String {
    let is_chinese = text.contains("输入");
    let is_wrapped = (is_chinese || text.contains("[link]: "))
        && text.lines().all(|line| display_width(line) <= WIDTH || line.contains("http"));
    if !is_wrapped {
        return text.into();
    }
    let starts_afresh =
        pattern!(r"^\s*(?:$|- |```|\W*(?:Input|Output|Explanation|输入|输出|解释))");
    let (mut whole, mut last, mut lost_lines) = (String::new(), "", 0);
    for line in text.lines() {
        let first_piece = pattern!(r"^[^ -]*").find(line).map_or("", |it| it.as_str());
        let needed = match is_chinese {
            true => line.chars().next().map_or(0, |first| display_width(&first.to_string())),
            false => display_width(first_piece) + 1,
        };
        if !last.is_empty() && display_width(last) + needed > WIDTH && !starts_afresh.is_match(line)
        {
            whole.pop();
            whole += if is_chinese || last.ends_with('-') { "" } else { " " };
            lost_lines += 1;
        } else if line.is_empty() {
            whole += &"\n".repeat(std::mem::take(&mut lost_lines));
        }
        whole.extend([line, "\n"]);
        last = line;
    }
    whole
}
