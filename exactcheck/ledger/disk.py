"""Reading and writing files so that a fault is a message, and never leaves half a file."""

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..kernel import InputError, LimitExceeded, limits
from .interrupts import on_ctrl_c

DRAFTS = ".exactcheck-*.tmp"


@contextmanager
def reporting(action: str) -> Iterator[None]:
    """Turn the system's refusal into one message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot {action}: {error.strerror or error}") from None
    except UnicodeDecodeError:
        raise InputError(f"cannot {action}: it is not UTF-8 text; save it as UTF-8") from None
    except (LimitExceeded, ValueError) as error:  # the latter for a path that the system cannot spell
        raise InputError(f"cannot {action}: {error}") from None


def read_text(path: Path) -> str:
    with reporting(f"read {path}"), path.open("rb") as file:
        data = file.read(limits.FILE_BYTES.most + 1)
        limits.FILE_BYTES.check(len(data))
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()


def text_at(path: Path) -> str | None:
    """The text of a regular file, if there is one."""
    with suppress(InputError, OSError):
        if path.is_file() and not path.is_symlink():
            return read_text(path)
    return None


def writable(text: str) -> str:
    """A file's name or an argument, without the stand-ins for bytes that the locale could not decode."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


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

    def discard() -> None:
        for draft in filter(os.path.lexists, drafts.values()):
            draft.unlink()

    with on_ctrl_c(discard), ExitStack() as stack:
        stack.callback(discard)
        for path, draft in drafts.items():
            with reporting(f"write {path}"), draft.open("xb") as file:
                file.write(texts[path].encode())
                if os.path.lexists(path):  # a power cut must not lose what is there; a new file is simply made again
                    file.flush()
                    os.fsync(file.fileno())
        yield
        for path, draft in drafts.items():
            with reporting(f"write {path}"):
                draft.replace(path)
