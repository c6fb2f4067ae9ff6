"""Word error under a word-pair grammar: a word may follow another only if it does in some test sentence."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Levenshtein
from tqdm import tqdm

from engine.audio.units import Floats
from engine.decode.graph import START, GraphBuilder
from engine.decode.reading import PAUSE_COST, Place, add_token
from engine.decode.viterbi import Search, timed_arcs
from engine.text.language import Language
from engine.text.phones import PAUSE
from engine.text.script import Token
from engine.training.corpus import Recording

_WORD_COST = 10.0
_BEAM = 150


class WordPairTask:
    def __init__(self, recordings: Sequence[Recording], language: Language) -> None:
        self.recordings = recordings
        sentences = [recording.words for recording in recordings]
        self._vocabulary = sorted({word for sentence in sentences for word in sentence})
        builder = GraphBuilder[Place]()
        final = builder.node()
        builder.phone(START, START, PAUSE)
        ends = {"": (final, START)}  # a sentence's edges, as a word that is entered last and left first
        for index, word in enumerate(self._vocabulary):
            ends[word] = builder.node(), builder.node()
            add_token(
                builder,
                index,
                Token((0, 0), ((language.word(word),),)),
                ends[word],
                language.phones,
                loose=False,
            )
            builder.phone(ends[word][1], ends[word][1], PAUSE, PAUSE_COST)
        for first, second in sorted(
            {pair for sentence in sentences for pair in pairwise(["", *sentence, ""])}
        ):
            builder.jump(ends[first][1], ends[second][0], _WORD_COST)
        self._graph = builder.build(final)

    def errors(self, title: str, emissions: Callable[[Recording], Floats]) -> list[int]:
        """Substitutions, deletions and insertions in each recording."""
        errors = []
        for recording in tqdm(self.recordings, title):
            search = Search(self._graph, _BEAM)
            search.advance(emissions(recording))
            arcs = timed_arcs(self._graph, search.path_to(self._graph.final) or search.best_so_far())
            heard = [self._vocabulary[place.token] for _, place, _, _ in arcs if place and place.starts_token]
            errors.append(Levenshtein.distance(heard, recording.words))
        return errors
