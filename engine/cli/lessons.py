"""`elocute lesson`."""

from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from engine.cli.terminal import printable, read_typed
from engine.course.files import examine_pasted, own_lessons_folder, read_lesson, read_lessons
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError
from engine.paths import LESSONS, PACK_SUFFIX
from engine.saving import file_name, save_bytes, unused
from engine.text.language import known_code


def manage_lessons(options: Namespace) -> None:
    {"check": _check, "import": _import, "pack": _pack, "install": _install, "hand-in": _hand_in}[
        options.action
    ](options)


def installed_lessons() -> list[LessonFile]:
    return read_lessons(own_lessons_folder(), LESSONS)[0]


def find_lesson(name: str) -> LessonFile:
    """By its file, or by its title."""
    if (path := Path(name)).is_file():
        return LessonFile(read_lesson(path), path)
    for file in installed_lessons():
        if file.lesson.title.casefold() == name.casefold():
            return file
    raise ElocuteError(f"There is no file, and no installed lesson, called “{name}”.")


def _check(options: Namespace) -> None:
    from engine.authoring.check import check_file

    errors = 0
    for path in options.files:
        problems = check_file(path)
        for line, problem in problems:
            kind = "warning" if problem.warning else "error"
            print(printable(f"{path}:{line}: {kind}: {problem.message} {problem.fix}"))
        if not problems:
            print(f"{path}: no problems")
        errors += sum(not problem.warning for _, problem in problems)
    if errors:
        raise ElocuteError(f"Errors to mend: {errors}.")


def _import(options: Namespace) -> None:
    from engine.authoring.media import moved
    from engine.authoring.writing import lesson_toml

    path, out = options.file, options.out
    lesson = (
        examine_pasted(read_typed(path), "Pasted").usable("on standard input")
        if str(path) == "-"
        else read_lesson(path)
    )
    lesson = replace(
        lesson, title=options.title or lesson.title, language=known_code(options.language or lesson.language)
    )
    if not out:
        print(lesson_toml(lesson), end="")
    elif out.exists():
        raise ElocuteError(f"{out} exists already. Choose another name.")
    else:
        save_bytes(out, lesson_toml(moved(lesson, path.parent, out.parent)).encode())


def _pack(options: Namespace) -> None:
    from engine.authoring.packs import export_pack

    file = find_lesson(options.lesson)
    export_pack(file, path := options.out or unused(Path(file_name(file.lesson.title) + PACK_SUFFIX)))
    print(path)


def _install(options: Namespace) -> None:
    from engine.authoring.packs import install_from_address, install_pack

    file = install_from_address(options.pack) if "://" in options.pack else install_pack(Path(options.pack))
    print(printable(f"“{file.lesson.title}” is installed as {file.path}."))


def _hand_in(options: Namespace) -> None:
    from getpass import getpass

    from engine.history.archive import hand_in
    from engine.history.profiles import list_profiles, pin_fits
    from engine.history.takes import History

    profile = next(
        (each for each in list_profiles() if each.name.casefold() == options.learner.casefold()), None
    )
    if not profile:
        raise ElocuteError(f"Nobody called “{options.learner}” has practised on this computer.")
    if profile.pin and not pin_fits(getpass("PIN: "), profile.pin):
        raise ElocuteError("That is not the PIN.")
    print(hand_in(History(profile), find_lesson(options.lesson).lesson.title, options.out))
