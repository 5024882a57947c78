from dataclasses import asdict
from math import sqrt

import click

from katabox.console.arguments import at, json_option, kata_command, read_integer
from katabox.console.terminal import if_showable, print_json, progress, styled

from .library import Results, running_results, simulate

LONG_RUN = 5_000_000
BAR_WIDTH = 30
Z_95 = 1.959964


@kata_command("monty_hall")
@click.option("--games", default="10000", metavar="N", show_default=True, help="Games to play.")
@click.option("--seed", metavar="S", help="A whole number that makes the run repeatable.")
@json_option
def command(games: str, seed: str | None, as_json: bool) -> None:
    """Play the game many times, staying and switching."""
    results = play(
        at("--games: ", read_integer, games),
        None if seed is None else at("--seed: ", read_integer, seed),
    )
    if as_json:
        print_json(asdict(results))
        return
    print(f"{results.games:,} {'game' if results.games == 1 else 'games'}")
    print(f"{'':6} {'wins':>11} {'rate':>7}  95% interval")
    print(strategy_line("stay", results.stay_wins, results.games, "yellow"))
    print(strategy_line("switch", results.switch_wins, results.games, "green"))


def play(games: int, seed: int | None) -> Results:
    if games < LONG_RUN:
        return simulate(games, seed)
    with progress("Playing", games) as report:
        for results in running_results(games, seed):
            report(results.games)
    return results


def strategy_line(name: str, wins: int, games: int, colour: str) -> str:
    low, high = wilson_interval(wins, games)
    bar = styled(if_showable("█", "#") * round(BAR_WIDTH * wins / games), colour)
    return f"{name:6} {wins:>11,} {wins / games:>7.2%}  {f'{low:.2%} to {high:.2%}':17} {bar}"


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the textbook interval, Wilson's stays honest for few games or no wins."""
    centre = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max(0, (centre - spread) / (games + Z_95**2)), (centre + spread) / (games + Z_95**2)
