"""The figures that a claim file declares. They illustrate, and prove nothing."""

import io
import math
import re
import warnings
from itertools import cycle

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from ...kernel import ExactcheckError
from ...ledger.model import Figure
from ..document import Block, Group, Inline, Number, Paragraph, Picture, Span, joined
from ..formats import number_text, one_line
from ..samples import Samples, sample
from .context import Context, slugs

_STYLE = {
    "svg.hashsalt": "exactcheck",
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#5f6368",
    "hatch.linewidth": 0.5,
    "legend.frameon": False,
}
_INKS = ["#275d9b", "#b8541a", "#1b6b45", "#7b4b94", "#5f6368"]


def section(context: Context) -> list[Block]:
    figures = context.run.file.figures
    names = slugs(figure.id for figure in figures)
    blocks: list[Block] = []
    for count, figure in enumerate(figures, 1):
        title = figure.title or figure.id
        try:
            picture: Block = Picture(f"figure-{names[figure.id]}.svg", _svg(figure, sample(figure)), title)
        except ExactcheckError as error:
            picture = Group("alert", [Paragraph(f"This figure could not be drawn: {error}")])
        about: Inline = ["See ", context.links(figure.about), "."] if figure.about else ""
        caption: list[Inline] = [Span("strong", f"Figure {count}. {title.rstrip('.')}."), figure.note, about]
        blocks.append(Group("figure", [picture, Paragraph(joined(caption, " "))]))
    return [
        Paragraph("A figure shows sampled values. It illustrates, and proves nothing.", "hint"),
        Group("figures", blocks),
    ]


def _svg(figure: Figure, samples: Samples) -> str:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings(action="ignore"):  # of missing glyphs
        canvas = Canvas(figsize=(5.8, 3.5), layout="constrained")
        axes = canvas.subplots()
        handles = _draw(axes, figure, samples)
        _label(axes, figure)
        labels = [one_line(label) for label in (*figure.curves, *figure.shade)]
        canvas.legend(handles, labels, loc="outside upper center", ncols=max(1, 62 // (max(map(len, labels)) + 7)))
        canvas.savefig(
            text := io.StringIO(), format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return re.sub(r"\A.*?(?=<svg)", "", text.getvalue(), flags=re.DOTALL)


def _draw(axes: Axes, figure: Figure, samples: Samples) -> list:
    """Curves differ in their dashes or marks, and sets in their hatching, as well as in colour."""
    handles: list = []
    for values, ink, dashes, mark in zip(samples.curves, cycle(_INKS), cycle(["-", "--", "-.", ":"]), cycle("os^vD")):
        style = {"linestyle": "", "marker": mark, "markersize": 3.5} if figure.points else {"linestyle": dashes}
        values = [value if value > 0 or not figure.log_y else math.nan for value in values]
        handles += axes.plot(samples.places, values, color=ink, **style)
    for truths, ink, hatch in zip(samples.sets, cycle(_INKS), cycle(["", "///", "\\\\\\", "..."])):
        across = axes.get_xaxis_transform()
        look: dict = {
            "facecolor": (ink, 0.13),
            "edgecolor": (ink, 0.3),
            "hatch": hatch,
            "linewidth": 4 if figure.points else 0,
        }
        handles.append(axes.fill_between(samples.places, 0, 1, where=truths, transform=across, **look))
    return handles


def _label(axes: Axes, figure: Figure) -> None:
    axes.set(xlabel=one_line(figure.x_label), ylabel=one_line(figure.y_label or _height(figure)))
    axes.set(xscale="log" if figure.log_x else "linear", yscale="log" if figure.log_y else "linear")
    axes.grid(color="#e8eaed", linewidth=0.6)
    axes.set_axisbelow(True)
    if not figure.points:
        axes.margins(x=0)
    elif not figure.log_x and all(point.isdecimal() for point in figure.points):
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    for axis, is_log in ((axes.xaxis, figure.log_x), (axes.yaxis, figure.log_y)):
        if is_log:
            low, high = axis.get_view_interval()
            if high < 300 * low:  # too few powers of ten to label
                axis.set_major_locator(LogLocator(subs=(1, 2, 3, 5)))
            axis.set_major_formatter(FuncFormatter(_tick))
            axis.set_minor_formatter(NullFormatter())


def _height(figure: Figure) -> str:
    return "value" if len(figure.curves) > 1 else next(iter(figure.curves))


def _tick(value: float, _: object) -> str:
    return number_text(Number(re.sub(r"e\+?(-?)0*", r"e\1", f"{value:g}"))).removeprefix("1\xa0×\xa0")
