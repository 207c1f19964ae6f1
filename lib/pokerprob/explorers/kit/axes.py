"""A plot's axis: what it spans, and where its ticks fall."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Axis:
    """Limits and ticks that are not given are fitted to what is drawn."""

    label: str
    limits: tuple[float, float] | None = None
    ticks: Iterable[float] | Mapping[float, str] | None = None  # places, or places with their texts
    log: bool = False
    whole: bool = False  # no ticks between whole numbers
    unit: str = ""  # follows each tick's number, as "%" does


class Scale:
    """An axis, fitted to the values that are drawn along it."""

    def __init__(self, axis: Axis, values: Floats, most_ticks: int) -> None:
        self._log = axis.log
        limits = self._stretched(axis.limits) if axis.limits else self._fitted(values)
        self._low, self._high = float(limits[0]), float(limits[1])
        if not self._low < self._high:
            raise ValueError(f"The limits of the axis {axis.label!r} must rise, and be positive on a log scale.")
        if isinstance(axis.ticks, Mapping):
            texts = dict(axis.ticks)
        else:
            places = self._round_places(most_ticks, axis.whole) if axis.ticks is None else list(axis.ticks)
            as_powers = any(place and not 1e-4 <= abs(place) < 1e8 for place in places)
            texts = {place: _number(place, as_powers) + axis.unit for place in places}
        shares = self.share(list(texts)).tolist()
        self.ticks = [(at, text) for at, text in zip(shares, texts.values(), strict=True) if -1e-9 < at < 1 + 1e-9]

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis each value lies, from 0 to 1. What is far outside is brought nearer."""
        return np.asarray(((self._stretched(values) - self._low) / (self._high - self._low)).clip(-99, 99))

    def _stretched(self, values: ArrayLike) -> Floats:
        numbers = np.asarray(values, dtype=np.float64)
        if not self._log:
            return numbers
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.log10(numbers)

    def _fitted(self, values: Floats) -> tuple[float, float]:
        """A little room at each end, except that what starts from zero stands on the edge."""
        stretched = self._stretched(values)
        finite = stretched[np.isfinite(stretched)]
        low, high = (finite.min(), finite.max()) if finite.size else (0.0, 0.0)
        room = 0.04 * (high - low) or abs(high) / 2 or 1.0
        return (low - room if low else 0.0), high + room

    def _round_places(self, most: int, whole: bool) -> list[float]:
        low, high = self._low, self._high
        if not self._log:
            return _multiples(low, high, most, whole)
        if high - low > 2.5:
            return [10.0**power for power in _multiples(low, high, most, whole=True)]
        if high - low < 1:
            return _multiples(10**low, 10**high, most, whole)
        return [lead * 10.0**power for power in range(floor(low), ceil(high) + 1) for lead in (1, 2, 5)]


def _multiples(low: float, high: float, most: int, whole: bool) -> list[float]:
    """The multiples of the finest step, of 1, 2 or 5 times a power of ten, that has at most `most` of them."""
    finest = floor(log10((high - low) / most))
    strides = (lead * 10.0**power for power in count(max(finest, 0) if whole else finest) for lead in (1, 2, 5))
    while True:
        stride = next(strides)
        times = range(ceil(low / stride - 1e-9), floor(high / stride + 1e-9) + 1)
        if len(times) <= most:
            return [stride * each for each in times]


def _number(value: float, as_power: bool) -> str:
    if as_power and value not in (0, 1):
        lead, power = f"{value:.6e}".split("e")
        raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
        return f"{float(lead):g}×10{raised}".removeprefix("1×").replace("-", "−")
    return f"{value + 0:,.10g}".replace("-", "−")
