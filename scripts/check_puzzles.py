#!/usr/bin/env python3
"""Checks Xiangqi puzzles against any UCI engine, and prints those that it does not agree with.

The engine must take every move of a solution as legal. Beyond that:
- A mate or an endgame: the last position has no move, the first move mates in just the stated
  number, and the engine finds nothing quicker.
- Material: the first move leaves the solver ahead, and is clearly better than every other.
- A save: the move leaves a game to play, and is clearly better than every other.

A search that does not bear a puzzle out is made again with more nodes, before the puzzle fails.
"""

import argparse
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

PACK = Path(__file__).resolve().parent.parent / "resources/puzzles/xiangqi.tsv"
# Red can only step forward with the general, which shows how the engine counts its ranks.
ONE_MOVE = "3k1r3/3r5/9/9/9/9/9/9/9/4K4 w"
MATE = 100_000
# In the engine's hundredths of a pawn.
LEAST_GAP = 100
LEAST_AFTER_GAIN = 0
LEAST_AFTER_SAVE = -400
# Each further search has so many times the nodes.
GROWTH = 6


@dataclass
class Puzzle:
    id: str
    theme: str
    fen: str
    solution: list[str]


@dataclass
class Answer:
    best: str
    # For the side to move. A mate in N is MATE - N.
    score: int


class Engine:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        if any("UCI_Variant" in line for line in self.ask("uci", "uciok")):
            self.ask("setoption name UCI_Variant value xiangqi\nisready", "readyok")
        self.ask("setoption name Hash value 4\nisready", "readyok")
        self.first_rank = 0
        step = self.search(ONE_MOVE, [], "depth 1").best
        if step not in ("e0e1", "e1e2"):
            sys.exit(f"the engine does not play Xiangqi: it answered {step}")
        self.first_rank = int(step[1])

    def ask(self, order: str, last: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(order + "\n")
        self.process.stdin.flush()
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return lines
        sys.exit(f"the engine ended after: {order}")

    def written(self, move: str) -> str:
        return "".join(
            str(int(sign) + self.first_rank) if sign.isdigit() else sign for sign in move
        )

    def search(
        self, fen: str, moves: list[str], limit: str, only: list[str] | None = None
    ) -> Answer:
        played = " ".join(map(self.written, moves))
        choice = " searchmoves " + " ".join(map(self.written, only)) if only else ""
        lines = self.ask(
            f"position fen {fen} - - 0 1 moves {played}\ngo {limit}{choice}", "bestmove"
        )
        score = 0
        for words in map(str.split, lines):
            if "score" in words and not {"lowerbound", "upperbound"} & set(words):
                unit, number = words[words.index("score") + 1 :][:2]
                score = int(number)
                if unit == "mate":
                    score = (MATE if score > 0 else -MATE) - score
        return Answer(lines[-1].split()[1], score)


def other_moves(fen: str, move: str) -> list[str]:
    """Every step of a Red piece along a line or to a near point. An engine skips the illegal."""
    moves = []
    for row, text in enumerate(reversed(fen.split()[0].split("/"))):
        signs = "".join("." * int(sign) if sign.isdigit() else sign for sign in text)
        for col in (col for col, sign in enumerate(signs) if sign.isupper()):
            for to_col, to_row in ((x, y) for x in range(9) for y in range(10)):
                cols, rows = abs(to_col - col), abs(to_row - row)
                slides = signs[col] in "RC" and min(cols, rows) == 0
                if cols + rows > 0 and (slides or max(cols, rows) <= 2):
                    moves.append(f"{'abcdefghi'[col]}{row}{'abcdefghi'[to_col]}{to_row}")
    return [other for other in moves if other != move]


def fault_in_line(engine: Engine, puzzle: Puzzle) -> str | None:
    for ply, move in enumerate(puzzle.solution):
        answer = engine.search(puzzle.fen, puzzle.solution[:ply], "depth 1", [move])
        if answer.best != engine.written(move):
            return f"{move} is not legal"
    is_over = engine.search(puzzle.fen, puzzle.solution, "depth 1").best in ("(none)", "0000")
    if is_over != (puzzle.theme in ("mate", "endgame")):
        return "the line does not end as its theme says"
    return None


def fault_in_mate(engine: Engine, puzzle: Puzzle, nodes: int) -> str | None:
    moves = (len(puzzle.solution) + 1) // 2
    own = engine.search(puzzle.fen, [], f"mate {moves} nodes {4 * nodes}", puzzle.solution[:1])
    if own.score != MATE - moves:
        return f"its move scores {own.score}, and not a mate in {moves}"
    if moves > 1 and engine.search(puzzle.fen, [], f"nodes {nodes}").score > own.score:
        return "there is a quicker mate"
    return None


def fault_in_choice(engine: Engine, puzzle: Puzzle, nodes: int) -> str | None:
    move = puzzle.solution[0]
    own = engine.search(puzzle.fen, [], f"nodes {nodes}", [move]).score
    other = engine.search(puzzle.fen, [], f"nodes {nodes}", other_moves(puzzle.fen, move))
    least = LEAST_AFTER_GAIN if puzzle.theme == "material" else LEAST_AFTER_SAVE
    if own < least or own - other.score < LEAST_GAP:
        return f"its move scores {own}, and {other.best} scores {other.score}"
    return None


def fault_in(engine: Engine, puzzle: Puzzle, nodes: int) -> str | None:
    engine.ask("ucinewgame\nisready", "readyok")
    if fault := fault_in_line(engine, puzzle):
        return fault
    is_mate = puzzle.theme in ("mate", "endgame")
    for attempt in range(3 if is_mate else 2):
        check = fault_in_mate if is_mate else fault_in_choice
        fault = check(engine, puzzle, nodes * GROWTH**attempt)
        if fault is None:
            break
    return fault


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("engine", nargs="+", help="its program, with any arguments")
    parser.add_argument("--file", type=Path, default=PACK)
    parser.add_argument("--every", type=int, default=1, help="check one puzzle in so many")
    parser.add_argument("--nodes", type=int, default=10_000, help="for a first search")
    args = parser.parse_args()
    lines = args.file.read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")][:: args.every]
    puzzles = [Puzzle(row[0], row[2], row[5], row[6].split()) for row in rows]
    engine = Engine(args.engine)
    failed: Counter[str] = Counter()
    for puzzle in puzzles:
        if fault := fault_in(engine, puzzle, args.nodes):
            print(puzzle.id, puzzle.theme, fault, flush=True)
            failed[puzzle.theme] += 1
    engine.process.communicate("quit\n")
    for theme, count in Counter(puzzle.theme for puzzle in puzzles).items():
        print(f"{theme}: {failed[theme]} of {count} failed", file=sys.stderr)
    return 1 if failed or not puzzles else 0


if __name__ == "__main__":
    sys.exit(main())
