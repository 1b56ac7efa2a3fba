#include <bits/stdc++.h>
using namespace std;

int main() {
    int m, n, best = 0;
    cin >> m >> n;
    for (int i = 0; i < m; i++) {
        vector<int> row(n);
        for (int& cell : row) cin >> cell;
        best = max(best, accumulate(row.begin(), row.end(), 0));
    }
    cout << best << endl;
}
