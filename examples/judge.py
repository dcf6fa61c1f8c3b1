"""Plays an agent against each of arbre's levels, and prints its accuracy by ply.

    python3 examples/judge.py [GAMES]

Put your own agent in `choose`. Two pipes stay open throughout: one judges the agent's moves, and one answers them.
"""

import json
import random
import shutil
import subprocess
import sys
from collections import defaultdict

LEVELS = ["beginner", "easy", "medium", "hard", "perfect"]


def choose(moves):
    """A poor agent: any column that is not full, and rather one near the centre."""
    columns = [column for column in "1234567" if moves.count(column) < 6]
    return random.choices(columns, [4 - abs(int(column) - 4) for column in columns])[0]


def open_batch(*flags):
    """Gives a function that sends a row to `arbre batch`, and returns its answer."""
    command = [shutil.which("npx"), "arbre", "batch", "--json", "--book", "builtin", *flags]
    batch = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)

    def ask(moves, **fields):
        print(json.dumps({"position": moves or "start", **fields}), file=batch.stdin, flush=True)
        answer = json.loads(batch.stdout.readline())
        if "error" in answer:
            sys.exit(answer["error"])
        return answer

    return ask


def play(level, seed):
    """Plays one game, with the agent first for an even seed, and returns the agent's outcome."""
    moves = ""
    while True:
        answer = opponent(moves, level=level, seed=seed)
        is_agents_turn = len(moves) % 2 == seed % 2
        if answer["plies"] == 0:
            return "drew" if answer["outcome"] == "draw" else "lost" if is_agents_turn else "won"
        if is_agents_turn:
            move = choose(moves)
            kept[len(moves)].append(judge(moves, move=move)["verdict"] in ("best", "slower"))
        else:
            move = answer["suggestedMove"]
        moves += move


random.seed(1)
judge, opponent = open_batch("--judge"), open_batch()
kept = defaultdict(list)
for level in LEVELS:
    outcomes = [play(level, seed) for seed in range(int(sys.argv[1]) if len(sys.argv) > 1 else 4)]
    print(f"{level:>8}:", ", ".join(f"{word} {outcomes.count(word)}" for word in ("won", "drew", "lost")))

print("\nply  moves  accuracy")
for ply, verdicts in sorted(kept.items()):
    print(f"{ply:3}  {len(verdicts):5}  {sum(verdicts) / len(verdicts):8.0%}")
