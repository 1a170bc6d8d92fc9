"""Tunes the search's numbers by SPSA on one machine, with fastchess. Run it again to go on from the state file."""

import argparse
import json
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

GAMES_A_TRIAL = 4
ADJUDICATION = "-resign movecount=3 score=600 twosided=true -draw movenumber=34 movecount=8 score=10"


@dataclass
class Tunable:
    name: str
    value: float
    least: int
    most: int

    def moved(self, share_of_range: float) -> float:
        return min(max(self.value + share_of_range * (self.most - self.least), self.least), self.most)


@dataclass
class State:
    trials: int
    values: dict[str, float]


def tunables_of(engine: str, pattern: str) -> list[Tunable]:
    listing = subprocess.run([engine], input="spsa\n", capture_output=True, text=True, check=True).stdout
    rows = [line.split(", ") for line in listing.splitlines() if ", int, " in line]
    return [Tunable(row[0], int(row[2]), int(row[3]), int(row[4])) for row in rows if re.search(pattern, row[0])]


def trial(args: argparse.Namespace, tunables: list[Tunable], number: int) -> list[int]:
    """Plays a random nudge against its opposite. For each tunable, by how many games the higher value won."""
    rng = random.Random(number)
    signs = [rng.choice((-1, 1)) for _ in tunables]
    command = [args.fastchess]
    for side in (1, -1):
        command += ["-engine", f"cmd={args.engine}", f"name={side}"]
        for tunable, sign in zip(tunables, signs, strict=True):
            command.append(f"option.{tunable.name}={round(tunable.moved(side * sign * args.nudge))}")
    command += ["-each", *args.each, "-openings", f"file={args.openings}", "format=epd", "order=random"]
    command += f"-srand {number} -rounds {GAMES_A_TRIAL // 2} -repeat -autosaveinterval 0 {ADJUDICATION}".split()
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    wins, losses = re.findall(r"Wins: (\d+), Losses: (\d+)", report)[-1]
    return [sign * (int(wins) - int(losses)) for sign in signs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="a build with --features tune")
    parser.add_argument("openings", help="an EPD file")
    parser.add_argument("state", type=Path, help="the JSON file of values so far")
    parser.add_argument("--fastchess", default="fastchess")
    parser.add_argument("--each", nargs="+", default=["tc=0.4+0.004"], help="fastchess's settings for both engines")
    parser.add_argument("--only", default="", help="a regular expression for the names to tune")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--nudge", type=float, default=1 / 6, help="as a share of each range")
    parser.add_argument("--rate", type=float, default=0.004, help="the share of a nudge that one game moves a value")
    parser.add_argument("--concurrency", type=int, default=1)
    args = parser.parse_args()

    state = State(**json.loads(args.state.read_text())) if args.state.exists() else State(0, {})
    tunables = tunables_of(args.engine, args.only)
    for tunable in tunables:
        tunable.value = state.values.get(tunable.name, tunable.value)
    with ThreadPoolExecutor(args.concurrency) as pool:
        for leads in pool.map(partial(trial, args, tunables), range(state.trials, args.games // GAMES_A_TRIAL)):
            for tunable, lead in zip(tunables, leads, strict=True):
                state.values[tunable.name] = tunable.value = tunable.moved(args.rate * args.nudge * lead)
            state.trials += 1
            args.state.write_text(json.dumps(asdict(state), indent=1))
    for tunable in tunables:
        print(f"{tunable.name} = {round(tunable.value)}")


if __name__ == "__main__":
    main()
