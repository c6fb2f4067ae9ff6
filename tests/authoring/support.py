import re

from engine.audio.files import encode_audio
from engine.paths import ROOT
from tests.support import clip

GUIDE = re.search(
    r"```toml\n(.*?)```", (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8"), re.DOTALL
)[1]
PICTURE = ROOT / "docs" / "plots" / "levels.png"


def write_guide(folder):
    """The guide's lesson, with its media."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "peppers.png").write_bytes(PICTURE.read_bytes())
    (folder / "peppers.m4a").write_bytes(encode_audio(clip("fish")))
    (folder / "market.toml").write_text(GUIDE, encoding="utf-8")
    return folder / "market.toml"
