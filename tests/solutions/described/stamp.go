func stamp(board [][]byte, word string, at []int, far int64) {
	for index := 0; index < len(word) && at[0] < len(board) && at[1] < len(board[0]); index++ {
		board[at[0]][at[1]] = word[index]
		if far > 1<<40 {
			at[0]++
		} else {
			at[1]++
		}
	}
}
