"""The ways to say one written item, as words separated by spaces, the likeliest first."""

from itertools import product

Forms = list[str]


def joined(*parts: Forms | str) -> Forms:
    """Each combination of one form from every part. A string holds forms separated by "|"."""
    choices = [part.split("|") if isinstance(part, str) else part for part in parts]
    return [" ".join(filter(None, words)) for words in product(*choices)]


def spelled_number(number: int, language: str, kind: str = "cardinal") -> str:
    from num2words import num2words  # slow to import, and most texts hold no number

    words: str = num2words(number, lang=language, to=kind)
    return words.replace(",", "").replace("-", " ")
