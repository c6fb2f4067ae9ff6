"""Which language a teacher's list is in, since a list cannot say so itself."""

import re
from collections.abc import Iterable
from itertools import islice

from engine.text.language import facts_of, language_names

_TEXTS, _CHARACTERS = 200, 10_000  # enough to tell
_LEAST_KINDS, _LEAST_LEAD = 3, 1.5


def evident_language(texts: Iterable[str]) -> str | None:
    """None unless one language's common words clearly lead."""
    text = " ".join(islice(texts, _TEXTS))[:_CHARACTERS].lower().replace("’", "'")
    found = {*re.findall(r"\b(?:qu|[cdjln])'|\w+", text), *re.findall("[¿¡ñœ]", text)}
    (most, pack), (second, _), *_ = sorted(
        ((len(found & set(facts_of(pack)["telltales"].split())), pack) for pack in language_names()),
        reverse=True,
    )
    return pack if most >= max(_LEAST_KINDS, _LEAST_LEAD * second) else None
