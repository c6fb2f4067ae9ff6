"""Practice that is made for one learner's own mistakes."""

from dataclasses import dataclass, replace

from engine.assessment import Assessment, WordResult
from engine.coaching.mastery import SoundRecord
from engine.coaching.material import MinimalPairs
from engine.coaching.mistakes import Fault, Mistake, word_mistakes
from engine.coaching.sounds import articulation
from engine.course.activity import Activity, Line, Step, Task, pair_steps
from engine.text.language import Language
from engine.text.phones import bare
from engine.text.pins import pin, with_pins
from engine.text.script import Script, Span
from engine.wording import tr

MOST_SOUNDS = 3  # in one review
_WORDS_FOR_A_SOUND = 2


@dataclass(frozen=True)
class Drill:
    """The word alone, a minimal pair, then its sentence again."""

    activity: Activity
    mistake: Mistake
    sentence: Span  # in the text that the mistake was made in

    def mended_in(self, result: Assessment, strictness: int) -> bool:
        """In a new reading of the sentence."""
        old = self.mistake.word
        start = (old.span or self.sentence)[0] - self.sentence[0]
        words = [word for word in result.words if word.span and word.span[0] == start and word.phones]
        again = (mistake.kind for word in words for mistake in word_mistakes(word, 0, strictness))
        return bool(words) and not any(word.miscue for word in words) and self.mistake.kind not in again


class Drills:
    """`language` is the learner's accent."""

    def __init__(self, language: Language) -> None:
        self._language, self._pairs = language, MinimalPairs(language)

    def for_mistake(self, mistake: Mistake, line: Line, during: Activity) -> Drill:
        steps = [self._word_step(mistake.word, line)]
        if mistake.fault is Fault.SOUND:
            steps += self._pair_steps(mistake.expected, mistake.heard)
        script = self._language.read(line.text)
        sentence = _sentence_of(mistake.word, script)
        steps.append(
            Step(Task.READ, line if len(script.sentences) == 1 else Line(with_pins(script, sentence)))
        )
        title = tr("Practise “{0}”").format(mistake.word.text)
        focus = (bare(mistake.expected),) if mistake.fault is Fault.SOUND else ()
        tip = articulation(mistake.sounds(self._language)[0], self._language).tip if focus else ""
        activity = Activity(title, tuple(steps), during.language, during.accent, focus=focus)
        return Drill(replace(activity, strictness=during.strictness, instructions=tip), mistake, sentence)

    def review(self, sounds: list[SoundRecord]) -> Activity:
        """For each sound: the learner's own hard words, a minimal pair, and one of their sentences."""
        steps = []
        for sound in sounds:
            tries = sorted(sound.tries, key=lambda tried: not tried.flagged)[:_WORDS_FOR_A_SOUND]
            steps += [self._word_step(tried.word, Line(tried.text)) for tried in tries]
            steps += self._pair_steps(sound.phone, sound.usually_heard)
            for tried in tries[:1]:
                script = self._language.read(tried.text)
                if len(script.tokens) > 1:
                    steps.append(Step(Task.READ, Line(with_pins(script, _sentence_of(tried.word, script)))))
        language, focus = self._language, tuple(sound.phone for sound in sounds)
        title = tr("Sounds to practise: {0}").format("  ".join(language.ipa("", focus)))
        return Activity(title, tuple(steps), language.folder.name, language.code, focus=focus)

    def _word_step(self, word: WordResult, line: Line) -> Step:
        """Pinned if the word alone would be read otherwise, as "read" or "live" may be."""
        text = word.text or ""
        alone = [tuple(map(bare, each.pronunciations[0])) for each in self._language.read(text).words]
        written = text if alone == [tuple(map(bare, word.said))] else pin(text, word.said)
        return Step(Task.READ, Line(written, source=(line, word.span or (0, 0), text)))

    def _pair_steps(self, expected: str, heard: str | None) -> list[Step]:
        pairs = self._pairs.for_mistake(expected, heard)
        return pair_steps(*pairs[0], say=1) if pairs else []


def _sentence_of(word: WordResult, script: Script) -> Span:
    return next(span for span in script.sentences if not word.span or word.span[0] < span[1])
