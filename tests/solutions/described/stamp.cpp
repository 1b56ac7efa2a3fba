class Solution {
    using Board = vector<vector<char>>;

    bool inside(const Board& board, size_t r, size_t c) { return r < board.size() && c < board[0].size(); }

public:
    void stamp(Board& board, const string& word, vector<int> at, long long far) {
        for (char letter : word) {
            if (inside(board, at[0], at[1])) board[at[0]][at[1]] = letter;
            at[far > (1LL << 40) ? 0 : 1]++;
        }
    }
};
