"""The command line's options."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from engine.errors import ElocuteError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ElocuteError(f"{message}. See `{self.prog} --help`.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from engine.diagnostics import version  # slow to look up, so only if asked

        print(f"Elocute {version()}")
        parser.exit()


def _whole_number(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"“{text}” is not a whole number of {least} or more")
        return int(text)

    return convert


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="elocute", description="An offline pronunciation tutor. With no command, opens the window."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True)

    score = commands.add_parser("score", help="grade a recording of a text")
    score.add_argument("--text", help="what was to be read")
    recognize = commands.add_parser("recognize", help="find which answer was said, and grade it")
    accepted = recognize.add_mutually_exclusive_group(required=True)
    accepted.add_argument(
        "--choice", action="append", metavar="TEXT", help="a possible answer; repeat for each"
    )
    accepted.add_argument("--grammar", type=Path, metavar="FILE", help="a JSGF grammar")
    for command in (score, recognize):
        source = command.add_mutually_exclusive_group(required=True)
        source.add_argument("audio", nargs="?", type=Path, help="a WAV, FLAC, MP3, Ogg, M4A or WebM file")
        source.add_argument(
            "--batch", metavar="FILE", help="JSON Lines, one recording a line; - for standard input"
        )
        command.add_argument(
            "--model", help="compact, full, or a folder that `train` wrote (default: full, if installed)"
        )
        command.add_argument("--strictness", type=int, metavar="1..20", help="how readily phones are flagged")

    pronounce = commands.add_parser("pronounce", help="show how a text is read")
    pronounce.add_argument("text")
    for command in (score, recognize, pronounce):
        command.add_argument("--json", action="store_true", help="print JSON, one result a line")

    model = commands.add_parser("model", help="list the models, or install the full one or a voice")
    actions = model.add_subparsers(dest="action", required=True)
    actions.add_parser("list", help="show what is installed")
    install = actions.add_parser("install", help="fetch the full model's weights, or a voice")
    install.add_argument("name", help="as `elocute model list` shows it")
    install.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help="one that holds the publisher's file, in place of the hub",
    )

    _add_lesson_commands(commands.add_parser("lesson", help="check, import, pack or hand in a lesson"))
    _add_class_options(group := commands.add_parser("class", help="grade a folder of a class's work"))

    commands.add_parser("shortcut", help="add Elocute to a Linux desktop's menu")

    train = commands.add_parser("train", help="train the models")
    train.add_argument("--out", type=Path, required=True, help="the folder to write the compact model to")
    train.add_argument(
        "--full-out",
        type=Path,
        metavar="FOLDER",
        help="also train the full model, and let it teach the compact one",
    )
    train.add_argument(
        "--passes", type=_whole_number(1), default=24, help="of the acoustic model (default: %(default)s)"
    )
    train.add_argument(
        "--scorer-passes", type=_whole_number(1), default=5, help="of the scorer (default: %(default)s)"
    )
    train.add_argument(
        "--english", nargs="+", type=Path, metavar="CORPUS", help="for another language: the English corpora"
    )
    train.add_argument(
        "--related",
        nargs="+",
        metavar=("CODE", "CORPUS"),
        help="a language with like sounds, and its corpora",
    )
    evaluate = commands.add_parser("evaluate", help="measure the models, and print the figures page")
    evaluate.add_argument(
        "--out", type=Path, metavar="FOLDER", help="also write the page and its plots there"
    )
    evaluate.add_argument(
        "--passes", type=_whole_number(1), default=3, help="of each network compared (default: %(default)s)"
    )
    for command in (train, evaluate):
        command.add_argument(
            "corpora", nargs="+", type=Path, metavar="CORPUS", help="a folder with train.jsonl"
        )
        command.add_argument(
            "--work", type=Path, required=True, help="a folder for checkpoints; give it again to resume"
        )
        command.add_argument("--seed", type=_whole_number(0), default=0)

    for command in (score, recognize, pronounce, train, evaluate):
        command.add_argument(
            "--language", default="en", help="en (the default), es or fr; or an accent, such as en-GB"
        )

    options = parser.parse_args(arguments)
    if options.command == "score" and (options.text is None) == (options.batch is None):
        score.error("give --text with an audio file, or --batch alone")
    if (
        options.command == "class"
        and not options.take
        and (options.grade or options.right or options.wrong or options.reset)
    ):
        group.error("say which take to overrule, with --take")
    return options


def _add_lesson_commands(lesson: argparse.ArgumentParser) -> None:
    actions = lesson.add_subparsers(dest="action", required=True)
    check = actions.add_parser("check", help="list every problem, with its line and a fix")
    check.add_argument("files", nargs="+", type=Path, metavar="FILE")
    convert = actions.add_parser("import", help="turn a list or a spreadsheet into TOML")
    convert.add_argument("file", type=Path, help=".txt, .csv, .tsv or .xlsx; - for standard input")
    convert.add_argument("--title", help="default: the file's name")
    convert.add_argument("--language", help="en, es or fr (default: what the words suggest)")
    convert.add_argument("--out", type=Path, metavar="FILE", help="default: print it")
    pack = actions.add_parser("pack", help="put a lesson and its media into one file")
    pack.add_argument("--out", type=Path, metavar="FILE")
    actions.add_parser("install", help="add a pack to the lessons").add_argument(
        "pack", help="a file, or an https address"
    )
    hand_in = actions.add_parser("hand-in", help="write a learner's takes of a lesson to one file")
    hand_in.add_argument("--learner", required=True, metavar="NAME")
    hand_in.add_argument("--out", type=Path, default=Path(), metavar="FOLDER")
    for command in (pack, hand_in):
        command.add_argument("lesson", help="its file, or its title if it is installed")


def _add_class_options(command: argparse.ArgumentParser) -> None:
    def place(text: str) -> tuple[int, int]:
        word, _, sound = text.partition(".")
        return int(word), int(sound or 0)

    command.add_argument("folder", type=Path, help="of hand-ins and recordings")
    command.add_argument(
        "--lesson", help="its file or title (default: the last one given, or the hand-ins' own)"
    )
    command.add_argument(
        "--names", type=Path, metavar="FILE", help="the class list, which is then kept; - for standard input"
    )
    command.add_argument("--model", choices=["compact", "full"], help="default: full, if installed")
    command.add_argument(
        "--strictness", type=int, metavar="1..20", help="default: the lesson's, or the model's"
    )
    command.add_argument(
        "--owner",
        nargs=2,
        action="append",
        default=[],
        metavar=("FILE", "NAME"),
        help="say whose a file in the folder is",
    )
    command.add_argument("--csv", type=Path, metavar="FILE")
    command.add_argument("--html", type=Path, metavar="FILE")
    command.add_argument("--textgrids", type=Path, metavar="FOLDER")
    command.add_argument("--takes", action="store_true", help="list every take, with its ID")
    one = command.add_argument_group("one take")
    one.add_argument("--take", metavar="ID", help="show its mistakes, after any overruling")
    one.add_argument("--grade", type=int, choices=range(1, 7), help="your own grade")
    one.add_argument(
        "--right", type=place, nargs="+", default=[], metavar="WORD[.SOUND]", help="these were right"
    )
    one.add_argument(
        "--wrong", type=place, nargs="+", default=[], metavar="WORD.SOUND", help="these were wrong"
    )
    one.add_argument("--reset", action="store_true", help="go back to the machine's marks")
