"""What a lesson must hold before it can be practised."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import PureWindowsPath
from typing import NamedTuple

from engine.assessment import LEVELS, LOWEST_GRADE, NATIVE_GRADE
from engine.course.lessons import FORMAT, Exercise, Lesson, Turn
from engine.errors import ElocuteError
from engine.text.language import accents_of, known_code, phones_of

MOST_EXERCISES, MOST_CHOICES = 20_000, 9
Where = tuple[str | int, ...]  # keys and indices, as in the file


class Problem(NamedTuple):
    where: Where
    message: str
    fix: str
    warning: bool = False  # the lesson can be used all the same


def nearest(word: str, known: list[str], otherwise: str) -> str:
    close = get_close_matches(word[:200], known, 1)
    return f"Did you mean “{close[0]}”?" if close else otherwise


def broken_rules(lesson: Lesson) -> Iterator[Problem]:
    if lesson.format > FORMAT:
        yield Problem(("format",), "A newer Elocute wrote this lesson.", "Update Elocute.")
    yield from _language_rules(lesson)
    for key, low, high in (("strictness", 1, LEVELS), ("pass_grade", LOWEST_GRADE, NATIVE_GRADE)):
        if (value := getattr(lesson, key)) is not None and not low <= value <= high:
            yield Problem((key,), f"{key} is {value}.", f"Choose from {low} to {high}.")
    if not lesson.exercises:
        yield Problem((), "The lesson has no exercises.", "Add an [[exercise]] with a text.")
    if len(lesson.exercises) > MOST_EXERCISES:
        yield Problem((), f"There are more than {MOST_EXERCISES:,} exercises.", "Split the lesson.")
    for number, exercise in enumerate(lesson.exercises[:MOST_EXERCISES]):
        for problem in _exercise_rules(exercise):
            yield problem._replace(where=("exercise", number, *problem.where))
    for where, name in media_of(lesson):
        # As Windows reads it, since that takes both kinds of slash.
        if (path := PureWindowsPath(name)).anchor or ".." in path.parts or ":" in name or "\0" in name:
            yield Problem(
                where, f"“{name}” is outside the lesson's folder.", "Put the file beside the lesson."
            )


def media_of(lesson: Lesson) -> Iterator[tuple[Where, str]]:
    for number, exercise in enumerate(lesson.exercises):
        named: dict[Where, str] = {("picture",): exercise.picture, ("audio",): exercise.audio}
        named |= {("turn", place, "audio"): turn.audio for place, turn in enumerate(exercise.turns)}
        yield from ((("exercise", number, *where), name) for where, name in named.items() if name)


def _language_rules(lesson: Lesson) -> Iterator[Problem]:
    try:
        accents, phones = accents_of(lesson.language), phones_of(lesson.language)
    except ElocuteError as error:
        yield Problem(("language",), str(error), 'Write language = "en", "es" or "fr".')
        return
    if lesson.accent and lesson.accent.lower().replace("_", "-") not in map(str.lower, accents):
        fix = "Write " + " or ".join(f'"{code}" for {name}' for code, name in accents.items()) + "."
        yield Problem(("accent",), f"There is no accent “{lesson.accent}”.", fix)
    elif lesson.accent and known_code(lesson.accent) != lesson.accent_for(None):
        yield Problem(("accent",), "The accent is not the one that language names.", "Remove one of them.")
    sounds: list[tuple[Where, str]] = [(("focus",), sound) for sound in lesson.focus]
    for where, written in [*sounds, *((("words", word), pin) for word, pin in lesson.words.items())]:
        try:
            if not phones.parse(written):
                yield Problem(where, "No sound is given.", "Write one, such as TH or θ.")
        except KeyError as unknown:
            message = f"“{unknown.args[0][:30]}” is not a sound."
            yield Problem(where, message, "Use IPA or, in English, ARPAbet, with a space between sounds.")


def _exercise_rules(exercise: Exercise) -> Iterator[Problem]:
    match exercise.kind:
        case "pair":
            if len(set(filter(None, exercise.pair))) != 2 or len(exercise.pair) != 2:
                yield Problem(
                    ("pair",), "A pair needs two different words.", 'Write pair = ["ship", "sheep"].'
                )
        case "choice":
            yield from _choice_rules(("choices",), exercise.choices, 2)
            if not exercise.prompt.strip():
                yield Problem((), "The question is missing.", "Add a prompt.")
            if not exercise.answer.strip():
                yield Problem((), "No choice is marked as right.", "Add an answer.")
            elif exercise.choices and not any(map(exercise.accepts, exercise.choices)):
                fix = nearest(exercise.answer, list(exercise.choices), "Copy one of the choices.")
                yield Problem(("answer",), f"The answer “{exercise.answer}” is not among the choices.", fix)
        case "dialogue":
            yield from _dialogue_rules(exercise.turns)
        case _:
            if not exercise.text.strip():
                yield Problem((), "The exercise has nothing to say.", "Add a text, a pair, choices or turns.")


def _choice_rules(where: Where, choices: tuple[str, ...], least: int) -> Iterator[Problem]:
    if not least <= len(choices) <= MOST_CHOICES:
        yield Problem(where, f"There are {len(choices)} choices.", f"Give from {least} to {MOST_CHOICES}.")
    for choice, count in Counter(choice.strip() for choice in choices).items():
        if count > 1 or not choice:
            yield Problem(
                where,
                f"“{choice}” is there twice." if choice else "One of the answers is empty.",
                "Remove it.",
            )


def _dialogue_rules(turns: tuple[Turn, ...]) -> Iterator[Problem]:
    names = Counter(turn.name for turn in turns if turn.name)
    if not turns or not turns[0].replies:
        yield Problem((), "The dialogue must begin with a turn that has replies.", "Add one.")
    for number, turn in enumerate(turns):
        here, replies = ("turn", number), ("turn", number, "replies")
        if not turn.prompt.strip():
            yield Problem(here, "The turn says nothing.", "Add a prompt.")
        if names[turn.name] > 1:
            yield Problem((*here, "name"), f"Two turns are called “{turn.name}”.", "Rename one.")
        yield from _choice_rules(replies, tuple(reply.text for reply in turn.replies), 0)
        if turn.replies and all(reply.wrong for reply in turn.replies):
            yield Problem(replies, "Every reply is wrong, so nobody can go on.", "Add a right one.")
        for place, reply in enumerate(turn.replies):
            if reply.next and reply.next not in names:
                fix = nearest(reply.next, list(names), "Give a turn that name.")
                yield Problem((*replies, place), f"No turn is called “{reply.next}”.", fix)
