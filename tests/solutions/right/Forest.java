package com.example.leetcode;

import org.junit.Test;

public class Forest {
    private static int cutOffTree(List<List<Integer>> forest) {
        int m = forest.size(), n = forest.get(0).size();
        TreeMap<Integer, Pair<Integer, Integer>> trees = new TreeMap<>();
        for (int r = 0; r < m; r++)
            for (int c = 0; c < n; c++)
                if (forest.get(r).get(c) > 1) trees.put(forest.get(r).get(c), new Pair<>(r, c));
        int total = 0;
        Pair<Integer, Integer> here = new Pair<>(0, 0);
        for (Pair<Integer, Integer> tree : trees.values()) {
            int[][] steps = new int[m][n];
            steps[here.getKey()][here.getValue()] = 1;
            Deque<int[]> queue = new ArrayDeque<>();
            queue.add(new int[] {here.getKey(), here.getValue()});
            while (!queue.isEmpty()) {
                int[] at = queue.poll();
                for (int[] d : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                    int r = at[0] + d[0], c = at[1] + d[1];
                    if (r < 0 || c < 0 || r >= m || c >= n || steps[r][c] > 0 || forest.get(r).get(c) == 0) continue;
                    steps[r][c] = steps[at[0]][at[1]] + 1;
                    queue.add(new int[] {r, c});
                }
            }
            if (steps[tree.getKey()][tree.getValue()] == 0) return -1;
            total += steps[tree.getKey()][tree.getValue()] - 1;
            forest.get(tree.getKey()).set(tree.getValue(), 1);
            here = tree;
        }
        return total;
    }

    @Test
    public void example() {
        assertEquals(0, cutOffTree(List.of(List.of(2))));
    }

    public static void main(String[] args) {
        System.out.println("héllo");
    }
}
