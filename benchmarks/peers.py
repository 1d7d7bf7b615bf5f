"""The peers that may be missing: PARI/GP, and our own last release."""

import atexit
import compileall
import io
import shutil
import subprocess
import zipfile
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from .measure import PATIENCE, ROOT, Missing

RELEASE, COMMIT = "0.2.0", "3204440"

# PARI is timed from inside, in batches since its clock counts milliseconds.
_TIMED = r"""
default(nbthreads, 1); default(realprecision, {digits});
job() = {job};
best = oo; total = 0;
until(total >= {patience}, start = getabstime(); spent = runs = 0; \
    until(spent >= 40, last = job(); runs++; spent = getabstime() - start); \
    total += spent; best = min(best, spent/runs));
printf("%.4f %.{digits}f", best, last);
"""


def pari(job: str, digits: int) -> tuple[float, str]:
    """The seconds that an expression takes, and its value."""
    if not shutil.which("gp"):
        raise Missing("`gp` is not on the path")
    script = _TIMED.format(job=job, digits=digits, patience=int(1000 * PATIENCE))
    milliseconds, value = subprocess.check_output(["gp", "-qf", "-s", "512M"], input=script, text=True).split()
    return float(milliseconds) / 1000, value


@cache
def release() -> Path:
    """A temporary folder that holds the release, with its bytecode compiled."""
    try:
        archive = subprocess.run(["git", "archive", "--format=zip", COMMIT], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise Missing(f"git cannot extract commit {COMMIT} here") from None
    atexit.register(shutil.rmtree, folder := Path(mkdtemp()))
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    compileall.compile_dir(folder / "exactcheck", quiet=2)
    return folder
