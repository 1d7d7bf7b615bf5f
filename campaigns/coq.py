"""Random proved and refuted claims, sent to Coq, which shares no arithmetic with us.

A proof that Coq does not finish is no disagreement, so each is printed for a look. For a closed claim the opposite
verdict is then tried, and it is a fault if Coq accepts that.
"""

from dataclasses import replace
from random import Random

from exactcheck.coq import Declined, Export, check, export
from exactcheck.coq.compiler import SECONDS
from exactcheck.kernel import Certificate, Claim, InputError, LimitExceeded

from .trials import Fault, judged
from .verdicts import finite

_CLAIMS = 40  # to one coqc process
_SMOOTH = ["exp({})", "exp(-{})", "log(1 + {})", "sqrt(1 + {})", "{}", "{}^2", "1/(1 + {})", "atan({})", "sin({})"]
_KINKED = ["relu({} - {})", "abs({} - {})", "max({}, {})", "min({}, {})", "({} + {})", "({} if {} > 0 else 1)"]


def _smooth(rng: Random, x: str, forms: list[str]) -> str:
    return " + ".join(f"{rng.randint(1, 40)}/8*{form.format(x)}" for form in rng.sample(forms, rng.randint(1, 2)))


def _kinked(rng: Random, depth: int) -> str:
    if not depth:
        return rng.choice(["x", "y", "2*x", "1", "1/2"])
    return rng.choice(_KINKED).format(_kinked(rng, depth - 1), _kinked(rng, rng.randrange(depth)))


def _statement(rng: Random) -> str:
    relation = rng.choice(["<", "<=", ">=", ">"])
    match rng.randrange(5):
        case 0:
            return finite.claim(rng, variables=0, smooth=0.8)[0]
        case 1:
            return finite.claim(rng, variables=rng.randint(1, 2), smooth=0)[0]
        case 2:
            return f"eventually n: {_smooth(rng, 'n', _SMOOTH[:7])} {relation} {_smooth(rng, 'n', _SMOOTH[:7])}"
        case 3:
            where = rng.choice(["[0, 1]", "(0, 2)", "[1, 3]", "[0, inf)"])
            return f"forall x in {where}: {_smooth(rng, 'x', _SMOOTH)} {relation} {_smooth(rng, 'x', _SMOOTH)}"
    return f"forall x in reals, y in [-1, 2]: {_kinked(rng, 2)} {relation} {_kinked(rng, 1)} + {rng.randint(-2, 2)}"


def trial(rng: Random, claims: int = _CLAIMS, timeout: float = SECONDS) -> list[str]:
    outcomes: list[str] = []
    sent: list[tuple[Certificate, Export]] = []
    for _ in range(claims):
        try:
            if certificate := judged(_statement(rng)):
                sent.append((certificate, export(certificate)))
            else:
                outcomes.append("unknown")
        except (InputError, LimitExceeded):
            outcomes.append("bad input")
        except Declined:
            outcomes.append("declined")
    answers = list(check([each for _, each in sent], timeout))
    for (certificate, _), answer in zip(sent, answers, strict=True):
        outcomes.append(f"{certificate.verdict}, and Coq {'accepts' if answer.is_accepted else 'does not finish'}")
        if not answer.is_accepted:
            print(f"Coq does not finish: {certificate.verdict}: {certificate.statement}: {answer.message}", flush=True)
            _try_opposite(certificate)
    return outcomes


def _try_opposite(certificate: Certificate) -> None:
    if Claim(certificate.statement).kind == "closed":
        opposite = replace(certificate, verdict="refuted" if certificate.verdict == "proved" else "proved", evidence={})
        if next(check([export(opposite)])).is_accepted:
            raise Fault(f"Coq shows that this is not {certificate.verdict}: {certificate.statement}")
