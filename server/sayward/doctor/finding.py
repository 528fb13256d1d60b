"""What is found of one link in the chain."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    link: str
    verdict: Literal["ok", "note", "failed", "not tried"]
    detail: str

    def __str__(self) -> str:
        """In words and one line, for a screen reader."""
        return f"{self.link}: {self.verdict.upper() if self.verdict == 'failed' else self.verdict}. {self.detail}"
