"""Where a word with several senses has the one that the glossary gives.

A pattern is searched for in the text around the word, in small letters, with `_` in the word's place.
"""

import re
from collections.abc import Container
from typing import NamedTuple

_LESSONS = frozenset(range(100))
_EVERY_PAGE = _LESSONS | {None}  # the project's pages have no number


class Sense(NamedTuple):
    lessons: Container[int | None] = ()  # in these it has the glossary's sense
    phrases: str = ""  # and in these, in any lesson
    never: str = ""  # but not in these

    def holds(self, words: str, lesson: int | None) -> bool:
        def found(pattern: str) -> bool:
            return bool(pattern and re.search(rf"(?<!\w)(?:{pattern})(?!\w)", words))

        return not found(self.never) and (lesson in self.lessons or found(self.phrases))


def _but_not(phrases: str) -> Sense:
    return Sense(_EVERY_PAGE, never=phrases)


def _but_in(*lessons: int) -> Sense:
    return Sense(_EVERY_PAGE - {*lessons})


SENSES = {
    # Poker
    "all in": Sense(phrases="(are|is|go|goes|were) _(?=[,.])"),
    "back": Sense(phrases="(you|to) _ (both|all|ann|ben|cal)"),
    "board": _but_in(20, 29),
    "burn": Sense({4}),
    "call": Sense({6}, "(a|your) _ gains|opponent (will )?_s?|to _ is|you _(?=,)", "_ (it|this|that|them)"),
    "check": Sense(phrases="_ or bet|if you _(?=,)|a _ (wins|is worth)|should _(?=[.])|_ in the middle"),
    "chips": _but_in(31),
    "cut": Sense({29}, never="(short|the|riffle) _s?"),
    "deal": _but_not("(great|good) _|_ with (that|this)|to _ with"),
    "discard": Sense({10, 11}),
    "draw": Sense(phrases="(your|open|straight|double|same) _s?|kinds of _|as (a|one) _"),
    "edge": Sense({18, 19, 25}),
    "exchange": Sense({10, 11}),
    "finish": Sense(phrases="(the|every|each|1,081) _(es)?", never="the _ (line|of)"),
    "flush draw": _but_not("backdoor _"),
    "fold": _but_in(25),
    "hand": _but_not("(by|to|at|on the other|on the one|shaky) _|change _s|_s? (it|them|you|us|over)|^_ in"),
    "high card": _but_not("_s"),
    "hit": Sense({8}),
    "improve": Sense({10}),
    "loose": Sense({27}),
    "low card": Sense({8, 9}),
    "odd card": _but_in(13),
    "out": Sense(phrases="_s|(an|each|no) _|(flush|straight) _(?=[,.])"),
    "pair": Sense(
        {0, 1, 2, 3, 7, 8, 9, 10, 11, 12, 13, 14},
        "_s? of (aces|kings|queens|jacks|tens|eights)|hand is a _",
        "_s? of (gloves|tickets|opponents)|(complete|for the) _s",
    ),
    "raise": Sense({0, 15, 27}, "(player|stranger) _s|a _ was", "(it|only) _s|_s (it|both|the power)|^_s"),
    "range": Sense({15}),
    "rank": _but_not("_s (above|below|just)"),
    "safe": Sense({7, 8}),
    "session": _but_not("binder _"),
    "set": Sense(phrases="(make|makes|eight:) a _(?! of)"),
    "shape": Sense({9, 12, 13, 14}),
    "shuffle": _but_not("player _s"),
    "straight": _but_not("_ (line|stretch|coast|back|through|to|from|away)|(it|looks|from) _"),
    "straight flush": Sense(_LESSONS),  # in the project's example it has three cards
    "strength": Sense({20, 25, 26, 27}),
    "suit": _but_not("_s (the|its?|things)|not _"),
    "tell": Sense(phrases="(a|the) _"),
    "tight": Sense({27}),
    "triple": Sense({12, 13, 14}),
    "turn": Sense(phrases="the _|_ (and river|card)", never="the _s"),
    "two pair": _but_not("_s"),
    "wheel": Sense(_LESSONS - {2}),
    # Probability
    "arrival": Sense({24}),
    "bias": Sense({31}),
    "bit": Sense({32}),
    "combination": Sense({1, 2, 3, 12}),
    "coverage": Sense({27}),
    "deviation": Sense({17}),
    "diagonal": Sense({30}),
    "exclusion": Sense({3}),
    "fair": Sense(phrases="_ (coins?|die|dice|shuffle|spinners?|toss|tosses|flips|deck)"),
    "hypothesis": Sense({15, 27}),
    "indifferent": Sense({20}),
    "inverse": Sense({30}),
    "mean": Sense(phrases="(the|a|its|their|your|whose|has|with) _"),
    "merging": Sense({24}),
    "model": Sense({6, 20, 23}),
    "moment": Sense({28}),
    "period": Sense({29}),
    "probability": Sense({1}),
    "product rule": _but_in(24),
    "rate": Sense({24}),
    "recipe": Sense({2, 3, 12, 13, 14}),
    "route": Sense({2}),
    "run": Sense({3, 11}, never="_s? (it|on|from|out)|(long|try several) _s?"),
    "sample": Sense(phrases="(we|to|faults) _"),
    "splitting": Sense({24}),
    "state": Sense({19, 29}, never="(we|only) _"),
    "success": Sense({16, 22, 27}),
    "support": Sense({26, 27}),
    "surprise": Sense({32}),
    "symmetry": Sense({4, 17, 29}),
    "threshold": Sense({20}),
    "uniform": Sense({20, 24, 25, 26, 27, 28, 31}),
    "uniform distribution": Sense({20, 24, 25, 26, 27, 28, 31}),
    # A distribution's name by itself
    "bernoulli": _but_not("(jacob|daniel) _|_'s"),
    "beta": Sense({27, 31}),
    "binomial": Sense(range(16, 33)),
    "bivariate normal": Sense({26, 30}),
    "exponential": Sense({24, 26, 27}),
    "gamma": Sense({24, 26, 27}),
    "geometric": _but_not("_ (series|sum|mean)"),
    "hypergeometric": Sense(_EVERY_PAGE),
    "lognormal": Sense(_EVERY_PAGE),
    "multinomial": Sense({22, 30}),
    "multivariate normal": Sense({30}),
    "negative binomial": Sense(_EVERY_PAGE),
    "normal": Sense(range(18, 33)),
    "poisson": _but_not("_'s"),
    "standard normal": Sense(_EVERY_PAGE),
}

# These would speckle a page if each section linked them.
ONCE_A_PAGE = {"bet", "category", "chips", "deal", "deck", "draw", "fold", "hand", "pair", "rank", "shuffle", "stake"}
ONCE_A_PAGE |= {"straight", "suit", "distribution", "event", "fair", "mean", "outcome", "probability"}
