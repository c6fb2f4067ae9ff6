import time

import numpy as np

from engine.audio.units import RATE
from tests.support import STORY, spoken


def timed(job, repeats=15, percentile=50):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.percentile(times, percentile))


def row(name, seconds=None, more=""):
    figure = (
        ""
        if seconds is None
        else f"{seconds:.1f} s"
        if seconds >= 2
        else f"{1000 * seconds:,.{int(seconds < 0.02)}f} ms"
    )
    print(f"| {name} | {figure}{more} |", flush=True)


def passage(minutes):
    once = spoken("keys", 0.3, "bed", 0.8, "fridge", 0.5)
    copies = round(minutes * 60 * RATE / len(once))
    return np.tile(once, copies), " ".join([*STORY.values()] * copies)
