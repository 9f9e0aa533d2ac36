"""Finding things by the words that a player types, which are seldom their exact names.

A "thing" is anything that can be found, and its `Terms` are the words that find it. "Filler" means
words such as "the" and "open", which say little about what the player is looking for.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from typing import NamedTuple

NAME_WORD = 1.0
OTHER_WORD = 0.9
DETAIL_WORD = 0.7
"""The score for a typed word found in a thing's name, in its other names, or in its detail."""
START_OF_WORD = 0.6
"""The score is multiplied by this if the typed word is only the start of a word."""
WHOLE_PHRASE = 0.5
"""The bonus for typing all of a name, or of another name, and nothing else."""
FILLER_WORD = 0.1
"""The score of a filler word is multiplied by this."""
FILLER = frozenset(
    "a an the this that my me i you it is are to of in on for and or with do does can how what"
    " where go open show see view change switch turn set choose select pick make get use want"
    " please game play mode".split()
)
"""The words that say little about what the player is looking for."""
SHORTEST_TYPO = 4
"""A shorter word than this is never taken for a misspelling of another."""
TYPO_LIKENESS = 0.78
"""How alike, from 0 to 1, a misspelling and its word must be."""

_WORD = re.compile(r"\d+x\d+|\d+|[^\W\d_]+|\?")
"""A size such as 4x4, a number, a run of letters, or a question mark."""
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")
"""The last s of a word of four letters or more, unless the word ends in ss."""

Words = tuple[str, ...]


class Terms(NamedTuple):
    """What one thing can be found by."""

    scores: dict[str, float]
    """Each of its words, and what typing that word scores."""
    phrases: set[Words]
    """Each of its names in full, without filler."""


class Match(NamedTuple):
    """How well a thing fits a search."""

    words: int
    """How many of the typed words it has, not counting filler."""
    score: float


def words_of(text: str) -> Words:
    """Split a text into words without capitals, accents or a plural's s."""
    plain = _without_accents(text.casefold().replace("×", "x"))
    words = []
    for word in _WORD.findall(plain.replace("'s", "")):
        if word not in FILLER:  # "This" and "does" are not plurals.
            word = _PLURAL.sub("", word)
        words.append(word)
    return tuple(words)


def _without_accents(text: str) -> str:
    letters_and_accents = unicodedata.normalize("NFKD", text)
    return "".join(sign for sign in letters_and_accents if not unicodedata.combining(sign))


def terms_of(name: str, detail: str, other_names: Sequence[str]) -> Terms:
    """Gather the words that find a thing, and the score for each word.

    A word that appears twice keeps its highest score, because the higher scores are written last.
    """
    scores = {}
    for word in words_of(detail):
        scores[word] = DETAIL_WORD
    for word in words_of(" ".join(other_names)):
        scores[word] = OTHER_WORD
    for word in words_of(name):
        scores[word] = NAME_WORD
    phrases = {_without_filler(words_of(phrase)) for phrase in (name, *other_names)}
    return Terms(scores, phrases)


def search(query: str, things: Sequence[Terms]) -> dict[int, float]:
    """Find the things that have the most of the typed words. Return their scores, by index.

    Filler does not count as a word. If only filler was typed, every thing ties with no words, and
    the things that score anything for the filler are returned.
    """
    known_words: set[str] = set()
    for thing in things:
        known_words.update(thing.scores)
    typed = tuple(_correct_spelling(word, known_words) for word in words_of(query))
    matches = [_match(typed, thing) for thing in things]
    most_words = max(match.words for match in matches)
    typed_only_filler = FILLER.issuperset(typed)
    if most_words == 0 and not typed_only_filler:
        return {}  # "The zebra" must not find everything that has "the" in its name.
    scores = {}
    for index, match in enumerate(matches):
        if match.words == most_words and match.score > 0:
            scores[index] = match.score
    return scores


def _without_filler(words: Words) -> Words:
    """Return the words without the filler. If every word is filler, return them all."""
    meaningful = tuple(word for word in words if word not in FILLER)
    return meaningful if meaningful else words


def _correct_spelling(word: str, known_words: Collection[str]) -> str:
    """Return the word that the player probably meant by a typed word.

    Short words, filler, numbers and the beginnings of known words are left as they are.
    """
    if len(word) < SHORTEST_TYPO or word in FILLER or not word.isalpha():
        return word
    if any(known.startswith(word) for known in known_words):
        return word
    similar = get_close_matches(word, known_words, n=1, cutoff=TYPO_LIKENESS)
    if similar:
        return similar[0]
    # No known word is spelt like this one, so try it without its ending.
    return word.removesuffix("ing").removesuffix("ed")


def _match(typed: Words, thing: Terms) -> Match:
    """Count the typed words that a thing has, and add up their scores."""
    words_found = 0
    total = 0.0
    for word in typed:
        score = _word_score(word, thing)
        if word in FILLER:
            total += score * FILLER_WORD
        elif score > 0:
            words_found += 1
            total += score
    if _without_filler(typed) in thing.phrases:
        total += WHOLE_PHRASE
    return Match(words_found, total)


def _word_score(typed: str, thing: Terms) -> float:
    """Score a typed word: in full if the thing has it, and less if it only starts a word."""
    if typed in thing.scores:
        return thing.scores[typed]
    scores = [score for word, score in thing.scores.items() if word.startswith(typed)]
    return max(scores, default=0) * START_OF_WORD
