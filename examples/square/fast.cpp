#include <bits/stdc++.h>
using namespace std;

int side[1001][1001];

int main() {
    int m, n, best = 0;
    cin >> m >> n;
    for (int i = 1; i <= m; i++) {
        string row;
        cin >> row;
        for (int j = 1; j <= n; j++) {
            if (row[j - 1] == '.') side[i][j] = min(side[i - 1][j], side[i][j - 1]) + 1;
            best = max(best, side[i][j]);
        }
    }
    cout << best << '\n';
}
