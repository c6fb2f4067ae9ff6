"""The mistakes that matter most, one card at a time."""

from functools import partial

from engine.advice import headline
from engine.assessment import PhoneResult, WordResult
from engine.coaching.mistakes import Fault, Flag, Mistake, main_mistakes
from engine.coaching.sounds import articulation
from engine.text.language import Language
from engine.wording import tr
from gui.layouts import Card, column, empty, row
from gui.models.coach import Coach
from gui.practice.syllables import Syllables
from gui.sound_picture import SoundPicture
from gui.theme import LARGE, SMALL
from gui.widgets import Button, label


class MistakeCard(Card):
    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self.hide()
        self.mistake: Mistake | None = None
        self.tabs: list[Button] = []
        self._coach, self._practice = coach, coach.practice
        self._chosen: Flag | None = None
        self._shown: object = None
        self.headline, self.tip = label(size=LARGE, bold=True, wrap=True), label(wrap=True)
        self.expected, self.heard = SoundPicture(), SoundPicture()
        self.right_stress, self.wrong_stress = Syllables(tr("Say"), "good"), Syllables(tr("You said"), "bad")
        self.compare = Button("", self._compare)
        self.practise = Button(tr("Practise"), self._practise, tr("Practise this word (P)")).set_primary()
        self.dismiss = Button(
            tr("I said it right"), self._dismiss, tr("This mark will not count"), SMALL
        ).plain()
        self._tabs = row(gap=4)
        actions = row(self.compare, self.practise, None, self.dismiss, gap=6)
        words = column(row(self._tabs, None), self.headline, self.tip, None, actions, gap=2)
        self.fill(row(self.expected, self.heard, self.right_stress, self.wrong_stress, (words, 1), gap=12))
        self._practice.changed.connect(self._refresh)
        self._practice.marks_changed.connect(self._refresh)
        self._practice.attempted.connect(lambda: setattr(self, "_chosen", None))
        coach.began.connect(lambda: setattr(self, "_chosen", None))

    def turn_to(self, word: WordResult, phone: PhoneResult | None = None) -> None:
        """To a mistake there, if it has one, even if it is not among the main ones."""
        for mistake in self._practice.mistakes:
            if mistake.word is word and (
                not phone or (mistake.fault is Fault.SOUND and word.phones[mistake.phone] is phone)
            ):
                self._choose(mistake.flag)
                return

    def _choose(self, flag: Flag) -> None:
        self._chosen = flag
        self._refresh()

    def _refresh(self) -> None:
        practice, language = self._practice, self._practice.language
        mistakes = practice.mistakes
        cards = main_mistakes(mistakes, practice.activity.focus if practice.activity else ())
        chosen = next((mistake for mistake in mistakes if mistake.flag == self._chosen), None)
        cards += [chosen] if chosen and chosen not in cards else []
        run = self._coach.run
        cards = [] if run and run.suggestion and not chosen else cards  # where to start matters more
        both = self._coach.can_compare
        self.compare.set_face(tr("Compare") if both else tr("Your word"), "play")
        self.compare.setToolTip(
            tr("Hear your word, then the model's (C)") if both else tr("Hear your word (C)")
        )
        self.practise.setVisible(not (run and run.parent))
        self.mistake = chosen or next(iter(cards), None)
        if (shown := (cards, self.mistake, language)) != self._shown and self.mistake and language:
            self._show_tabs(cards, language)
            self._show(self.mistake, language)
        self._shown = shown
        self.setVisible(self.mistake is not None)

    def _show_tabs(self, cards: list[Mistake], language: Language) -> None:
        had_focus = any(tab.hasFocus() for tab in self.tabs)
        empty(self._tabs)
        self.tabs = []
        for mistake in cards if len(cards) > 1 else ():
            sound = f"/{mistake.sounds(language)[0]}/ " if mistake.fault is Fault.SOUND else ""
            tab = Button(
                f"{sound}{(mistake.word.text or '')[:9]}", partial(self._choose, mistake.flag), size=SMALL
            )
            tab.setMinimumWidth(40)
            tab.setCheckable(True)
            tab.setChecked(mistake is self.mistake)
            self._tabs.addWidget(tab)
            self.tabs.append(tab)
            if had_focus and tab.isChecked():
                tab.setFocus()

    def _show(self, mistake: Mistake, language: Language) -> None:
        expected, heard = mistake.sounds(language)
        stress = mistake.fault is Fault.STRESS
        self.headline.setText(headline(mistake, language).replace(" /", " /\N{WORD JOINER}"))
        self.expected.show_sound(tr("Say /{0}/"), "" if stress else expected, language, "good")
        heard_title = tr("You added /{0}/") if mistake.fault is Fault.EXTRA else tr("You said /{0}/")
        self.heard.show_sound(heard_title, heard, language, "bad")
        for number, syllables in enumerate((self.right_stress, self.wrong_stress)):
            syllables.setVisible(stress)
            if stress:
                syllables.show_stress(mistake.syllables(language), mistake.stressed(language)[number])
        tips = {
            Fault.STRESS: tr(
                "Make that syllable longer, louder and higher. Keep the others short and quiet."
            ),
            Fault.EXTRA: tr("Say /{0}/ by itself, with no little vowel beside it.").format(expected),
        }
        self.tip.setText(tips.get(mistake.fault) or articulation(expected, language).tip)

    def _compare(self) -> None:
        if self.mistake:
            self._coach.compare((self.mistake.word,))

    def _practise(self) -> None:
        if self.mistake:
            self._coach.drill(self.mistake)

    def _dismiss(self) -> None:
        if self.mistake:
            self._coach.dismiss((*self._practice.dismissed, self.mistake.flag))
