"""Records the model voice of the built-in lessons: `python -m engine.voice.bundle ACCENT`.

It needs that accent's voice and the full model. Recordings that exist are kept while they pass.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from itertools import chain, islice

from engine.assessment import Mark
from engine.audio.files import decode_audio, encode_audio
from engine.audio.units import Samples
from engine.coaching.material import material_of
from engine.course.files import read_lessons
from engine.course.sample import SAMPLE_TEXT
from engine.install import COMPACT, FULL
from engine.paths import LESSONS
from engine.text.language import Language
from engine.text.phones import bare
from engine.tutor import Tutor
from engine.voice.phrases import Phrase, split_phrases
from engine.voice.piper import Piper
from engine.voice.speaker import GOOD_GRADE, bundled_folder
from engine.voice.synthesis import tries

_TRIES_FOR_NO_FLAG, _MOST_TRIES = 3, 16


@dataclass
class Wanted:
    phrase: Phrase
    focus: set[str] = field(default_factory=set)
    rivals: set[tuple[str, ...]] = field(default_factory=set)  # a text, then those it must be told from


def wanted_recordings(language: Language) -> dict[str, Wanted]:
    """By file name."""
    wanted: dict[str, Wanted] = {}
    for text, focus, choices in _texts(language):
        for phrase in (phrases := split_phrases(language.read(text))):
            entry = wanted.setdefault(phrase.file_name, Wanted(phrase))
            entry.focus.update(focus)
            if text in choices and len(phrases) == 1:
                entry.rivals.add((text, *(choice for choice in choices if choice != text)))
    return wanted


def _texts(language: Language) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
    material = material_of(language.code)
    for text in (SAMPLE_TEXT, material.first_sentence, material.placement):
        yield text, (), ()
    yield from ((word, (), pair) for pair in material.word_pairs for word in pair)
    for file in read_lessons(LESSONS)[0]:
        own_accent = file.lesson.accent_for(language.code) == language.code
        for exercise in file.lesson.exercises if own_accent else ():
            yield from (
                (text, file.lesson.focus_phones, exercise.pair or exercise.choices) for text in exercise.texts
            )


def judge(tutor: Tutor, wanted: Wanted, samples: Samples) -> tuple[list[str], list[str]]:
    """What unfits a recording to be a model, and its flagged phones."""
    result = tutor.score(samples, wanted.phrase.script)
    phones = (phone for word in result.words for phone in word.phones)
    flagged = [bare(phone.phone) for phone in phones if phone.mark(result.strictness) is Mark.MISPRONOUNCED]
    faults = [f"{phone} is flagged" for phone in flagged if phone in wanted.focus]
    faults += [f"grade {result.grade}"] if (result.grade or 0) < GOOD_GRADE else []
    for word in result.words:
        if word.miscue or word.added or (word.stress and word.stress.misplaced):
            faults.append(f"“{word.text}” is misread or misstressed")
    for choices in wanted.rivals:
        if (heard := tutor.recognize(samples, tutor.choices(choices)).text) != tutor.language.read(
            choices[0]
        ).written:
            faults.append(f"heard as “{heard}”")
    return faults, flagged


def record(accent: str) -> None:
    language, piper = Language(accent), Piper(accent)
    tutors = [Tutor(accent, COMPACT), Tutor(accent, FULL)]
    folder, everything = bundled_folder(language), wanted_recordings(language)
    folder.mkdir(parents=True, exist_ok=True)
    for stale in (path for path in folder.iterdir() if path.name not in everything):
        stale.unlink()
    for name, wanted in everything.items():
        path, judged = folder / name, []
        kept = [path.read_bytes()] if path.exists() else []
        for encoded in islice(
            chain(kept, map(encode_audio, tries(piper, tutors[0], wanted.phrase))), _MOST_TRIES
        ):
            verdicts = [judge(tutor, wanted, decode_audio(BytesIO(encoded))) for tutor in tutors]
            faults = [fault for found, _ in verdicts for fault in found]
            judged.append((len(faults), sum(len(flagged) for _, flagged in verdicts), faults, encoded))
            _, flags, faults, encoded = min(judged)
            if not faults and (kept or not flags or len(judged) >= _TRIES_FOR_NO_FLAG):
                break
        path.write_bytes(encoded)
        if faults:
            print(f"{name}: {'; '.join(faults)}", flush=True)


if __name__ == "__main__":
    record(sys.argv[1])
