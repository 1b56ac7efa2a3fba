impl Solution {
    pub fn stamp(board: &mut [Vec<char>], word: &str, mut at: Vec<usize>, far: i64) {
        for letter in word.chars() {
            if let Some(cell) = board.get_mut(at[0]).and_then(|row| row.get_mut(at[1])) {
                *cell = letter;
            }
            at[if far > (1 << 40) { 0 } else { 1 }] += 1;
        }
    }
}
