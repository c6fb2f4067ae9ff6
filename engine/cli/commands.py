"""Runs a command. Each imports what it needs, so that none pays for another's start-up."""

import io
import json
import logging
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.cli.arguments import parse
from engine.cli.terminal import printable, read_typed
from engine.errors import ElocuteError

_BAD_ROWS, _UNUSABLE_INPUT, _INTERRUPTED = 1, 2, 130


def run(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        options = parse(arguments)
        commands = {
            "score": _listen,
            "recognize": _listen,
            "pronounce": _pronounce,
            "model": _model,
            "lesson": _lesson,
            "class": _class,
            "shortcut": _shortcut,
            "train": _train,
            "evaluate": _evaluate,
        }
        return commands[options.command](options)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader has all it wants
        sys.stdout = io.StringIO()
        return 0
    except OSError as error:
        cause = f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error)
    except ElocuteError as error:
        cause = str(error)
    print("elocute:", printable(cause), file=sys.stderr)
    return _UNUSABLE_INPUT


def _listen(options: Namespace) -> int:
    from engine.assessment import Assessment
    from engine.cli.batch import Row, run_batch
    from engine.tutor import Tutor

    named = options.model in (None, "compact", "full")
    tutor = Tutor(options.language, options.model if named else Path(options.model), options.strictness)
    grammar = None
    if options.command == "recognize":
        grammar = tutor.choices(options.choice) if options.choice else tutor.jsgf(read_typed(options.grammar))

    def judge(row: Row | Namespace) -> Assessment:
        return tutor.recognize(row.audio, grammar) if grammar else tutor.score(row.audio, row.text)

    results = (
        run_batch(options.batch, judge, lambda cause: tutor.blank("error", cause))
        if options.batch
        else [(None, judge(options))]
    )
    status = 0
    for identifier, result in results:
        if options.json:
            print(result.to_json(identifier), flush=True)
        else:
            from engine.cli.report import print_report

            print_report(identifier, result, tutor.language)
        status = _BAD_ROWS if result.status == "error" else status
    return status


def _pronounce(options: Namespace) -> int:
    from engine.text.language import Language

    language = Language(options.language)
    script = language.read(options.text)
    words = [(word, token.span) for token in script.tokens for word in token.readings[0]]
    if options.json:
        entries = [
            {"text": w.text, "phones": w.pronunciations[0], "guessed": w.guessed, "span": span}
            for w, span in words
        ]
        print(json.dumps({"words": entries}))
        return 0
    width = max(len(word.text) for word, _ in words)
    for word, _ in words:
        said = word.pronunciations[0]
        sounds = "".join(language.ipa(word.text, said))
        print(f"{word.text:{width}}  /{sounds}/  {{{' '.join(said)}}}{'  guessed' if word.guessed else ''}")
    return 0


def _model(options: Namespace) -> int:
    from engine.cli.models import manage_models

    manage_models(options)
    return 0


def _lesson(options: Namespace) -> int:
    from engine.cli.lessons import manage_lessons

    manage_lessons(options)
    return 0


def _class(options: Namespace) -> int:
    from engine.cli.classroom import run_class

    return 0 if run_class(options) else _BAD_ROWS


def _shortcut(_: Namespace) -> int:
    from engine.cli.shortcut import add_shortcut

    add_shortcut()
    return 0


def _train(options: Namespace) -> int:
    from engine.text.language import Language

    with _training_libraries():
        from engine.training.adaptation import Adaptation, Sources
        from engine.training.recipe import Plan, Recipe

    language, plan = Language(options.language), Plan(options.passes, options.scorer_passes, options.seed)
    if not language.estimated:
        Recipe(options.corpora, language, options.work, plan).run(options.out, options.full_out)
    elif options.english and options.full_out:
        code, *related = options.related or [None]
        sources = Sources(options.corpora, options.english, code and Language(code), list(map(Path, related)))
        Adaptation(sources, language, options.work, plan).run(options.out, options.full_out)
    else:
        raise ElocuteError(f"{language.name} is trained from English, so it needs --english and --full-out.")
    return 0


def _evaluate(options: Namespace) -> int:
    from engine.text.language import Language

    with _training_libraries():
        from engine.evaluation.figures import figures_page

    language = Language(options.language)
    if language.estimated:
        raise ElocuteError(f"The figures need rated learners, and {language.name} has none.")
    print(
        figures_page(options.corpora, language, options.work, options.passes, options.seed, options.out),
        end="",
    )
    return 0


@contextmanager
def _training_libraries() -> Iterator[None]:
    logging.basicConfig(level=logging.ERROR, format="%(message)s")
    logging.getLogger("engine").setLevel(logging.INFO)
    try:
        yield
    except ModuleNotFoundError as error:
        raise ElocuteError(
            f'This command needs {error.name}. Install it with: pip install ".[train]"'
        ) from error
