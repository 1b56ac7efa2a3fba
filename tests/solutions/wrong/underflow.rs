pub fn update_matrix(mat: Vec<Vec<i32>>) -> Vec<Vec<i32>> {
    let mut out = mat.clone();
    for r in 0..mat.len() {
        for c in 0..mat[0].len() {
            if mat[r][c] == 1 && r - 1 < mat.len() { out[r][c] = out[r - 1][c] + 1; }
        }
    }
    out
}
