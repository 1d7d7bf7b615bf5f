"""A certificate as a Coq file: the claim, then the tactics, then the proof."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..kernel import EXPANDED_FORMAT, Certificate, Claim, LimitExceeded, Statement, limits, precision
from .proof.script import MOST_CASES, Script, cases
from .statement.code import Declined
from .statement.formulas import implies
from .statement.names import VOCABULARY, WORD, comment, used_by
from .statement.reader import Reader
from .statement.theorem import holds, theorem

OPENING = "(* Exported by exactcheck. Check it with coqc and the libraries Interval and Coquelicot. *)"
_HEADER = f"""{OPENING}
Set Warnings "-all".
From Coq Require Import Reals ZArith QArith Qround List Bool Lia Lra Psatz Classical.
From Flocq Require Import Raux.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Import ListNotations.
Open Scope lazy_bool_scope.
Open Scope R_scope."""
# Each file of tactics, by a word of the proofs that need it.
_FILES = {
    "": "tactics.v",
    "Rule.located": "hermite.v",
    "by_induction": "sums.v",
    "tail_share": "gauss.v",
    "differentiate": "derivatives.v",
}
_TOOLS = {word: (Path(__file__).parent / "proof" / name).read_text("utf-8").strip() for word, name in _FILES.items()}
_RULE = "(* The claim ends here. What follows is checked by Coq, and need not be read. *)"


@dataclass(frozen=True)
class Export:
    claim: str  # the module `Claim`, which defines the proposition `claim`
    proof: str  # the theorem `exported`, after its lemmas

    @property
    def text(self) -> str:
        """The self-contained file."""
        used = used_by(self.claim[self.claim.index("*)") :], VOCABULARY)
        proof = "\n\n".join([*_tools([self]), self.proof])
        first, rest = (
            [VOCABULARY[name] for name in names]
            for names in (used, [name for name in used_by(proof, VOCABULARY) if name not in used])
        )
        return "\n\n".join([_HEADER, *first, self.claim, _RULE, *rest, proof]) + "\n"


def _tools(exports: Sequence[Export]) -> list[str]:
    return [text for word, text in _TOOLS.items() if not word or any(word in each.proof for each in exports)]


def preamble(exports: Sequence[Export]) -> str:
    """What their files have besides the claim and the proof."""
    return "\n\n".join([_HEADER, *VOCABULARY.values(), *_tools(exports)]) + "\n"


def export(certificate: Certificate) -> Export:
    """Of a certificate that has been verified. Raises Declined, which names what is missing."""
    if certificate.format == EXPANDED_FORMAT:
        raise Declined("an expanded proof; export the certificate that it came from")
    try:
        with limits.budget(afresh=True), precision(128):
            return _export(certificate, Claim(certificate.statement, certificate.definitions, certificate.sweep).parsed)
    except LimitExceeded as error:
        raise Declined(f"a claim of this size ({error})") from None


def _export(certificate: Certificate, statement: Statement) -> Export:
    reader, count = Reader(), cases(certificate, statement)
    proposition = theorem(reader, certificate, statement, may_compute=count <= MOST_CASES)
    hypotheses = [Statement(text, statement.definitions) for text in (certificate.hypotheses or {}).values()]
    formula = proposition.formula
    for each in reversed(hypotheses):
        formula = implies(holds(reader, each.tree, each.definitions).formula, formula)
    if count > MOST_CASES and certificate.cases:
        raise Declined(f"an enumeration of more than {MOST_CASES:,} cases")
    lemmas, sentences = Script(reader, certificate, statement).written(proposition)
    definitions = reader.definitions | {"claim": f"Definition claim : Prop :=\n  {formula.prop.text}."}
    names = used_by(" ".join(["claim", *sentences]), definitions)
    unfolded = [name for name in names if not _is_table(name, definitions)]
    unfolding = "unfold claim" if proposition.is_computed else f"cbv delta [{' '.join(unfolded)}] beta"
    lines = [
        f"  {each}" + "." * (each not in "{}")
        for each in (unfolding, *(f"intro _premise{i}" for i in range(len(hypotheses))), *sentences)
    ]
    return Export(
        "\n".join([_described(certificate), "Module Claim.", *(_wrapped(definitions[x]) for x in names), "End Claim."]),
        "\n\n".join(
            [*lemmas, "\n".join(["Import Claim.", "Theorem exported : Claim.claim.", "Proof.", *lines, "Qed."])]
        ),
    )


def _is_table(name: str, definitions: dict[str, str]) -> bool:
    """A long array of numerals would make every goal long."""
    heading, _, body = definitions[name].partition(" := ")
    return len(body) > 200 and heading.startswith(f"Definition {name} : list") and WORD.findall(body) == ["R"]


def _described(certificate: Certificate) -> str:
    return comment(
        [
            f"{certificate.verdict}: {certificate.statement}",
            *(f"if {text}" for text in (certificate.hypotheses or {}).values()),
            *(f"at {name} = {text}" for name, text in (certificate.sweep or {}).items()),
            *(f"with {textwrap.shorten(text, 400)}" for text in certificate.definitions),
        ]
    )


def _wrapped(sentence: str) -> str:
    options = {"subsequent_indent": "    ", "break_long_words": False, "break_on_hyphens": False}
    return "\n".join(textwrap.fill(line, 116, **options) for line in sentence.splitlines())  # type: ignore[arg-type]
