"""Everything that is wrong or doubtful in a lesson's words and media."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, combinations, islice, product
from pathlib import Path

from msgspec.structs import replace

from engine.audio.files import read_audio
from engine.coaching.material import contrast
from engine.course.files import examine
from engine.course.lessons import Exercise, Lesson, language_in
from engine.course.rules import MOST_CHOICES, Problem, Where, broken_rules, media_of
from engine.errors import ElocuteError
from engine.text.language import Language, language_of, pack_of
from engine.text.phones import Pronunciation, bare
from engine.text.pins import pin
from engine.text.script import Script
from engine.voice.catalogue import has_voice

_MOST_FORMS = 32  # of one choice


def check_file(path: Path) -> list[tuple[int, Problem]]:
    """With each one's line, in order."""
    reading = examine(path, thorough=True)
    problems, lesson = list(reading.problems), reading.lesson
    faulty = {problem.where for problem in problems if not problem.warning}
    if lesson and ("language",) not in faulty:
        # A bad pin in [words] is named there, and not at each use.
        usable = replace(
            lesson, words={w: said for w, said in lesson.words.items() if ("words", w) not in faulty}
        )
        if (evident := language_in(lesson.exercises)) and evident != pack_of(lesson.language):
            seems, read_as = language_of(evident).name, language_of(lesson.language).name
            message = f"It looks like {seems}, but is read as {read_as}."
            problems.append(Problem(("language",), message, f'Write language = "{evident}".', True))
        names: Counter[str] = Counter()
        for number, exercise in enumerate(lesson.exercises):
            found = list(exercise_problems(usable, exercise))
            names[exercise.name] += 1
            if exercise.name and names[exercise.name] > 1:
                found.append(
                    Problem(
                        (),
                        "An earlier exercise has the same name, and would share its grades.",
                        "Give one a title.",
                        True,
                    )
                )
            problems += [problem._replace(where=("exercise", number, *problem.where)) for problem in found]
        for where, name in media_of(lesson):
            problems += [] if where in faulty else _media_problems(where, path.parent / name)
    return reading.located(problems)


def first_error(lesson: Lesson, other_titles: Collection[str]) -> Problem | None:
    """Of those that would keep a learner from practising it."""
    if not lesson.title.strip():
        return Problem(("title",), "The lesson has no title.", "Give it one.")
    if lesson.title in other_titles:  # grades and packs are known by it
        return Problem(("title",), "Another lesson has this title.", "Change it.")
    in_words = (
        problem._replace(where=("exercise", number, *problem.where))
        for number, exercise in enumerate(lesson.exercises)
        for problem in exercise_problems(lesson, exercise)
    )
    return next((problem for problem in chain(broken_rules(lesson), in_words) if not problem.warning), None)


def exercise_problems(lesson: Lesson, exercise: Exercise) -> Iterator[Problem]:
    language = language_of(lesson.language)
    if exercise.kind == "repeat" and not (exercise.audio or has_voice(lesson.accent_for(None))):
        message = f"There is no {language.name} voice to listen to, so learners will read this aloud."
        yield Problem(("kind",), message, "Record it yourself.", True)
    groups: dict[Where, tuple[str, ...]] = {
        ("text",): (exercise.text,),
        ("prompt",): (exercise.prompt,),
        ("pair",): exercise.pair,
        ("choices",): exercise.choices,
    }
    for number, turn in enumerate(exercise.turns):
        groups["turn", number, "prompt"] = (turn.prompt,)
        groups["turn", number, "replies"] = tuple(reply.text for reply in turn.replies)
    for where, texts in groups.items():
        scripts = []
        for text in filter(str.strip, texts):
            if "___" in text and where[-1] != "prompt":
                yield Problem(
                    where, "A blank cannot be read aloud.", "Fill it in, or make this a question.", True
                )
            try:
                scripts.append(language.read(lesson.pinned(text)))
            except ElocuteError as error:
                yield Problem(
                    where, str(error), f"Write {language.name} words, and pins as {language.example_pin}."
                )
        yield from _doubtful_words(where, scripts, language)
        for first, second in combinations(scripts[:MOST_CHOICES], 2):
            yield from _sound_alike(where, first, second, language)


def _doubtful_words(where: Where, scripts: list[Script], language: Language) -> Iterator[Problem]:
    for word in {word.text: word for script in scripts for word in script.words}.values():
        said = word.pronunciations[0]
        ipa = "".join(language.ipa(word.text, said))
        if word.guessed:
            message = f"“{word.text}” is not in the dictionary. It is guessed as /{ipa}/, and is not judged."
            yield Problem(where, message, f"Mend its spelling, or write {pin(word.text, said)}.", True)
        elif not word.pinned and word.text.lower() in language.heteronyms:
            pins = " or ".join(
                pin(word.text, each) for each in language.lexicon.lookup(word.text.lower())[:3]
            )
            message = f"“{word.text}” has meanings that sound different. It is shown as /{ipa}/."
            yield Problem(where, message, f"Write {pins}.", True)


def _sound_alike(where: Where, first: Script, second: Script, language: Language) -> Iterator[Problem]:
    both = f"“{first.written}” and “{second.written}”"
    ones, others = _forms(first), _forms(second)
    differ = contrast(ones[0], others[0])
    if set(ones) & set(others):
        yield Problem(where, f"{both} can sound the same, so they cannot be told apart.", "Reword one.", True)
    elif where == ("pair",):
        if not differ:
            yield Problem(where, f"{both} differ in more than one sound.", "Choose a closer pair.", True)
    elif differ and (
        "" in differ or any(b in language.phones.confused_with(a) for a, b in (differ, differ[::-1]))
    ):
        yield Problem(
            where,
            f"{both} differ in one close sound, so a slip is a wrong answer.",
            "Reword one, unless that is the point.",
            True,
        )


def _forms(script: Script) -> list[Pronunciation]:
    variants = product(*(word.pronunciations for word in script.words))
    return [tuple(bare(phone) for said in words for phone in said) for words in islice(variants, _MOST_FORMS)]


def _media_problems(where: Where, path: Path) -> list[Problem]:
    try:
        read_audio(path) if where[-1] == "audio" else path.open("rb").close()
    except (OSError, ElocuteError) as error:
        cause = f"Cannot read {path}: {error.strerror}." if isinstance(error, OSError) else str(error)
        return [Problem(where, cause, "Put the file beside the lesson, or remove this line.")]
    return []
