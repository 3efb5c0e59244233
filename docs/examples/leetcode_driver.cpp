// Runs the SnakeGame class in solution.cpp on LeetCode's two arrays, which come on standard input.
//
//   c++ -O1 -I. -o solution leetcode_driver.cpp
//   snake test --puzzle leetcode -- ./solution

// LeetCode lets a solution use the standard library without including it.
#include <algorithm>
#include <array>
#include <deque>
#include <iostream>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
using namespace std;

#include "solution.cpp"

int main() {
    string calls, arguments;
    getline(cin, calls);
    getline(cin, arguments);
    // Without its punctuation, the second line is the width, the height, the food and the moves.
    for (char &c : arguments) {
        if (c == '[' || c == ']' || c == ',' || c == '"') c = ' ';
    }
    istringstream words(arguments);
    int width = 0, height = 0;
    words >> width >> height;
    vector<vector<int>> food;
    for (int row, column; words >> row >> column;) food.push_back({row, column});
    words.clear();

    // What the solution sends to cout is for debugging, and must stay out of the answer.
    ostream answer(cout.rdbuf(cerr.rdbuf()));
    SnakeGame game(width, height, food);
    answer << "[null";
    for (string direction; words >> direction;) answer << ',' << game.move(direction);
    answer << ']' << endl;
}
