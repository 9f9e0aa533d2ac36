"""Finding things by the words that a player types, which are seldom their exact names."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

NAME_WORD = 1.0
OTHER_WORD = 0.9
DETAIL_WORD = 0.7
"""What a typed word scores, by where it is found."""
START_OF_WORD = 0.6
"""The share of that which it scores if it is only the start of a word."""
WHOLE_PHRASE = 0.5
"""The bonus for typing all of a name, or of another name, and nothing else."""
FILLER_WORD = 0.1
"""The share that a word scores if it would fit almost anything."""
FILLER = frozenset(
    "a an the this that my me i you it is are to of in on for and or with do does can how what"
    " where go open show see view change switch turn set choose select pick make get use want"
    " please game play mode".split()
)
SHORTEST_TYPO = 4
TYPO_LIKENESS = 0.78

_WORD = re.compile(r"\d+x\d+|\d+|[^\W\d_]+|\?")
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")

Words = tuple[str, ...]


class Terms(NamedTuple):
    """What one thing can be found by."""

    scores: dict[str, float]
    phrases: set[Words]


class Match(NamedTuple):
    """How well a thing fits a search. A better match is greater."""

    words: int
    """How many of the typed words it has, not counting filler."""
    score: float


def words_of(text: str) -> Words:
    """Split a text into words without capitals, accents or a plural's s."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("×", "x"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = _WORD.findall(plain.replace("'s", ""))
    return tuple(word if word in FILLER else _PLURAL.sub("", word) for word in words)


def terms_of(name: str, detail: str, other_names: Sequence[str]) -> Terms:
    scores = dict.fromkeys(words_of(detail), DETAIL_WORD)
    scores |= dict.fromkeys(words_of(" ".join(other_names)), OTHER_WORD)
    scores |= dict.fromkeys(words_of(name), NAME_WORD)
    phrases = {_without_filler(words_of(phrase)) for phrase in (name, *other_names)}
    return Terms(scores, phrases)


def search(query: str, things: Sequence[Terms]) -> dict[int, float]:
    """Return the score of each thing that has the most of the typed words, by its index."""
    known = {word for thing in things for word in thing.scores}
    typed = tuple(_respelt(word, known) for word in words_of(query))
    matches = [_match(typed, thing) for thing in things]
    most = max(match.words for match in matches)
    if most == 0 and not FILLER.issuperset(typed):
        return {}
    best = {index: match.score for index, match in enumerate(matches) if match.words == most}
    return {index: score for index, score in best.items() if score}


def _without_filler(words: Words) -> Words:
    return tuple(word for word in words if word not in FILLER) or words


def _respelt(word: str, known: Collection[str]) -> str:
    """Return the word that was probably meant, if nothing starts with this one."""
    if len(word) < SHORTEST_TYPO or word in FILLER or not word.isalpha():
        return word
    if any(each.startswith(word) for each in known):
        return word
    if near := get_close_matches(word, known, n=1, cutoff=TYPO_LIKENESS):
        return near[0]
    return word.removesuffix("ing").removesuffix("ed")


def _match(typed: Words, thing: Terms) -> Match:
    found = 0
    total = 0.0
    for word in typed:
        score = _word_score(word, thing)
        if word in FILLER:
            total += score * FILLER_WORD
        elif score:
            found += 1
            total += score
    if _without_filler(typed) in thing.phrases:
        total += WHOLE_PHRASE
    return Match(found, total)


def _word_score(word: str, thing: Terms) -> float:
    if word in thing.scores:
        return thing.scores[word]
    begun = (score for each, score in thing.scores.items() if each.startswith(word))
    return max(begun, default=0) * START_OF_WORD
