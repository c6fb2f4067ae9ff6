"""Every usual way to say a number, a time or a sum of money in English, the likeliest first."""

from engine.text.forms import Forms, joined, spelled_number

_LONGEST_NUMBER = 15  # digits; more are read one by one


def _spell(number: int, kind: str = "cardinal") -> str:
    return spelled_number(number, "en", kind)


def whole(number: int, kind: str = "cardinal") -> Forms:
    words = _spell(number, kind)
    forms = [words, words.replace(" and ", " ")]
    return forms + ["a " + form[4:] for form in forms if form.startswith("one ")]


def digits(text: str) -> Forms:
    return [" ".join(_spell(int(d)) if int(d) else zero for d in text) for zero in ("zero", "oh")]


def amount(text: str) -> Forms:
    """A quantity such as 1,250 or 3.14."""
    integer, _, decimals = text.replace(",", "").partition(".")
    if len(integer) > _LONGEST_NUMBER:
        forms = digits(integer)
    elif value := int(integer or 0):
        forms = whole(value)
        if 1000 < value < 10_000 and value // 100 % 10:
            forms += joined(
                whole(value // 100), "hundred", joined("and|", whole(value % 100)) if value % 100 else ""
            )
    else:
        forms = ["zero", "oh", "nought", *([""] if decimals else [])]
    return joined(forms, "point", digits(decimals)) if decimals else forms


def number(text: str) -> Forms:
    """A number on its own, which may also be a year, a room or a telephone number."""
    if not text.isdigit() or len(text) == 1:
        return amount(text)
    if text.startswith("0") or len(text) > 6:
        return digits(text) + amount(text)
    if len(text) not in (3, 4):
        return amount(text) + (digits(text) if len(text) > 4 else [])
    value = int(text)
    in_pairs = joined(whole(value // 100), _two_digits(value % 100)) if value % 100 else []
    year = [_spell(value, "year")] if 1100 <= value < 2100 else []
    return year + amount(text) + in_pairs + digits(text)


def ordinal(value: int) -> Forms:
    return whole(value, "ordinal")


def decade(text: str) -> Forms:
    form = _spell(int(text), "year" if len(text) == 4 else "cardinal")
    return [form[:-1] + "ies" if form.endswith("y") else form + "s"]


def fraction(top: int, bottom: int) -> Forms:
    if not 0 < top < bottom <= 16:
        return joined(whole(top), "|over|out of|slash", whole(bottom))
    name = {2: "half", 4: "quarter|fourth"}.get(bottom, _spell(bottom, "ordinal"))
    if top == 1:
        return joined("a|one|" if bottom == 2 else "one|a|an" if bottom == 8 else "one|a", name)
    return joined(whole(top), [f"{form}s" for form in name.split("|")]) + joined(
        whole(top), "over|out of", whole(bottom)
    )


def clock(hour: int, minute: int) -> Forms:
    hours = whole(hour % 12 or 12) + (whole(hour) if hour > 12 else [])
    if not minute:
        named = {0: ["midnight"], 12: ["noon", "midday"], 24: ["midnight"]}.get(hour, [])
        return joined(hours, "o'clock|") + named + (joined(whole(hour), "hundred") if hour > 12 else [])
    forms = joined(hours, _two_digits(minute))
    distance = min(minute, 60 - minute)
    names = {15: ["quarter", "a quarter"], 30: ["half"]}.get(distance) or joined(whole(distance), "|minutes")
    if minute <= 30:
        return forms + joined(names, "past" if minute == 30 else "past|after", hours[:1])
    return forms + joined(names, "to", whole(hour % 12 + 1))


def money(text: str, names: list[str], scale: str) -> Forms:
    """`names` are the unit and its hundredth, each singular then plural."""
    integer, _, decimals = text.replace(",", "").partition(".")
    if scale or len(decimals) not in (0, 2) or len(integer) > _LONGEST_NUMBER:
        return joined(amount(text), scale, names[1])
    units, cents = int(integer or 0), int(decimals or 0)
    large = joined(amount(str(units)) + (["a"] if units == 1 else []), names[units != 1])
    if not cents:
        return large
    small = joined(whole(cents), names[2 + (cents != 1)])
    if not units:
        return small
    return (
        joined(large, "and|", small) + joined(large, whole(cents)) + joined(whole(units), _two_digits(cents))
    )


def _two_digits(value: int) -> Forms:
    return whole(value) if value > 9 else joined("oh", whole(value))
