package p0675

import "testing"

type point struct{ row, col int }

func cutOffTree(forest [][]int) (steps int) {
	var trees []point
	for row := range forest {
		for col, height := range forest[row] {
			if height > 1 {
				trees = append(trees, point{row, col})
			}
		}
	}
	sort.Slice(trees, func(a, b int) bool {
		return forest[trees[a].row][trees[a].col] < forest[trees[b].row][trees[b].col]
	})
	here := point{}
	for _, tree := range trees {
		far := walk(forest, here, tree)
		if far < 0 {
			return -1
		}
		steps, here = steps+far, tree
	}
	return
}

func walk(forest [][]int, from, to point) int {
	width := len(forest[0])
	far := make([]int, len(forest)*width)
	far[from.row*width+from.col] = 1
	for list := []point{from}; len(list) > 0; list = list[1:] {
		at := list[0]
		if at == to {
			return far[at.row*width+at.col] - 1
		}
		for _, next := range [4]point{{at.row + 1, at.col}, {at.row - 1, at.col}, {at.row, at.col + 1}, {at.row, at.col - 1}} {
			inside := next.row >= 0 && next.col >= 0 && next.row < len(forest) && next.col < width
			if inside && forest[next.row][next.col] > 0 && far[next.row*width+next.col] == 0 {
				far[next.row*width+next.col] = far[at.row*width+at.col] + 1
				list = append(list, next)
			}
		}
	}
	return -1
}

func main() {
	fmt.Println(cutOffTree([][]int{{1, 2}}))
}
