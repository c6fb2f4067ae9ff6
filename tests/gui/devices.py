import numpy as np

from engine.errors import ElocuteError


class ScriptedMicrophone:
    def __init__(self, name):
        self.name, self.alive, self.closed, self.waiting = name, True, False, []
        self.overflows = 0

    def read(self):
        return self.waiting.pop(0) if self.waiting else np.empty(0, np.float32)

    def close(self):
        self.closed = True


class ScriptedDevices:
    """Stands in for the sound card alone; everything behind it is the real engine."""

    def __init__(self, names):
        self.names, self.microphone, self.played = list(names), None, []

    def microphones(self):
        return list(self.names)

    def open(self, name):
        if not self.names:
            raise ElocuteError("No microphone was found.")
        self.microphone = ScriptedMicrophone(name if name in self.names else self.names[0])
        return self.microphone

    def play(self, samples):
        self.played.append(samples)

    def silence(self):
        pass
