"""What reviewers read. Nothing here makes a verdict: statuses are computed from the kernel's.

run → `status` → `page` builds a `document` → `formats` write it as HTML, Markdown, LaTeX or plain text
"""

from collections.abc import Sequence

from ..kernel import Certificate
from ..ledger.model import Run
from ..ledger.options import Mapper
from .latex import typeset

__all__ = ["explain", "overview", "pages", "typeset"]


def pages(run: Run, mapper: Mapper = map) -> dict[str, str]:
    """The report on a run, by file name: README.md with its pictures, and a self-contained index.html."""
    from .formats import html, markdown
    from .page import report

    document = report(run, mapper)
    return {
        "README.md": markdown.page(document),
        "index.html": html.page(run.file.title, document),
        **markdown.pictures(document),
    }


def overview(runs: Sequence[Run]) -> str:
    """The README.md of a folder that holds each run's set under its file's name."""
    from .formats import markdown
    from .page.summary import of_several

    return markdown.page(of_several(runs))


def explain(certificate: Certificate, latex: bool = False, full: bool = False) -> str:
    """The argument of a verified certificate, in outline or in full. As LaTeX it needs amsmath and amssymb."""
    from .argument import explanation
    from .formats import plain, tex

    return (tex if latex else plain).page(explanation(certificate, full))
