"""The glossary, the named distributions and the front page say what is true."""

import re
from fractions import Fraction
from math import comb, exp

import pytest
from scipy import stats

import pokerprob as pp
from pokercourse.book.sketches import SKETCH
from pokercourse.book.sources import PAGES
from support import LESSONS, glossary_headings, source

# A lesson defines a term by putting it in bold, inside a sentence or as the name of a boxed statement.
DEFINED = re.compile(r"(?:(?<=[a-z,] )|^> )\*\*(?=\w)([^*$\d%▸+]+?)\.?\*\*", re.MULTILINE)
# Stressed words, titles of results, names that last for one argument, and words that another entry explains.
NOT_TERMS = """
fair shuffle, standard normal, not equally likely, function, counting in steps, missed, order, counting by exclusion,
adding disjoint cases, miss, multiply along a path, add across paths, higher pair, full, short, conditionally
independent given, expectation of a function, variance of a sum, coin flip, expected duration, absorption, from one to
the other, mean and variance, maximum, normal density, value, Von Neumann's poker, match, only the exponential forgets,
minimum of exponentials, gaps, gamma distribution with any shape, simulation by the inverse CDF, total probability with
densities, sums of normals, Bayes' rule with densities, posterior density, updating a beta, generating functions
multiply, sums become products, scaling and adding, forgetting bound, riffle formula, symmetric, variance of a weighted
sum, change of two variables, multivariate normal density, linear maps keep normality, multivariate central limit
theorem, doubled average, ordered deal, some rank appears exactly twice, twice, unwanted, with replacement, cases, round
last, one pair, inside, simulate, spares, rank sets times suit patterns, no match, one match, their likelihood ratios
multiply, boldly, ruin, probability is area, clumps, lump, between, within, at least, exponentially, drop, label, on
tilt, seven, mended maximum,
at random
"""


def plain(words):
    return re.sub(r"s\b|^(the|a) |[(),]", "", " ".join(words.lower().split()).replace("ies", "y").replace("shes", "sh"))


def test_every_term_that_a_lesson_defines_is_in_the_glossary():
    headings = glossary_headings()
    known = {plain(name) for name in [*headings, *NOT_TERMS.split(",")]}
    known |= {plain(name.split()[0]) for name in headings}  # "discrete" is under "Discrete random variable"
    missing = set()
    for name in LESSONS:
        text = "\n".join(cell.source for cell in source(name).cells if cell.cell_type == "markdown")
        for term in DEFINED.findall(text.partition("\n## Summary")[0]):
            if len(term.split()) <= 5 and plain(term) not in known:
                missing.add(f"{name.partition('/')[2][:2]} {term}")
    assert sorted(missing) == [], "Add each to glossary.md, or else to NOT_TERMS."


def as_python(latex):
    """Enough of LaTeX for the page of distributions."""
    text = re.sub(r"\\[,;]", " ", latex).replace(r"\lambda", "L")
    inner = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    text = re.sub(rf"\\frac{inner}{inner}", r"((\1)/(\2))", re.sub(rf"\\binom{inner}{inner}", r" C(\1, \2)", text))
    text = text.replace(r"\ln x", "(ln(x))").replace(r"\sqrt", " sqrt").replace("{", "(").replace("}", ")")
    return text.replace("\\", " ")


# Values for the letters of each entry, and the distribution that they give.
LETTERS = {
    "Binomial": {"n": 10, "p": 0.3},
    "Hypergeometric": {"M": 52, "K": 13, "n": 5, "p": 0.25},
    "Geometric": {"p": 0.3},
    "Negative binomial": {"r": 3, "p": 0.4},
    "Poisson": {"L": 3},
    "Uniform": {"a": 1, "b": 3},
    "Exponential": {"L": 2},
    "Gamma": {"a": 3, "L": 2},
    "Normal": {"mu": 1, "sigma": 2},
    "Lognormal": {"mu": 0.3, "sigma": 0.5},
    "Beta": {"a": 2, "b": 5},
    "Chi-squared": {"k": 5},
}
LAWS = {
    "Binomial": stats.binom(10, 0.3),
    "Hypergeometric": stats.hypergeom(52, 13, 5),
    "Geometric": stats.geom(0.3),
    "Negative binomial": stats.nbinom(3, 0.4, 3),
    "Poisson": stats.poisson(3),
    "Uniform": stats.uniform(1, 2),
    "Exponential": stats.expon(0, 1 / 2),
    "Gamma": stats.gamma(3, 0, 1 / 2),
    "Normal": stats.norm(1, 2),
    "Lognormal": stats.lognorm(0.5, 0, exp(0.3)),
    "Beta": stats.beta(2, 5),
    "Chi-squared": stats.chi2(5),
}


@pytest.mark.parametrize("name", LAWS)
def test_a_named_distribution_agrees_with_scipy(name):
    entry = (PAGES / "distributions.md").read_text().split(f"### {name}\n")[1]
    formula, moments = re.findall(r"\$\$(.*)\$\$", entry)[:2]
    law = LAWS[name]
    assert SKETCH.search(entry)[1] == law.dist.name
    at = {"k": 4} if hasattr(law, "pmf") else {"x": law.ppf(0.4)}
    wanted = [law.pmf(4) if "k" in at else law.pdf(at["x"]), law.mean(), law.var()]
    values = LETTERS[name] | at
    for latex, value in zip([formula.split(r", \qquad")[0], *moments.split(r", \qquad")], wanted, strict=True):
        typed = as_python(latex.rpartition(" = ")[2])
        filled = re.sub(
            r"Gamma|sqrt|ln|pi|mu|sigma|[a-zA-Z]",
            lambda m: f"({values[m[0]]:.12f})" if m[0] in values else f" {m[0]}",
            typed,
        )
        assert pp.judge(filled, float(value), kind="number").status == "right", filled


def test_the_opening_question_has_the_right_numbers():
    text = (PAGES / "index.md").read_text()
    miss = Fraction(comb(42, 3), comb(50, 3))
    options = [Fraction(8, 50), 1 - miss, 3 * Fraction(8, 50), miss]
    assert re.findall(r"<summary>(\d+)%", text) == [str(round(100 * chance)) for chance in options]
    assert re.findall(r'"right"><summary>(\d+)%', text) == [str(round(100 * options[1]))]
