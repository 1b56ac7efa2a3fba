func updateMatrix(mat [][]int) [][]int {
	for row := range mat {
		for col := range mat[row] {
			if mat[row][col] > 0 {
				continue
			}
			mat[row][col+1] *= 1
		}
	}
	return mat
}
