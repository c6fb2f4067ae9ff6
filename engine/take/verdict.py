"""Whether a take deserves a grade, and what to do if it does not."""

from engine.assessment import Status
from engine.audio.units import HOP, to_frames
from engine.scoring.match import Gate, Match
from engine.take.grader import Segment
from engine.wording import tr

_MUTED_BELOW = 1e-5
_LEAST_SPEECH = to_frames(0.08)
_MOST_CLIPPED = 0.2  # of the samples of speech
_MOST_DROWNED = 0.5  # of the frames of speech
_STEADY_DB, _TOO_NOISY_DB, _NOISY_DB = 5, 8, 15

MUTED = tr(
    "The recording is completely silent. Check that the microphone is not muted, and that your "
    "system's privacy settings let Elocute use it."
)
NO_SPEECH = tr("No speech was heard. Move closer to the microphone and read the text aloud.")
CLIPPED = tr("The recording is too loud and distorted. Move back from the microphone and try again.")
NOISY = tr("There is too much noise to hear you. Move closer to the microphone, or somewhere quieter.")
DROWNED = tr("Other voices or noise were as loud as you. Move closer to the microphone and try again.")
OFF_TEXT = tr("That did not sound like this text. Read the words as they are written, and try again.")


def total_match(segments: list[Segment]) -> Match:
    return Match(*map(sum, zip(*(segment.match for segment in segments), strict=True)))


def refusal(segments: list[Segment], gate: Gate) -> tuple[Status, str] | None:
    match = total_match(segments)
    contrast = max(segment.quality.contrast for segment in segments)
    clipped = sum(segment.quality.clipped_samples for segment in segments)
    if max(segment.quality.peak for segment in segments) < _MUTED_BELOW:
        return "no_speech", MUTED
    if match.speech_frames < _LEAST_SPEECH or contrast < _STEADY_DB:
        return "no_speech", NO_SPEECH
    if clipped > _MOST_CLIPPED * match.speech_frames * HOP:
        return "bad_audio", CLIPPED
    on_text = gate.margin(match) > 0
    if contrast < (_TOO_NOISY_DB if on_text else _NOISY_DB):
        return "bad_audio", NOISY
    if match.drowned_frames > _MOST_DROWNED * match.speech_frames:
        return "bad_audio", DROWNED
    return None if on_text else ("off_text", OFF_TEXT)
