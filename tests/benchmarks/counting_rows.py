"""The library beside its peers. Each row checks that both give the same answers, on inputs that vary."""

import os
import subprocess
import sys
from collections import Counter, deque
from itertools import combinations, starmap
from math import comb
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from phevaluator._pheval import evaluate_5cards, evaluate_7cards  # its C functions, with no Python wrapper
from pokerfast import equity as pokerfast

import pokerprob as pp

random = np.random.default_rng(7)
# phevaluator numbers cards as this library does, and ranks hands from 1, the best, to 7,462.
WEAKEST_RANKS = [7462, 6185, 3325, 2467, 1609, 1599, 322, 166, 10]


def timed(function, *arguments):
    start = perf_counter()
    result = function(*arguments)
    return perf_counter() - start, result


def deal(size):
    return pp.cards(random.choice(52, size, replace=False))


def joined(cards):
    return str(cards).replace(" ", "")


def by_category(ranks):
    tally = Counter()
    for rank, hands in Counter(ranks).items():
        tally[pp.STANDARD.categories[sum(rank <= weakest for weakest in WEAKEST_RANKS) - 1]] += hands
    return tally


def exhaust(results):
    """The cheapest loop that Python has, which throws the peer's answers away."""
    deque(results, maxlen=0)


def census():
    ours, theirs = [], []
    for _ in range(25):  # in turns, since the machine's speed drifts
        ours += [
            timed(pp.census, 7, pp.Deck(13, wheel, flush))[0] for wheel in (True, False) for flush in (True, False)
        ]
        stock = deal(26)
        theirs.append(timed(exhaust, starmap(evaluate_7cards, combinations(map(int, stock), 7)))[0])
    counts = by_category(starmap(evaluate_7cards, combinations(map(int, stock), 7)))
    assert Counter(pp.census(7, dead=pp.STANDARD.without(stock))) == counts
    return median(ours), median(theirs) * comb(52, 7) / comb(26, 7)


def equity(deals, peer):
    ours, theirs = [], []
    for hands, board in deals:
        seconds, result = timed(pp.equity, hands, board)
        peer_seconds, share = timed(peer, hands, board)
        assert abs(result.shares[0] - share) < 1e-9, (hands, board)
        ours.append(seconds)
        theirs.append(peer_seconds)
    return median(ours), median(theirs)


def heads_up():
    deals = [([joined(cards[:2]), joined(cards[2:])], "") for cards in map(deal, [4] * 200)]
    return equity(deals, lambda hands, board: pokerfast.equity(hands, board)[0])


def against_random():
    deals = [([joined(cards[:2]), "random"], joined(cards[2:])) for cards in map(deal, [5] * 200)]
    return equity(deals, lambda hands, board: pokerfast.equity_vs_random(hands[0], board))


def strengths():
    ours, theirs = [], []
    for _ in range(9):
        hands = random.permuted(np.tile(np.arange(52, dtype=np.int8), (10**6, 1)), axis=1)[:, :7].astype(np.int64)
        rows = list(map(tuple, hands.tolist()))
        seconds, scores = timed(pp.strengths, hands)
        ours.append(seconds)
        theirs.append(timed(exhaust, starmap(evaluate_7cards, rows))[0])
    ranks = -np.array(list(starmap(evaluate_7cards, rows)))
    assert (np.unique(scores, return_inverse=True)[1] == np.unique(ranks, return_inverse=True)[1]).all()
    return median(ours), median(theirs)


def discards():
    def peer_ranks(hand, kept):
        stock = list(map(int, pp.STANDARD.without(hand)))
        return starmap(evaluate_5cards, map(tuple(map(int, kept)).__add__, combinations(stock, 5 - len(kept))))

    ours, theirs = [], []
    for hand in map(deal, [5] * 9):
        ours += [timed(pp.discards, deal(5))[0] for _ in range(25)]
        options = pp.discards(hand)
        theirs.append(sum(timed(exhaust, peer_ranks(hand, kept))[0] for kept in options))
    assert all(Counter(counts) == by_category(peer_ranks(hand, kept)) for kept, counts in options.items())
    return median(ours), median(theirs)


def start_up():
    with TemporaryDirectory() as bytecode:  # as after any ordinary install, both sides have their bytecode
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}

        def start(script):
            return timed(lambda: subprocess.run([sys.executable, "-c", script], env=environment, check=True))[0]

        first_census = "import pokerprob as pp; assert sum(pp.census(7).values()) == 133784560"
        runs = [(start(first_census), start("import numpy")) for _ in range(31)][1:]
    return tuple(map(median, zip(*runs, strict=True)))


# The work, the peer, the measurement, and the greatest ratio of our time to the peer's that meets the goal.
ROWS = [
    ("Census of all seven-card hands", "phevaluator", census, 1 / 5000),
    ("Heads-up equity before the flop", "pokerfast", heads_up, 1),
    ("Flop equity against a random hand", "pokerfast", against_random, 1),
    ("Strengths of a million hands", "phevaluator", strengths, 1 / 5),
    ("All 32 discards", "phevaluator", discards, 1 / 200),
    ("Start, import and a first census", "importing NumPy", start_up, 1.5),
]
