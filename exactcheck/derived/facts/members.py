"""The first members of a domain that a person would try."""

from ...kernel import HALF, Term, compare, domains, limits, member, number, vector
from ..normal.canonical import canonical
from ..normal.deciding import decide

_SMALL = [number(value) for value in (0, 1, -1, 2, -2, 3)]


def simple_members(domain: Term) -> list[Term]:
    """A few members of a closed domain, simplest first."""
    domain = canonical(domain)
    if domain.op == "set":
        return list(domain.args)
    if entries := domains.entries_of(domain):
        if domain.args[1].op != "number" or domain.args[1].data > limits.MEMBERS.most:
            return []
        size = int(domain.args[1].data.p)
        if domain.op == "hyperedges":
            return [vector(*map(number, range(1, size + 1)))] if decide(compare("<=", size, domain.args[0])) else []
        return (
            [vector(*[entry] * size) for entry in simple_members(entries)[:3]]
            if size
            else [vector(rank=len(domains.shape(domain)[1]))]
        )
    ends = [end for end in domain.args if end.op not in ("inf", "-inf")]
    near = [end + step for step in (0, 1, -1, 2, -2) for end in ends]
    inside = [] if domain.op == "range" else [HALF, *([(ends[0] + ends[1]) / 2] if len(ends) == 2 else [])]
    candidates = dict.fromkeys(map(canonical, [*_SMALL, *inside, *near]))
    return [value for value in candidates if decide(member(value, domain), most_bits=256)]
