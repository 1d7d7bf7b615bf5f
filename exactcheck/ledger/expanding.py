"""Verifying one certificate, and writing its expanded proof."""

import os
from pathlib import Path

from ..kernel import EXPANDED_FORMAT, Certificate, InputError
from . import index
from .options import NoAnswer, Options
from .replay import Replay, Replays, replay
from .spread import chunks_shared, run_job
from .store import require_savable, save


def replay_expanding(paths: list[Path], out: Path, options: Options) -> Replays:
    """As `replay`. The file is written exactly if the certificate is reported as valid."""
    if len(paths) != 1 or os.path.isdir(paths[0]) or paths[0].name == index.NAME:
        raise InputError("an expanded proof is written for one certificate: name one file")
    require_savable(out, EXPANDED_FORMAT)
    replays = replay(paths, options)
    if certificate := replays.certificates[0].certificate:
        if isinstance(text := run_job(_expanded, certificate, options), NoAnswer):
            return Replays([Replay(paths[0], "unknown", reason=f"it is valid, but was not expanded: {text}")], [])
        save(out, text)
    return replays


def _expanded(options: Options, certificate: Certificate) -> str:
    from ..derived.export import expanded

    with chunks_shared(options):
        return expanded(certificate)
