"""One known hand against a range: a duel with each hand in it, added up by weight."""

from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np

from .card import Cards
from .decks import Deck, cards
from .patterns import RANK_KEYS, Ints
from .ranges import Range, whole_weights
from .scoring import key_strengths, strengths, suit_strengths
from .symmetry import group_deals

Weighted = int | Fraction

_BOARDS_AT_ONCE = 32  # small enough to stay in the processor's cache
_DUELS_PER_REPORT = 10


def against_range(
    hand: Cards, opponent: Range, board: Cards, stock: Cards, deck: Deck
) -> tuple[Weighted, Weighted, Weighted]:
    """The weight of the deals in which `hand` is ahead, of those in which it is behind, and of all."""
    cards({card for theirs in opponent for card in theirs}, deck)  # objects to a range from a longer deck
    seen = deck.without(stock)
    live = opponent.without(seen)
    if not live:
        raise ValueError(f"No hand in the range is left once these cards are removed: {seen}")
    hands = list(iter(live))
    if board:
        ahead, behind = after_the_flop(hand, hands, board, stock, deck)
    else:
        ahead, behind = _before_the_flop(hand, hands, stock, deck)

    whole, scale = whole_weights(live)

    def weighted(counts: list[int]) -> Weighted:
        total = Fraction(sum(weight * count for weight, count in zip(whole.values(), counts, strict=True)), scale)
        return total.numerator if total.denominator == 1 else total

    boards_each = comb(len(stock) - 2, 5 - len(board))
    return weighted(ahead.tolist()), weighted(behind.tolist()), weighted([boards_each] * len(live))


def _before_the_flop(hand: Cards, opponents: list[Cards], stock: Cards, deck: Deck) -> tuple[Ints, Ints]:
    ahead, behind = np.zeros((2, len(opponents)), dtype=np.int64)
    for place, theirs in enumerate(opponents):
        if place % _DUELS_PER_REPORT == 0:
            print(f"\rHands played: {place:,} of {len(opponents):,}", end="", flush=True)
        rest = Cards(card for card in stock if card not in theirs)
        for boards in group_deals(rest, 5, [hand, theirs], hand_size=7):
            lead = boards.strengths(hand, deck) - boards.strengths(theirs, deck)
            ahead[place] += boards.ways @ (lead > 0)
            behind[place] += boards.ways @ (lead < 0)
    print(f"\rHands played: {len(opponents):,} of {len(opponents):,}")
    return ahead, behind


def after_the_flop(hand: Cards, opponents: list[Cards], board: Cards, stock: Cards, deck: Deck) -> tuple[Ints, Ints]:
    """For each opponent, the boards on which `hand` is ahead, and those on which it is behind.

    Scores every finished board (rows) with every hand (columns), and skips the pairs that share a card.
    """
    boards = np.array([(*board, *run_out) for run_out in combinations(stock, 5 - len(board))], dtype=np.int64)
    mine = strengths(np.hstack([boards, np.tile(hand, (len(boards), 1))]), deck)
    board_keys, board_bits = _keys_and_bits(boards)
    hand_keys, hand_bits = _keys_and_bits(np.array(opponents, dtype=np.int64))
    # Five cards have three of at most one suit, so only a board's longest suit can make a flush.
    shifts = 16 * (boards[:, :, None] % 4 == np.arange(4)).sum(axis=1).argmax(axis=1)

    ahead, behind = np.zeros((2, len(opponents)), dtype=np.int64)
    for start in range(0, len(boards), _BOARDS_AT_ONCE):
        rows = np.s_[start : start + _BOARDS_AT_ONCE, None]
        possible = board_bits[rows] & hand_bits == 0
        theirs = key_strengths(board_keys[rows] + hand_keys, 7, deck)
        suited = (board_bits[rows] | hand_bits) >> shifts[rows] & 0xFFFF
        np.maximum(theirs, suit_strengths(deck).take(suited), out=theirs)
        ahead += (possible & (mine[rows] > theirs)).sum(axis=0)
        behind += (possible & (mine[rows] < theirs)).sum(axis=0)
    return ahead, behind


def _keys_and_bits(rows: Ints) -> tuple[Ints, Ints]:
    """For each row of cards: its pattern's key, and its four suits' masks side by side, 16 bits apart."""
    return RANK_KEYS[rows // 4].sum(axis=1), (1 << 16 * (rows % 4) + rows // 4).sum(axis=1)
