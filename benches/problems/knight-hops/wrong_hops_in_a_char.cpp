#include <bits/stdc++.h>
using namespace std;

signed char hops[300][300];

int main() {
    int m, n;
    cin >> m >> n;
    vector<string> grid(m);
    queue<pair<int, int>> todo;
    for (int r = 0; r < m; r++) {
        cin >> grid[r];
        if (grid[r].find('S') != string::npos) todo.push({r, grid[r].find('S')});
    }
    for (; !todo.empty(); todo.pop()) {
        auto [r, c] = todo.front();
        for (int y = max(r - 2, 0); y < min(r + 3, m); y++)
            for (int x = max(c - 2, 0); x < min(c + 3, n); x++) {
                if (abs((y - r) * (x - c)) != 2 || grid[y][x] == '#') continue;
                hops[y][x] = hops[r][c] + 1;
                if (grid[y][x] == 'G') return cout << (int)hops[y][x] << "\n", 0;
                grid[y][x] = '#';
                todo.push({y, x});
            }
    }
    cout << "-1\n";
}
