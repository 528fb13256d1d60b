"""Recordings of real people, listed in a folder's manifest.jsonl."""

from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from sayward.speech.audio import Floats, read_recording


class Clip(BaseModel):
    file: Path
    kind: str
    text: str
    seconds: float
    field: str = ""
    value: str = ""

    @cached_property
    def samples(self) -> Floats:
        return read_recording(self.file)


def read_clips(data: Path) -> list[Clip]:
    folder = data / "speech"
    clips = map(Clip.model_validate_json, (folder / "manifest.jsonl").read_bytes().splitlines())
    return [clip.model_copy(update={"file": folder / clip.file}) for clip in clips]
