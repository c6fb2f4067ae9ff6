"""Keeps the window's process small, and its pauses short."""

import ctypes
import gc
import platform

_MOST_ARENAS = -8  # glibc's M_ARENA_MAX
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Each worker thread would otherwise keep free memory of its own."""
    if _glibc:
        _glibc.mallopt(_MOST_ARENAS, 1)


def settle() -> None:
    """Once the libraries are loaded. The collector would otherwise walk them, for frames at a time."""
    gc.freeze()
    if _glibc:
        _glibc.malloc_trim(0)
