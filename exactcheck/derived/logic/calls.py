"""What the definition of a recursive function says of one call."""

from ...kernel import Term, Theorem, compare, conjoin, deny, fixed_point, implies, negate
from .rules import absurd, detach, part_of, using


def from_definition(call: Term, formula: Term, known: Theorem) -> Theorem:
    """A formula that follows by modus ponens from one half of the definition."""
    (_, defined, body), ends, definition = call.data.unfolded(call.args), call.data.ends(call.args), fixed_point(call)
    if formula is ends:
        return using(detach(part_of(definition, implies(defined, ends)), defined, ends), known)
    consequences = conjoin(defined, compare("==", call, body))
    both = detach(part_of(definition, implies(ends, consequences)), ends, consequences)
    return (
        deny(ends, absurd(part_of(both, defined), known))
        if formula is negate(ends)
        else using(part_of(both, formula), known)
    )
