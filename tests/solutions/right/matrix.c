inline int least(int a, int b) { return a < b ? a : b; }

/**
 * Return an array of arrays of size *returnSize.
 */
int** updateMatrix(int** mat, int matSize, int* matColSize, int* returnSize, int** returnColumnSizes) {
    int rows = matSize, cols = matColSize[0];
    int** far = malloc(rows * sizeof(int*));
    for (int r = 0; r < rows; r++) {
        far[r] = calloc(cols, sizeof(int));
        for (int c = 0; c < cols; c++)
            if (mat[r][c]) far[r][c] = 1 + least(r ? far[r - 1][c] : INT_MAX / 2, c ? far[r][c - 1] : INT_MAX / 2);
    }
    for (int r = rows - 1; r >= 0; r--)
        for (int c = cols - 1; c >= 0; c--) {
            if (r + 1 < rows) far[r][c] = fmin(far[r][c], far[r + 1][c] + 1);
            if (c + 1 < cols) far[r][c] = fmin(far[r][c], far[r][c + 1] + 1);
        }
    *returnSize = rows;
    *returnColumnSizes = matColSize;
    return far;
}

int main(void) { return 1; }
