"""Grades a class's recordings again with one model and strictness, on every core."""

import os
import signal
from collections.abc import Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context

from threadpoolctl import threadpool_limits

from engine.classroom.matching import Graded, Matcher
from engine.classroom.work import Recording
from engine.course.lessons import LessonFile
from engine.errors import ElocuteError
from engine.tutor import Tutor

_RECORDINGS_FOR_A_PROCESS = 8  # fewer do not repay its start
_matcher: Matcher  # a worker process's own


def grade_all(
    recordings: list[Recording], file: LessonFile, model: str, strictness: int
) -> Generator[list[Graded] | str, None, None]:
    """For each in turn, its takes or what is wrong with it. Close it to cancel."""
    processes = max(1, min(os.cpu_count() or 1, len(recordings) // _RECORDINGS_FOR_A_PROCESS, 60))
    # Not forked, since the window has threads.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _start, (file, model, strictness))
    try:
        yield from pool.map(_grade, recordings)
    except BrokenExecutor as error:
        raise ElocuteError(
            "Grading stopped, perhaps for lack of memory. Close other programs, and try again."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(file: LessonFile, model: str, strictness: int) -> None:
    global _matcher
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    threadpool_limits(1)
    _matcher = Matcher(file, Tutor(file.lesson.language, model, strictness))


def _grade(recording: Recording) -> list[Graded] | str:
    try:
        return _matcher.grade(recording)
    except Exception as error:  # no one file may stop the rest
        cause = str(error).removeprefix(f"Cannot read {recording.path}: ")
        return f"“{recording.exercise[:60]}”: {cause}" if recording.take else cause[:1].upper() + cause[1:]
