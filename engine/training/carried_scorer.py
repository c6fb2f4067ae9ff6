"""The scorer of a language whose learners nobody has rated. It joins three judges.

Scorers learn the English experts from measures that mean the same in any language. Each measure is then
shifted, so that this language's natives look like English ones. Whether a phone was another one is
learnt in the language itself, from planted errors. English sounds cannot be planted in natives, so the
native head's own word is taken for those.
"""

import numpy as np
import torch
from torch import Tensor, nn

from engine.audio.units import Floats, Ints
from engine.scoring.features import LOG_LENGTH, MEASURES, USUAL_FRAMES
from engine.scoring.learned import Output
from engine.text.phones import PhoneSet
from engine.training.calibration import Judged
from engine.training.scorer_network import Committee
from engine.training.splicing import stand_ins

KINDS = ("pause", "vowel", "stop", "fricative", "sonorant")
_OWN_SHARE = 0.75  # of the log odds that a phone was another one
_NATIVES_UNDER_LIMIT, _LEAST_LIMIT = 0.99, 0.2  # an English sound's mean posterior
_TOO_BRIEF, _LONG_ENOUGH = 3, 7  # frames; natives' hurried vowels are much like an English ə
_SURELY_ENGLISH = 10  # log odds


class CarriedScorer(nn.Module):
    def __init__(
        self, english: Committee, own: Committee, phones: PhoneSet, shift: Floats, limits: Floats
    ) -> None:
        super().__init__()
        self.english, self.own, self._classes = english, own, len(phones)
        self.kinds, self.shift, self.limits = (
            nn.Buffer(torch.from_numpy(array)) for array in (kinds_of(phones), shift, limits)
        )
        self.offsets, self.own_shares, self.lost, self.gained = (
            nn.Buffer(torch.zeros(len(Output))) for _ in range(4)
        )
        self.own_shares[Output.WRONG], self.own_shares[Output.STRESS] = _OWN_SHARE, 1
        # An English sound earns no marks, for itself or toward its word's and its sentence's.
        self.lost[[Output.PHONE, Output.WORD, Output.TOTAL, Output.ACCURACY]] = 1
        self.gained[Output.WRONG] = _SURELY_ENGLISH

    def forward(self, phones: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        values = values[..., : own_width(self._classes)]
        outputs, heard = self.own(phones, values)
        foreign = self._foreign(phones, values)
        heard = foreign + heard * (1 - foreign.sum(dim=-1, keepdim=True))
        return self.joined(phones, values, outputs), heard

    def joined(self, phones: Tensor, values: Tensor, own: Tensor) -> Tensor:
        carried: Tensor = self.english(self.kinds[phones], values[..., : MEASURES.stop] + self.shift)[0]
        outputs = carried + self.own_shares * (own - carried) + self.offsets
        foreign = self._foreign(phones, values).sum(dim=-1, keepdim=True)
        return outputs * (1 - foreign * self.lost) + foreign * self.gained

    def _foreign(self, phones: Tensor, values: Tensor) -> Tensor:
        """From 0 to 1 for each class: how far past its limit the native head heard it."""
        limits = self.limits[phones]
        return (_heard(values, self._classes) - limits).relu() / (1 - limits).clamp(min=_LEAST_LIMIT)


def native_limits(judged: Judged, phones: PhoneSet) -> Floats:
    """(expected, heard): how much of an English sound natives have too. 1 for every other pair."""
    natives = [example.features for example, _ in judged if not example.planted]
    expected = np.concatenate([features.phones for features in natives])
    values = torch.from_numpy(np.concatenate([features.values for features in natives]))
    heard = _heard(values.float(), len(phones)).numpy()
    limits = np.ones((len(phones), len(phones)), np.float32)
    for foreign, meant in stand_ins(phones).items():
        usual = np.quantile(heard[np.isin(expected, meant), foreign], _NATIVES_UNDER_LIMIT)
        limits[meant, foreign] = max(usual, _LEAST_LIMIT)
    return limits


def _heard(values: Tensor, classes: int) -> Tensor:
    """The native head's mean posteriors, trusted less the briefer the phone."""
    frames = USUAL_FRAMES * values[..., LOG_LENGTH, None].exp()
    return values[..., -classes:] * ((frames - _TOO_BRIEF) / (_LONG_ENOUGH - _TOO_BRIEF)).clamp(0, 1)


def kinds_of(phones: PhoneSet) -> Ints:
    return np.array([KINDS.index(kind) for kind in phones.kinds], np.int32)


def own_width(classes: int) -> int:
    """Up to the native head's mean posteriors. Whisper's embedding would learn so few speakers by heart."""
    return MEASURES.stop + 4 * classes
