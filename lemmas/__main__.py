"""Write the certificates of new and changed lemmas, and the manual's list of them."""

import sys
from argparse import ArgumentParser

from exactcheck.derived import library
from exactcheck.kernel import Claim, ExactcheckError, InputError

from . import manual
from .proving import prove
from .sources import Source, in_order, read_sources


def main() -> int:
    parser = ArgumentParser("python -m lemmas", description=__doc__)
    parser.add_argument("names", nargs="*", help="prove just these, even if their statements are unchanged")
    parser.add_argument("--fresh", action="store_true", help="prove every lemma again")
    options, sources, failed = parser.parse_args(), read_sources(), False
    if unknown := set(options.names) - sources.keys():
        raise InputError(f"there is no source for {min(unknown)!r}")
    for source in in_order(sources):
        try:
            if source.name in options.names if options.names else options.fresh or not _is_stored(source):
                library.path(source.name).write_text(prove(source).text(), encoding="utf-8")
                for remembered in (library.names, library.certificate, library.statement):
                    remembered.cache_clear()
                print(f"proved  {source.name}", flush=True)
        except ExactcheckError as error:
            print(f"FAILED  {source.name}: {error}", flush=True)
            failed = True
    manual.PAGE.write_text(manual.page(sources.values()), encoding="utf-8")
    return int(failed)


def _is_stored(source: Source) -> bool:
    statement = Claim(source.statement, []).statement
    return library.path(source.name).exists() and library.certificate(source.name).statement == statement


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        sys.exit(str(error))
