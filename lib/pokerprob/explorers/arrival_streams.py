"""Lesson 24: a Poisson process, seen as marks, as counts and as waits."""

from math import ceil, factorial, sqrt

import numpy as np
from numpy.typing import NDArray

from ..display.figures import ORANGE, SKY
from .kit import INK, Axis, Explorer, Plot, as_widget, formula, slider, steps
from .kit.axes import Floats

_ARRIVALS = 6_000
_MINUTES_SHOWN = 360
_BINS = 30


def _poisson(mean: float | Floats, count: int) -> Floats:
    return np.exp(-mean) * mean**count / factorial(count)


def _time_line(times: Floats, window: int) -> str:
    early = times[times < _MINUTES_SHOWN]
    plot = Plot(
        f"The first six hours have {len(early)} arrivals. Alternate windows are shaded.",
        Axis("minutes", (0, _MINUTES_SHOWN)),
        Axis("the first six hours, in windows", (0, 1), []),
        height=36,
    )
    plot.bars(np.arange(window / 2, _MINUTES_SHOWN, 2 * window), 1, "#8884", width=window)
    plot.line(np.repeat(early, 3), np.tile([0.15, 0.85, np.nan], len(early)), INK)
    return plot.html()


def _counts_plot(counts: NDArray[np.intp], mean: float) -> str:
    values = np.arange(ceil(mean + 4 * sqrt(mean)) + 2)
    plot = Plot(
        f"The counts in {len(counts):,} windows, beside the Poisson distribution with mean {mean:.3g}.",
        Axis("arrivals in a window", whole=True),
        "share of windows",
        height=120,
    )
    plot.bars(values, np.bincount(counts, minlength=len(values))[values] / len(counts), SKY, name="simulated")
    plot.dots(values, [_poisson(mean, value) for value in values.tolist()], name=f"Poisson({mean:.3g})")
    return plot.html()


def _waits_plot(waits: Floats, rate: float, place: int, window: int) -> str:
    longest = max((place + 4 * sqrt(place)) / rate, 1.1 * window)
    width, minutes = longest / _BINS, np.linspace(0, longest, 90)
    tallies = np.bincount((waits / width).astype(np.intp), minlength=_BINS)[:_BINS]
    name = "exponential" if place == 1 else "gamma"
    plot = Plot(
        f"{len(waits):,} waits from place {place} on the list, beside the {name} density.",
        Axis(f"wait from place {place}, in minutes", (0, longest)),
        "density",
        height=120,
    )
    middles = width * (np.arange(_BINS) + 0.5)
    plot.bars(middles, tallies / len(waits) / width, SKY, width=0.9 * width, name="simulated")
    plot.line(minutes, rate * _poisson(rate * minutes, place - 1), ORANGE, name=name)
    plot.rule(x=window, dashed=True, name="one window")
    return plot.html()


def arrivals_view(hourly: int, window: int, place: int, run: int) -> str:
    """`hourly` is the rate per hour, and `window` is in minutes."""
    rate = hourly / 60
    times = np.cumsum(np.random.default_rng(run).exponential(1 / rate, _ARRIVALS))
    counts = np.bincount((times / window).astype(np.intp))[:-1]
    waits = np.diff(times[place - 1 :: place], prepend=0)
    mean = rate * window
    chance = 1 - sum(float(_poisson(mean, count)) for count in range(place))
    return (
        formula("Mean count, λt", f"{hourly} × {window}/60", f"<b>{mean:.3g}</b>")
        + formula("Mean wait, n/λ", f"{place} × 60/{hourly}", f"<b>{place / rate:.3g}</b> minutes")
        + _time_line(times, window)
        + _counts_plot(counts, mean)
        + _waits_plot(waits, rate, place, window)
        + formula(f"P(N({window}) ≥ {place})", f"P(T<sub>{place}</sub> ≤ {window})", f"<b>{_rounded(chance)}</b>")
        + f"<div>Simulated: {np.mean(counts >= place):.3f} of the windows, "
        f"and {np.mean(waits <= window):.3f} of the waits.</div>"
    )


def _rounded(chance: float) -> str:
    return "under 0.001" if chance < 0.001 else "over 0.999" if chance > 0.999 else f"{chance:.3f}"


@as_widget
def arrivals() -> Explorer:
    """One stream of arrivals, with its Poisson counts and its exponential or gamma waits."""
    return Explorer(
        "Arrivals, counts and gaps",
        arrivals_view,
        hourly=slider("Rate, per hour", 1, 12, 3),
        window=steps("Window, minutes", [(str(minutes), minutes) for minutes in (10, 15, 20, 30, 60, 120)], 60),
        place=slider("Place on list, n", 1, 8, 1),
        run=slider("Run number", 1, 20, 1),
    )
