"""Reading and writing files so that a fault is a message, and never leaves half a file."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..kernel import InputError, limits

DRAFTS = ".exactcheck-*.tmp"


@contextmanager
def reporting(action: str) -> Iterator[None]:
    """Turn the system's refusal into one message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {action}: {error.strerror or error}") from None
    except UnicodeError:
        raise InputError(f"cannot {action}: it is not UTF-8 text") from None


def read_text(path: Path) -> str:
    with reporting(f"read {path}"), path.open(encoding="utf-8-sig") as file:
        text = file.read(limits.FILE_BYTES.most + 1)
    if len(text) > limits.FILE_BYTES.most:
        raise InputError(f"cannot read {path}: it is past the limit of {limits.FILE_BYTES.most:,} bytes in a file")
    return text


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Make the folder, and take turns with other runs that write there, where the system can lock a folder."""
    with reporting(f"write in {folder}"), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        with suppress(ImportError, OSError):
            import fcntl

            stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield


@contextmanager
def replacing(texts: dict[Path, str], scratch: Path) -> Iterator[None]:
    """Write every text in full under `scratch`, run the block, and only then rename each into its place."""
    drafts = {path: scratch / DRAFTS.replace("*", os.urandom(8).hex()) for path in texts}
    try:
        for path, draft in drafts.items():
            with reporting(f"write {path}"), draft.open("xb") as file:
                file.write(texts[path].encode())
                file.flush()
                os.fsync(file.fileno())
        yield
        for path, draft in drafts.items():
            with reporting(f"write {path}"):
                draft.replace(path)
    finally:
        for draft in filter(os.path.lexists, drafts.values()):
            draft.unlink()
