"""The one line that says what happened and what to do next."""

from engine.advice import band_remark, word_remarks
from engine.assessment import Assessment
from engine.text.phones import PhoneSet
from gui.practice import Phase, Practice

_MOST_REMARKS = 3


def notice(practice: Practice) -> str:
    if practice.problem:
        return practice.problem
    if practice.phase is Phase.RECORDING:
        return "Listening… Read the text aloud. Recording stops by itself when you finish."
    if practice.phase is Phase.SCORING:
        return "Checking your pronunciation…"
    if practice.assessment and practice.phones:
        return _feedback(practice.assessment, practice.strictness, practice.phones)
    if practice.script is None:
        return "Getting ready…"
    if practice.sound.problem:
        return f"{practice.sound.problem} You can still open a recording, or try a sample."
    return "Press Record or the space bar, then read the text aloud."


def _feedback(assessment: Assessment, strictness: int, phones: PhoneSet) -> str:
    skipped = [word.text for word in assessment.words if word.miscue == "omitted"]
    remarks = []
    if skipped:
        remarks.append(
            f"“{skipped[0]}” was not read." if len(skipped) == 1 else f"{len(skipped)} words were not read."
        )
    faulty = [
        (word, found)
        for word in assessment.words
        if not word.miscue and not word.guessed and (found := word_remarks(word, strictness, phones))
    ]
    more = len(remarks) + len(faulty) - _MOST_REMARKS
    for word, found in sorted(faulty, key=lambda fault: fault[0].score or 0)[: _MOST_REMARKS - len(remarks)]:
        remarks.append(f"In “{word.text}”, {' and '.join(found[:2])}.")
    remarks += [f"(+{more} more)"] if more > 0 else []
    remarks = remarks or ["No mistakes at this strictness. Click a word or a sound to hear it."]
    return "  ".join(filter(None, [*remarks, band_remark(assessment, phones)]))
