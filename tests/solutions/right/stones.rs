pub struct Solution;

mod backtracking {
    use super::Solution;

    impl Solution {
        fn minimum_moves(grid: Vec<Vec<i32>>) -> i32 {
            fn fill(cells: &mut [i32]) -> i32 {
                let Some(hole) = cells.iter().position(|&c| c == 0) else { return 0 };
                let mut best = i32::MAX;
                for pile in 0..9usize {
                    if cells[pile] > 1 {
                        cells[pile] -= 1;
                        cells[hole] = 1;
                        best = best.min(((pile / 3).abs_diff(hole / 3) + (pile % 3).abs_diff(hole % 3)) as i32 + fill(cells));
                        cells[hole] = 0;
                        cells[pile] += 1;
                    }
                }
                best
            }
            fill(&mut grid.concat())
        }
    }
}
