"""What speaking faster does to the grade and to the level, on the rated learners of the corpora.

python -m tests.benchmarks.pace
"""

from collections import defaultdict

import numpy as np

from engine.audio.files import read_audio
from engine.audio.tempo import at_tempo
from engine.coaching.level import take_level
from engine.tutor import Tutor
from tests.corpora import corpus_rows

TEMPOS = (0.8, 1, 1.25, 1.5)

if __name__ == "__main__":
    for model in ("compact", "full"):
        tutor, speakers = Tutor(model=model), defaultdict(list)
        for row in corpus_rows("speechocean762")[::3]:
            results = [tutor.score(at_tempo(read_audio(row["audio"]), t), row["text"]) for t in TEMPOS]
            if all(levels := list(map(take_level, results))):
                grades = [result.grade_expected for result in results]
                speakers[row["speaker"]].append([*grades, *levels, np.mean(row["total"])])
        means = np.array([np.mean(rows, axis=0) for rows in speakers.values()])
        for name, scores in (("grade", means[:, :4]), ("level", means[:, 4:8])):
            changes = ", ".join(
                f"{change:+.2f}" for change in np.delete(scores.mean(0) - scores[:, 1].mean(), 1)
            )
            print(f"| {model} {name} | {changes} | {np.corrcoef(scores[:, 1], means[:, -1])[0, 1]:.2f} |")
        print(len(speakers), "speakers")
