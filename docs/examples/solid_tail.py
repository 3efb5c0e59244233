"""A solution to LeetCode 353 with a common mistake, for the judge to find."""

from collections import deque

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class SnakeGame:
    def __init__(self, width: int, height: int, food: list[list[int]]) -> None:
        self.width, self.height = width, height
        self.food = deque(map(tuple, food))
        self.body = deque([(0, 0)])

    def move(self, direction: str) -> int:
        row, column = (a + b for a, b in zip(self.body[-1], STEPS[direction]))
        if not (0 <= row < self.height and 0 <= column < self.width):
            return -1
        if (row, column) in self.body:
            return -1
        self.body.append((row, column))
        if self.food and self.food[0] == (row, column):
            self.food.popleft()
        else:
            self.body.popleft()
        return len(self.body) - 1
