"""Graphs of a text read aloud."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.decode.graph import START, Graph, GraphBuilder, Label
from engine.text.phones import PAUSE, PhoneSet, Pronunciation
from engine.text.script import Token, Word

# In the units of the emissions: a frame of the wrong phone costs about 5.
PAUSE_COST = 3.0
VARIANT_COST = 4.0  # so that an unclear word is shown in its usual form
ADDED_VOWEL_COST = 25.0
INSERTION_COST = 25.0
OMISSION_COST = 50.0
FURTHER_OMISSION_COST = 20.0  # for each next word
STOPPING_COST = 70.0  # for the rest of a sentence
FURTHER_STOPPING_COST = 5.0  # for each next sentence
REPETITION_COST = 30.0
_LONGEST_REPETITION = 4  # tokens, unless the reader goes back to the start


class Place(NamedTuple):
    """The phone of the text that an arc stands for, or that an added vowel comes before."""

    token: int
    word: Word
    pronunciation: Pronunciation
    position: int
    starts_token: bool
    ends_token: bool


def add_token(
    builder: GraphBuilder[Place | Label],
    index: int,
    token: Token,
    ends: tuple[int, int],
    phones: PhoneSet,
    loose: bool,
) -> None:
    """Every reading and variant of a token. If `loose`, a vowel may split two consonants."""
    for reading in token.readings:
        if not reading:
            builder.jump(*ends)
            continue
        joints = [ends[0], *(builder.node() for _ in reading[1:]), ends[1]]
        for joint in joints[1:-1]:
            builder.phone(joint, joint, PAUSE, PAUSE_COST)
        for word, (source, target) in zip(reading, pairwise(joints), strict=True):
            for variant, said in enumerate(word.pronunciations):
                nodes = [source, *(builder.node() for _ in said[1:]), target]
                after_consonant = False
                for position, symbol in enumerate(said):
                    here, there = nodes[position], nodes[position + 1]
                    place = Place(index, word, said, position, here == ends[0], there == ends[1])
                    cost = VARIANT_COST if variant and not position else 0
                    builder.phone(here, there, phones.number(symbol), cost, place)
                    consonant = not phones.is_vowel(symbol)
                    if loose and consonant and after_consonant:
                        builder.phone(here, here, phones.any_vowel, ADDED_VOWEL_COST, place)
                    after_consonant = consonant


def exact_graph(tokens: Sequence[Token], phones: PhoneSet) -> Graph[Place]:
    """The whole text and nothing else, with an optional pause around each word."""
    builder = GraphBuilder[Place]()
    builder.phone(START, START, PAUSE)
    before = START
    for index, token in enumerate(tokens):
        after = builder.node()
        add_token(builder, index, token, (before, after), phones, loose=False)
        builder.phone(after, after, PAUSE, PAUSE_COST)
        before = after
    return builder.build(before)


def reading_graph(tokens: Sequence[Token], phones: PhoneSet) -> Graph[Place]:
    """The text as people read it: they pause, add, skip, repeat and stop early.

    No word is skipped beside extra speech. That speech is then an attempt at the word, and a
    learner is better served by its phones' scores than by "omitted".
    """
    builder = GraphBuilder[Place]()
    arrived, skipped, stopped = START, None, None
    entries: list[int] = []
    stops: list[int] = []
    for index in range(len(tokens) + 1):
        strayed, entry = builder.node(), builder.node()
        builder.phone(arrived, arrived, PAUSE, PAUSE_COST)
        builder.phone(arrived, arrived, phones.any_vowel, ADDED_VOWEL_COST)
        builder.phone(arrived, strayed, phones.any_speech, INSERTION_COST)
        builder.phone(strayed, strayed, PAUSE, PAUSE_COST)
        builder.phone(strayed, strayed, phones.any_speech, INSERTION_COST / 2)
        for source in (arrived, strayed, skipped):
            if source is not None:
                builder.jump(source, entry)
        entries.append(entry)
        if index < len(tokens):
            stops.append(arrived)
            next_arrived, next_skipped = builder.node(), builder.node()
            add_token(builder, index, tokens[index], (entry, next_arrived), phones, loose=True)
            builder.jump(arrived, next_skipped, OMISSION_COST)
            if skipped is not None:
                builder.jump(skipped, next_skipped, FURTHER_OMISSION_COST)
            arrived, skipped = next_arrived, next_skipped
            if index + 1 == len(tokens) or tokens[index + 1].sentence > tokens[index].sentence:
                for stop in stops[:-1]:
                    builder.jump(stop, skipped, STOPPING_COST)
                if stopped is not None:
                    builder.jump(stopped, skipped, FURTHER_STOPPING_COST)
                stops, stopped = [], skipped
    for index, entry in enumerate(entries[1:], start=1):
        for back in {0, *range(max(0, index - _LONGEST_REPETITION), index)}:
            builder.jump(entry, entries[back], REPETITION_COST)
    return builder.build(entries[-1])
