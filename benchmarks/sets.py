"""Whole commands on claim files and distributions, most of them beside the last release."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import ROOT, Line, command, duration, least, multiple, race
from .peers import RELEASE, release

_TWO_CORES = "--jobs", "2"
_SMALL_CLAIMS = (
    "{n}^2 + {n} + 1 > {n}*({n} + 1)",
    "log({n} + 1) < sqrt({n}) + 1",
    "forall x in [0, {n}]: x^2 <= {n}*x",
    "forall i in 1..20: (i*{n}) % {n} == 0",
)
_SWEPT = "forall x in [0, 1]: x*(1 - x) <= 1/4 + 1/k"


def _beside_release(work: str, seconds: Callable[[Path], float]) -> Line:
    return race(work, seconds(ROOT), RELEASE, lambda: seconds(release()))


def _from_nothing(root: Path, *files: Path) -> float:
    with TemporaryDirectory() as out:
        return sum(command("run", file, "--out", Path(out, file.stem), *_TWO_CORES, root=root).wall for file in files)


def released_files() -> Iterator[Line]:
    files = sorted((release() / "exactcheck" / "papers").glob("*.toml"))
    yield _beside_release("Run the released claim files, from nothing", lambda root: _from_nothing(root, *files))


def released_certificates() -> Iterator[Line]:
    verify = "verify", release() / "certificates", *_TWO_CORES
    yield _beside_release("Verify the released certificates", lambda root: command(*verify, root=root).wall)


def papers() -> Iterator[Line]:
    """Memory is bounded by three processes, the parent and two workers, each as large as the largest."""
    with TemporaryDirectory() as folder:
        for work, arguments in (("Today's two papers, from nothing", "--out"), ("Verify them", "verify")):
            usage = command(arguments, folder, *_TWO_CORES)
            result = f"{duration(usage.cpu)} of CPU, at most {3 * usage.megabytes:.0f} MB"
            yield Line(work, duration(usage.wall), "", result)
        again = command("--out", folder, *_TWO_CORES).wall
        yield multiple("Regenerate them with nothing changed", again, "`verify`", usage.wall)
        sizes = [path.stat().st_size for path in Path(folder).rglob("*.json")]
    yield Line("Their JSON", f"{sum(sizes) / 1e6:.2f} MB", "", f"{len(sizes):,} files")


def _claim_file(work: str, text: str) -> Line:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "claims.toml")).write_text(text)
        return _beside_release(work, lambda root: _from_nothing(root, path))


def small_claims(count: int) -> str:
    statements = (_SMALL_CLAIMS[n % len(_SMALL_CLAIMS)].format(n=n) for n in range(1, count + 1))
    return "".join(f'[[claim]]\nid = "c{n}"\nstatement = "{text}"\n' for n, text in enumerate(statements))


def swept_claim(count: int) -> str:
    return f'[[claim]]\nid = "c"\nstatement = "{_SWEPT}"\nsweep = {{ k = "1..{count}" }}\n'


def many_claims() -> Iterator[Line]:
    yield _claim_file("2,000 small claims in a file", small_claims(2000))


def sweep() -> Iterator[Line]:
    yield _claim_file("A sweep of 1,000", swept_claim(1000))


def smoothed_atoms(count: int) -> str:
    atoms = " + ".join(f"atom({(i * 37) % 401 - 200}/100)/{count}" for i in range(count))
    return f"smooth({atoms}, 1/10)"


def moments() -> Iterator[Line]:
    def seconds(root: Path) -> float:
        return least(lambda: command("moments", smoothed_atoms(100), root=root).cpu)

    yield _beside_release("`moments` of 100 smoothed atoms", seconds)
