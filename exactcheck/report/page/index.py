"""Every entry by its status, for a search or a filter; and the key to the statuses."""

from ..document import Block, Finder, Fold, Inline, Paragraph, Span, Table
from ..status import HOLDING, ON_PURPOSE, UNCHECKED, Status
from .context import Context, badge

_LISTS = {
    "unexpected": ("Not as expected", [Status.UNEXPECTED]),
    "refuted": ("Refuted or undefined", [status for status in Status if status.tone in ("bad", "mended")]),
    "open": ("Open", [Status.UNKNOWN, Status.AS_READ]),
    "conditional": ("Conditional", [Status.CONDITIONAL]),
    "unchecked": ("Not checked", UNCHECKED),
    "proved": ("Proved", HOLDING),
    "sharp": ("Checks of sharpness", ON_PURPOSE),
    "definitions": ("Definitions", [Status.DEFINITION]),
}
_MEANINGS = {
    Status.ALL: "Its statement has a certificate, and puts no upper bound on any length or integer in it.",
    Status.LARGE: "Its statement has a certificate, for every size from a threshold on. Smaller sizes are not covered.",
    Status.PROVED: "Its statement has a certificate. It is about fixed numbers or reals, so sizes do not arise.",
    Status.LISTED: "Its statement has certificates for the sizes or parameter values shown, and for no others.",
    Status.STEPS: "Some steps of its proof are checked. The result itself is not, nor that the steps add up to it.",
    Status.CONDITIONAL: "Its certificate derives it from the hypotheses shown, which are not proved.",
    Status.MENDED: "It fails as the text reads, probably through a fault of the copy. The intended reading is proved.",
    Status.GUARDED: "As printed in the text checked, a term has no value somewhere. A replacement is proved.",
    Status.REPAIRED: "Refuted as printed in the text checked. A replacement is proved, as far as its own status says.",
    Status.CORRECTED: "A finding refutes the result as printed. The corrected statement is shown, and proved.",
    Status.CITED: "Taken from elsewhere, and not proved here.",
    Status.ASSUMED: "An assumption.",
    Status.PROSE: "An argument in words, or a result of which no step is checked.",
    Status.UNREAD: "A formula of the paper's source that could not be read as a claim.",
    Status.DAMAGED: "It fails as the text reads, probably through a fault of the copy.",
    Status.UNDEFINED: "As printed in the text checked, a term has no value somewhere. It may hold everywhere else.",
    Status.PATCHED: "Refuted as printed in the text checked. A replacement is proposed, but is not proved.",
    Status.UNKNOWN: "Neither proved nor refuted, for at least one value. It may be true or false.",
    Status.AS_READ: "Drafted from the paper's source, and refuted in that reading. The paper may be right.",
    Status.REFUTED: "The claim file expects it to hold, and it has a counterexample. Compare it with the paper.",
    Status.FALSE: "Refuted as printed in the text checked, and not proved in a corrected form.",
    Status.UNEXPECTED: "The verdict or the threshold is not the one that the claim file expects.",
    Status.SHARP: "Not a claim of the paper: it shows that a constant or a hypothesis cannot be improved.",
    Status.SHARP_UNDEFINED: "Not a claim of the paper: it shows that without a hypothesis a term has no value.",
    Status.DEFINITION: "An object of the paper. It claims nothing.",
}
_WORDS = (
    "A status is an entry's own: what it rests on is told beside it. Titles, places, notes, costs and corrections are "
    "the claim file's own words, and so is each link that is not called checked. What the file gives as the paper's "
    "words stands in quotation marks."
)
REPLAY = Paragraph(["To replay every certificate in this folder, run ", Span("code", "exactcheck verify ."), " in it."])


def section(context: Context) -> list[Block]:
    folds: list[Block] = []
    for name, (title, statuses) in _LISTS.items():
        if ids := context.having(*statuses):
            table = Table(["Entry", "Status"], [[context.titled(id), context.badge(id)] for id in ids], "stacked")
            folds.append(Fold(f"{title} ({len(ids):,})", [table], "list", f"list-{name}"))
    return [Finder(), *folds]


def legend(context: Context) -> list[Block]:
    shown = set(map(context.own, context.entries))
    rows: list[list[Inline]] = [[badge(status), text] for status, text in _MEANINGS.items() if status in shown]
    return [Paragraph(_WORDS), REPLAY, Fold("What each status means", [Table(["Status", "Meaning"], rows, "stacked")])]
