"""The bundled recording, in which a synthetic voice says "sird" for "third"."""

from engine.paths import ASSETS

SAMPLE_LANGUAGE = "en"
SAMPLE_AUDIO = ASSETS / SAMPLE_LANGUAGE / "sample.flac"
SAMPLE_TEXT = "I think the third one is cheaper."
