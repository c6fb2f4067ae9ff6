"""Which of a grammar's answers was said."""

from dataclasses import replace
from functools import cache

from engine.acoustic.sound import hear
from engine.assessment import Assessment
from engine.audio.units import HOP, RATE, Samples
from engine.decode.grammar import Grammar
from engine.errors import ElocuteError
from engine.take.model import Model
from engine.take.take import Take
from engine.text.language import Language
from engine.text.script import Script
from engine.wording import tr

MAX_ANSWER_SECONDS = 60
NOT_AN_ANSWER = tr("That did not sound like any of the answers. Say one of them, and nothing else.")
_LEAST_COMPLETENESS = 60
_CONVINCING = 3.0  # the gate's margin, in log odds
_SHORTFALL_PER_LOG_ODDS = 25


def recognize(
    model: Model, language: Language, samples: Samples, grammar: Grammar, blank: Assessment
) -> Assessment:
    """Grades the search's best answer. If that is doubtful, as a poor reader's is, its rivals too."""
    if len(samples) > MAX_ANSWER_SECONDS * RATE:
        raise ElocuteError(f"The answer is longer than the limit of {MAX_ANSWER_SECONDS} seconds.")
    sound = hear(model.acoustic, samples) if len(samples) >= HOP else None

    @cache
    def graded(text: str, tags: tuple[str, ...]) -> tuple[Assessment, float]:
        script = language.read(text)
        take = Take(model, script, replace(blank, text=script.written, tags=tags), model.answer_gate)
        result = take.finish(samples, sound)
        return (
            result,
            take.margin if result.scores and result.scores.completeness >= _LEAST_COMPLETENESS else 0,
        )

    emissions = sound.posteriors.emissions if sound else None
    # In a large grammar a hasty search takes under half the time, and finds nearly every clear answer.
    for answer in [] if emissions is None else grammar.answers(emissions, hasty=True)[:1]:
        result, margin = graded(answer.text, answer.tags)
        if margin > _CONVINCING:
            return result
    best, best_margin = None, 0.0
    for answer in [] if emissions is None else grammar.answers(emissions):
        result, margin = graded(answer.text, answer.tags)
        if (margin := margin - answer.shortfall / _SHORTFALL_PER_LOG_ODDS) > best_margin:
            best, best_margin = result, margin
        if best_margin > _CONVINCING:
            break
    if best:
        return best
    refused = Take(model, Script("", (), ()), blank, model.answer_gate).finish(samples, sound)
    return replace(refused, message=NOT_AN_ANSWER) if refused.status == "off_text" else refused
