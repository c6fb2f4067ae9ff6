"""Judging a word that has several right forms, where the scorer had too little speech to learn that."""

from dataclasses import replace

from engine.assessment import PhoneResult
from engine.decode.transcript import SpokenWord
from engine.text.phones import PhoneSet


def among_variants(
    word: SpokenWord, phones: list[PhoneResult], rivals: list[int], inventory: PhoneSet
) -> list[PhoneResult]:
    """`rivals` holds, for each phone, the likeliest other one."""
    forms = [form for form in word.word.pronunciations if len(form) == len(phones)]
    said, judged = word.pronunciation, []
    for i, (phone, rival) in enumerate(zip(phones, rivals, strict=True)):
        right = [form[i] for form in forms if (*said[:i], form[i], *said[i + 1 :]) == form]
        if phone.flagged_from and rival in map(inventory.number, right):
            # A sound halfway from θ to s fits neither, yet both are right.
            judged.append(replace(phone, flagged_from=None, heard=None))
        elif phone.heard and phone.heard not in inventory.own:
            # An English r is no choice between a tap and a trill, so the usual one is to be learnt.
            meant = (symbol for symbol in right if phone.heard in inventory.confused_with(symbol))
            judged.append(replace(phone, phone=next(meant, phone.phone)))
        else:
            judged.append(phone)
    return judged
