"""Fits letter-to-sound: decides which phones each letter of each lexicon word spells."""

import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numba
import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from engine.text.language import Language
from engine.text.lexicon import Lexicon
from engine.text.phones import PhoneSet, Pronunciation, bare
from engine.text.spelling import BITS, BOUNDARY, SPELLING_FILE, SpellingModel

Entry = tuple[str, Pronunciation]
_HELD_OUT_WORDS = 2000


def fit_spelling(lexicon: Lexicon, phones: PhoneSet, path: Path, seed: int) -> float:
    """Writes the model of the whole lexicon. Returns the phone error on words withheld first."""
    entries = [(word, said) for word, said in lexicon if word.replace("'", "").isalpha()]
    words = sorted({word for word, _ in entries})
    held_out = set(np.random.default_rng(seed).permutation(words)[: min(_HELD_OUT_WORDS, len(words) // 10)])
    spelled = _spell(entries, phones)
    trial = SpellingModel(*_stream(graphones for word, graphones in spelled if word not in held_out))
    errors = length = 0
    for word in held_out:
        guess = [*map(bare, trial.guess(word))]
        distance, size = min(
            (Levenshtein.distance(guess, [*map(bare, said)]), len(said)) for said in lexicon.lookup(word)
        )
        errors, length = errors + distance, length + size
    graphones, stream = _stream(graphones for _, graphones in spelled)
    np.savez_compressed(path, graphones=graphones, stream=stream)
    return errors / length


def _spell(entries: list[Entry], phones: PhoneSet) -> list[tuple[str, list[str]]]:
    """Viterbi training of P(no, one or two phones | letter), begun from co-occurrence."""
    alphabet = {letter: n for n, letter in enumerate(sorted({c for word, _ in entries for c in word}))}
    entries = [(word, said) for word, said in entries if len(said) <= 2 * len(word)]
    coded = [
        (np.array([alphabet[c] for c in word]), np.array([phones.number(s) for s in said]))
        for word, said in entries
    ]
    counts = np.full((len(alphabet), len(phones), len(phones)), 0.01)
    for letters, sounds in coded:
        if len(letters) == len(sounds):
            counts[letters, sounds, 0] += 1
    counts[:, 0, 0] += 0.1 * counts.sum(axis=(1, 2))
    for _ in range(4):
        scores = np.log(counts / counts.sum(axis=(1, 2), keepdims=True))
        counts = np.full_like(counts, 0.01)
        cuts = [_align(letters, sounds, scores, counts) for letters, sounds in coded]
    return [
        (word, [" ".join([c, *said[cut[i] : cut[i + 1]]]) for i, c in enumerate(word)])
        for (word, said), cut in zip(entries, cuts, strict=True)
    ]


@numba.njit(cache=True)
def _align(
    letters: NDArray[np.int64],
    sounds: NDArray[np.int64],
    scores: NDArray[np.float64],
    counts: NDArray[np.float64],
) -> NDArray[np.int64]:
    """How many phones precede each letter on the best path, whose graphones are added to `counts`."""
    best = np.full((len(letters) + 1, len(sounds) + 1), -np.inf)
    step = np.zeros((*best.shape, 3), np.int64)
    best[0, 0] = 0
    for i, letter in enumerate(letters):
        for j in range(len(sounds) + 1):
            for size in range(min(j, 2) + 1):
                first, second = sounds[j - size] if size else 0, sounds[j - 1] if size == 2 else 0
                score = best[i, j - size] + scores[letter, first, second]
                if score > best[i + 1, j] + 1e-9:
                    best[i + 1, j] = score
                    step[i + 1, j] = (size, first, second)
    cuts = np.full(len(letters) + 1, len(sounds))
    for i in range(len(letters), 0, -1):
        size, first, second = step[i, cuts[i]]
        counts[letters[i - 1], first, second] += 1
        cuts[i - 1] = cuts[i] - size
    return cuts


def _stream(words: Iterable[list[str]]) -> tuple[list[str], NDArray[np.uint16]]:
    """Words with a graphone too rare to number are left out: most are abbreviations."""
    words = list(words)
    common = Counter(graphone for word in words for graphone in word).most_common((1 << BITS) - 2)
    graphones = ["", *(graphone for graphone, _ in common)]
    numbers = {graphone: n for n, graphone in enumerate(graphones)}
    stream = [
        n
        for word in words
        if all(graphone in numbers for graphone in word)
        for n in [*(numbers[graphone] for graphone in reversed(word)), BOUNDARY]
    ]
    return graphones, np.array(stream, np.uint16)


if __name__ == "__main__":
    language = Language(sys.argv[1])
    error = fit_spelling(language.lexicon, language.phones, language.folder / SPELLING_FILE, seed=0)
    print(f"Phone error on held-out words, ignoring stress: {error:.1%}")
