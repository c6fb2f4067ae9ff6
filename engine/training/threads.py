"""Shares out work whose time goes to libraries that release the interpreter."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_two_threads(title: str, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    with threadpool_limits(1), ThreadPoolExecutor(2) as pool:
        return list(tqdm(pool.map(work, items), title, len(items)))
