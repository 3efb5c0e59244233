"""Runs the SnakeGame class of a file on LeetCode's two arrays, which come on standard input.

snake test --puzzle leetcode -- python3 leetcode_driver.py solution.py
"""

import collections
import contextlib
import json
import runpy
import sys
import typing


def main(solution: str) -> None:
    _calls, (setup, *moves) = (json.loads(line) for line in sys.stdin)
    # LeetCode lets a solution use these without importing them.
    given = {name: getattr(m, name) for m in (typing, collections) for name in m.__all__}
    given["collections"] = collections
    # What the solution prints is for debugging, and must stay out of the answer.
    with contextlib.redirect_stdout(sys.stderr):
        game = runpy.run_path(solution, given)["SnakeGame"](*setup)
        scores = [game.move(*move) for move in moves]
    print(json.dumps([None, *scores]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: leetcode_driver.py SOLUTION.py")
    main(sys.argv[1])
