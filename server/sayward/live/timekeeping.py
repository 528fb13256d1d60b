"""Tells when the microphone's sound was made, and whether it is still fresh."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

# In seconds. A tick comes with each second of sound.
_LATE, _SLEPT = 4, 10
_TICKS_TO_TRUST_A_CLOCK = 3
_LATEST_ARRIVALS = 128

Timing = Literal["fresh", "late", "woken"]


class SoundClock:
    """A busy computer delivers sound in bunches, so only the promptest of its latest arrivals tells the time."""

    def __init__(self) -> None:
        self._received = 0.0
        self._leads: deque[float] = deque(maxlen=_LATEST_ARRIVALS)

    def note(self, seconds: float, arrived: float) -> float:
        """When the next `seconds` of sound would have arrived, had nothing held them up."""
        self._received += seconds
        self._leads.append(arrived - self._received)
        return self._received + min(self._leads)


@dataclass
class Timekeeper:
    """Goes by the times that the extension stamps on its sound. The two ends' clocks need not agree."""

    # The least that our clock has been ahead of theirs.
    _lead: float = float("inf")
    _sent: float | None = None
    _arrived: float = 0.0
    _steady_ticks: int = 0

    def note(self, sent: float, arrived: float) -> Timing:
        has_slept = self._sent is not None and sent - self._sent > _SLEPT
        # A backlog arrives in a rush. Sound that is late at an even pace means that a clock has been set.
        self._steady_ticks = self._steady_ticks + 1 if 0.5 < arrived - self._arrived < 2 else 0
        self._sent, self._arrived = sent, arrived
        is_steady = self._steady_ticks >= _TICKS_TO_TRUST_A_CLOCK
        self._lead = arrived - sent if is_steady else min(self._lead, arrived - sent)
        return "late" if arrived - sent - self._lead > _LATE else "woken" if has_slept else "fresh"
