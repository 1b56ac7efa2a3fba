using System.Diagnostics;
using LeetCode.Common;

namespace LeetCode.Problems;

public class Golf
{
    public int CutOffTree(IList<IList<int>> forest)
    {
        int m = forest.Count, n = forest[0].Count, total = 0;
        var here = (r: 0, c: 0);
        var cells = from r in Enumerable.Range(0, m) from c in Enumerable.Range(0, n) select (r, c);
        foreach (var tree in cells.Where(p => forest[p.r][p.c] > 1).OrderBy(p => forest[p.r][p.c]))
        {
            var steps = new Dictionary<(int, int), int> { [here] = 0 };
            var queue = new Queue<(int r, int c)>(new[] { here });
            while (!steps.ContainsKey(tree) && queue.TryDequeue(out var at))
                foreach (var (r, c) in new[] { (at.r + 1, at.c), (at.r - 1, at.c), (at.r, at.c + 1), (at.r, at.c - 1) })
                    if (r >= 0 && c >= 0 && r < m && c < n && forest[r][c] > 0 && steps.TryAdd((r, c), steps[at] + 1))
                        queue.Enqueue((r, c));
            if (!steps.ContainsKey(tree)) return -1;
            total += steps[here = tree];
        }
        Console.WriteLine(total);
        return total;
    }

    static void Main() => Console.ReadLine();
}
