"""Random-play speed of RLCard and OpenSpiel, in player moves per CPU second.

Usage: pip install rlcard==1.2.0 open_spiel==2.0.2 && python engines.py [seconds]
Prints one JSON line. A move is: list the legal actions, pick one, apply it.
Dealing and chance steps cost time but are not counted as moves.
"""

import json
import os
import platform
import random
import statistics
import sys
import time
from importlib.metadata import version

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # idle BLAS threads would count as CPU time

import pyspiel
import rlcard

REPEATS = 3


def rlcard_rules(name, *, view):
    """Play below the env layer. Game.step() always builds a dict view, so stub it to skip it."""
    game = rlcard.make(name, config={"seed": 1}).game
    if not view:
        game.get_state = lambda player_id: {}

    def play(rng):
        game.init_game()
        legal = game.get_legal_actions if name == "uno" else game.judge.get_legal_actions
        moves = 0
        while not game.is_over():
            game.step(rng.choice(legal()))
            moves += 1
        return moves

    return play


def rlcard_env(name):
    """Play through the public env, which builds the dict view and a numpy tensor."""
    env = rlcard.make(name, config={"seed": 1})

    def play(rng):
        state, _ = env.reset()
        moves = 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return play


def open_spiel(observe=None):
    game = pyspiel.load_game("gin_rummy")

    def play(rng):
        state = game.new_initial_state()
        moves = 0
        while not state.is_terminal():
            if not state.is_chance_node():
                moves += 1
                if observe:
                    observe(state, state.current_player())
            state.apply_action(rng.choice(state.legal_actions()))  # its chance is uniform
        return moves

    return play


def measure(play, seconds):
    rng = random.Random(1)
    play(rng)
    rates, all_moves, games = [], 0, 0
    for _ in range(REPEATS):
        moves, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            moves += play(rng)
            games += 1
        rates.append(round(moves / spent))
        all_moves += moves
    return {
        "moves_per_cpu_s": statistics.median(rates),
        "range": [min(rates), max(rates)],
        "moves_per_game": round(all_moves / games, 1),
    }


def main():
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 1.5
    cases = {}
    for name in ("uno", "gin-rummy"):
        cases[f"rlcard/{name}/no_view"] = rlcard_rules(name, view=False)
        cases[f"rlcard/{name}/dict_view"] = rlcard_rules(name, view=True)
        cases[f"rlcard/{name}/tensor"] = rlcard_env(name)
    cases["open_spiel/gin_rummy/no_view"] = open_spiel()
    cases["open_spiel/gin_rummy/string"] = open_spiel(pyspiel.State.observation_string)
    cases["open_spiel/gin_rummy/tensor"] = open_spiel(pyspiel.State.observation_tensor)
    result = {"python": platform.python_version()}
    result |= {package: version(package) for package in ("rlcard", "open_spiel")}
    result |= {name: measure(play, seconds) for name, play in cases.items()}
    print(json.dumps(result))


if __name__ == "__main__":
    main()
