"""Lessons 18 and 19: winnings that wander."""

from math import erfc, gcd, sqrt

import numpy as np
from numpy.typing import NDArray

from ..display.figures import BLUE, ORANGE
from ..display.tables import percent
from ..errors import BadInput
from .kit import (
    Axis,
    Explorer,
    Plot,
    as_widget,
    choice,
    formula,
    fraction,
    slider,
    steps,
)

_PLAYERS = 20

# Lesson 18's model of one hand, which has mean 0 and standard deviation 10.
_RESULTS, _CHANCES, _SD = [-40, -5, 0, 10, 40], [0.02, 0.48, 0.24, 0.24, 0.02], 10
_STRETCHES = 100
_TOTAL, _AVERAGE = "total winnings", "average per hand"

_STAKE = 10
# The longest game that the controls allow outlasts this with a chance of under one in ten million.
_MOST_HANDS = 8_000
_MOST_POINTS = 400  # in one path; more would be slow to draw, and too close to tell apart


def _chance_text(chance: float) -> str:
    """Far out in a tail, three figures would claim more than an approximation or a float can give."""
    return "under 0.01%" if chance < 0.0001 else "over 99.99%" if chance > 0.9999 else percent(chance)


def _signed(number: float) -> str:
    return f"{round(number, 4) + 0:,g}".replace("-", "−")


def band_view(edge: float, hands: int, show: str, run: int) -> str:
    # Only the tally of each stretch of hands is drawn, so a million hands cost no more than a hundred.
    stretch = hands // _STRETCHES
    played = stretch * np.arange(1, _STRETCHES + 1)
    tallies = np.random.default_rng(run).multinomial(stretch, _CHANCES, size=(_PLAYERS, _STRETCHES))
    totals = np.cumsum(tallies @ _RESULTS, axis=1) + edge * played
    centre, margin = edge * played, 1.96 * _SD * np.sqrt(played)
    outside = np.abs(totals - centre) > margin
    scale = played if show == _AVERAGE else np.ones(_STRETCHES)

    summary = (
        f"After {hands:,} hands, {(totals[:, -1] > 0).sum()} of the {_PLAYERS} players are ahead. "
        f"Outside the band: {outside[:, -1].sum()} at the end (orange), "
        f"and {outside.any(axis=1).sum()} at some point on the chart."
    )
    reach = 4 * margin[-1] / hands
    limits = (min(edge - reach, -reach / 4), max(edge + reach, reach / 4)) if show == _AVERAGE else None
    plot = Plot(
        f"The {show} of {_PLAYERS} equally skilled players, with a 95% band. {summary}",
        Axis("hands played", (0, hands)),
        Axis(f"{show}, in chips", limits),
        height=240,
    )
    plot.band(played, (centre - margin) / scale, (centre + margin) / scale)
    plot.line(played, totals[~outside[:, -1]] / scale, BLUE, width=1)
    plot.line(played, totals[outside[:, -1]] / scale, ORANGE, width=2.4)
    plot.rule(y=0)
    if show == _AVERAGE:
        band = formula(
            "95% band: μ ± 1.96 &sigma;/√n",
            f"{_signed(edge)} ± 1.96 × {_SD}/√{hands:,}",
            f"<b>{_signed(edge)} ± {margin[-1] / hands:.3g}</b>",
        )
    else:
        band = formula(
            "95% band: nμ ± 1.96 &sigma;√n",
            f"{_signed(edge * hands)} ± 1.96 × {_SD} × √{hands:,}",
            f"<b>{_signed(edge * hands)} ± {margin[-1]:,.0f}</b>",
        )
    z = edge * sqrt(hands) / _SD
    ahead = formula(
        "P(ahead) ≈ Φ(μ√n/&sigma;)", f"Φ({_signed(round(z, 2))})", f"<b>{_chance_text(erfc(-z / sqrt(2)) / 2)}</b>"
    )
    return f"{band}{ahead}{plot.html()}<div>{summary}</div>"


@as_widget
def luck_band() -> Explorer:
    """The winnings of twenty equally skilled players, and the band that luck allows them."""
    edges = [-0.4, -0.2, -0.1, -0.05, 0.0, 0.05, 0.1, 0.2, 0.4]
    lengths = [100, 400, 900, 2_500, 10_000, 40_000, 160_000, 1_000_000]
    return Explorer(
        "Twenty players, all equally good",
        band_view,
        edge=steps("Edge, μ", [(_signed(edge), edge) for edge in edges], 0.0),
        hands=steps("Hands, n", [(f"{hands:,}", hands) for hands in lengths], 900),
        run=slider("Run number", 1, 20, 1),
        show=choice("Show", [_TOTAL, _AVERAGE]),
    )


