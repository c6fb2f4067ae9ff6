"""The one line that says what happened and what to do next."""

from typing import Literal

from engine.advice import band_remark, focus_remark
from engine.course.activity import Task
from engine.course.run import Purpose, Run
from engine.text.pins import without_pins
from engine.wording import tr
from gui.models.coach import Coach
from gui.models.practice import Phase, without_microphone

Tone = Literal["", "good", "borderline", "bad"]


def notice(coach: Coach) -> tuple[str, Tone]:
    """Empty where a mistake's card says it all."""
    practice, run = coach.practice, coach.run
    if practice.problem:
        return practice.problem, "borderline"
    if practice.is_recording:
        return tr("Listening… It stops by itself when you finish. Esc cancels."), ""
    if practice.phase in (Phase.FINISHING, Phase.SCORING):
        return tr("Checking your pronunciation…"), ""
    if not run or practice.script is None:
        return tr("Getting ready…"), ""
    if practice.attempt or run.picked:
        verdict, tone = _verdict(coach, run)
        return "  ".join(filter(None, [verdict, *_asides(coach)])), tone
    if practice.sound.problem and practice.can_speak:
        return without_microphone(practice.sound), ""
    return {
        Task.READ: tr("Press Record or the space bar, then read the text aloud."),
        Task.REPEAT: tr("Listen. Then press Record and say the same."),
        Task.PICK: tr("Listen. Which word do you hear?"),
        Task.CONTRAST: tr("Press Record and say this word. Keep it different from the other one."),
        Task.ANSWER: tr("Press Record and say your answer."),
        Task.LISTEN: tr("That is the end of the conversation."),
    }[run.step.task], ""


def _verdict(coach: Coach, run: Run) -> tuple[str, Tone]:
    """Right or wrong comes first, and stands apart from the pronunciation."""
    practice, attempt = coach.practice, coach.practice.attempt
    line = without_pins(run.step.line.text)
    if not attempt:
        if coach.passed:
            return tr("✓ Right! It was “{0}”.").format(line), "good"
        return tr("✗ It was “{0}”. Click each word to hear the difference.").format(line), "bad"
    if attempt.right is False:
        if run.purpose is Purpose.OLD_TAKE:
            return tr("✗ This was not the right answer."), "bad"
        if run.step.task is Task.ANSWER:
            return tr("✗ That is not the right answer. Try another."), "bad"
        if attempt.answer:
            return tr("✗ That sounded like “{0}”, not “{1}”.").format(
                without_pins(attempt.answer), line
            ), "bad"
        between = tr("That was between “{0}” and “{1}”. Make the difference bigger.")
        return between.format(*map(without_pins, run.step.choices)), "borderline"
    right = (
        (tr("✓ Right answer.") if run.step.task is not Task.CONTRAST else tr("✓ Right word."))
        if attempt.right
        else ""
    )
    if coach.before or run.suggestion:
        return right, "good" if right else ""
    if run.purpose is Purpose.PLACEMENT:
        return tr("Read the story to its end, so that Elocute can find your level."), "borderline"
    if practice.mistakes or practice.skipped:
        return right, "good" if right else ""
    if coach.passed:
        return f"{right} {tr('Well done! No mistakes at this strictness.')}".strip(), "good"
    if not coach.can_compare:
        return f"{right} {tr('Try again, and say it all smoothly.')}".strip(), ""
    return f"{right} {tr('Listen again, and try to say it all as smoothly as the model.')}".strip(), ""


def _asides(coach: Coach) -> list[str | None]:
    result, language = coach.practice.assessment, coach.practice.language
    if not (result and language):
        return []
    skipped = [word.text for word in coach.practice.skipped]
    unread = (
        tr("“{0}” was not read.").format(*skipped)
        if len(skipped) == 1
        else tr("{0} words were not read.").format(len(skipped))
    )
    run = coach.run
    focus = (
        focus_remark(result, run.activity, coach.practice.strictness, language)
        if run and run.activity.lesson
        else None
    )
    return [unread if skipped else None, focus, band_remark(result, language)]
