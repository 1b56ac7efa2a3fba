//! Undoing the typography and the invisible characters that come with text from a web page.

/// The same text in plain characters, and with every line ending in LF.
pub(crate) fn cleaned(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain_character).collect()
}

/// The ASCII character that a typographic, full-width or box-drawing one stands for. Invisible ones vanish.
fn plain_character(character: char) -> Option<char> {
    Some(match character {
        '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' => {
            return None;
        }
        '\t' => '\t',
        '\n' | '\r' => '\n',
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '│' | '┃' | '║' => '|',
        '─' | '━' => '-',
        '═' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '“' | '”' => '"',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}