def _chance_of_target(p: float, start: int, target: int, gain: int) -> float:
    """Solves (I − Q)h = b over the bankrolls, in chips, from which play goes on."""
    unit = gcd(gain, _STAKE)  # every bankroll is a multiple of this
    states = np.arange(_STAKE, target, unit)
    moves = p * np.eye(len(states), k=gain // unit) + (1 - p) * np.eye(len(states), k=-_STAKE // unit)
    chances = np.linalg.solve(np.eye(len(states)) - moves, p * (states + gain >= target))
    return float(chances[(start - _STAKE) // unit])


def _games(p: float, start: int, target: int, gain: int, run: int) -> list[NDArray[np.int64]]:
    for hands in (_MOST_HANDS // 16, _MOST_HANDS // 4, _MOST_HANDS):  # each longer try repeats the last, and goes on
        won = np.transpose(np.random.default_rng(run).random((hands, _PLAYERS)) < p)
        paths = np.cumsum(np.insert(np.where(won, gain, -_STAKE), 0, start, axis=1), axis=1, dtype=np.int64)
        over = (paths < _STAKE) | (paths >= target)
        if over.any(axis=1).all():
            break
    over[:, -1] = True
    return [path[: end + 1] for path, end in zip(paths, over.argmax(axis=1), strict=True)]


def ruin_view(wins: int, start: int, target: int, rake: int, run: int) -> str:
    """`wins` is a percentage, `start` and `target` are in stakes, and `rake` is in chips."""
    if start >= target:
        raise BadInput("Set the target above your bankroll, or there is nothing to play for.")
    p, gain = wins / 100, _STAKE - rake
    game = (p, start * _STAKE, target * _STAKE, gain)
    if rake:
        working = f"the entry of (I − Q)<sup>−1</sup>b for {start * _STAKE} chips"
    elif wins == 50:
        working = fraction(start, target)
    else:
        ratio = f"({100 - wins}/{wins})"
        working = fraction(f"1 − {ratio}<sup>{start}</sup>", f"1 − {ratio}<sup>{target}</sup>")

    paths = _games(*game, run)
    reached = [path[-1] >= target * _STAKE for path in paths]
    lengths = [len(path) - 1 for path in paths]
    summary = (
        f"Of {_PLAYERS} players, {sum(reached)} reached the target (blue) and {_PLAYERS - sum(reached)} went broke "
        f"(orange). The longest game ended at hand {max(lengths):,}."
    )
    plot = Plot(
        f"Bankrolls that start at {start * _STAKE} chips. {summary}",
        Axis("hands played", whole=True),
        Axis("bankroll, in chips", (-0.04 * target * _STAKE, 1.04 * target * _STAKE + _STAKE * bool(rake))),
        height=240,
    )
    plot.rule(y=0)
    plot.rule(y=target * _STAKE)
    # A game that is over stays at its last point.
    stride = 1 + max(lengths) // _MOST_POINTS
    hands = np.minimum(np.arange(0, max(lengths) + stride, stride), np.array(lengths)[:, None])
    chips = np.array([path[drawn] for path, drawn in zip(paths, hands, strict=True)])
    for alike, colour in ((np.array(reached), BLUE), (~np.array(reached), ORANGE)):
        plot.line(hands[alike], chips[alike], colour, width=1)
        plot.dots(hands[alike, -1], chips[alike, -1], colour)
    return (
        formula(
            "Mean result of a hand",
            f"{p:g} × {gain} − {(100 - wins) / 100:g} × {_STAKE}",
            f"<b>{_signed((wins * gain - (100 - wins) * _STAKE) / 100)}</b> chips",
        )
        + formula("P(reach the target)", working, f"<b>{_chance_text(_chance_of_target(*game))}</b>")
        + f"{plot.html()}<div>{summary}</div>"
    )


@as_widget
def bankroll_paths() -> Explorer:
    """Twenty players bet until they reach a target or go broke."""
    return Explorer(
        f"Target or broke, at a stake of {_STAKE} chips a hand",
        ruin_view,
        wins=slider("Hands won, %", 40, 60, 50),
        start=slider("Bankroll, stakes", 1, 39, 10),
        target=slider("Target, stakes", 2, 40, 20),
        rake=slider("Rake, chips", 0, 2, 0),
        run=slider("Run number", 1, 20, 1),
    )
