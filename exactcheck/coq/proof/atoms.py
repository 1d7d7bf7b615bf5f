"""The atoms of one proof. Each operation notes the tactics that bring Coq's terms to the same atoms."""

from collections.abc import Callable
from dataclasses import dataclass

from ...kernel import Term, fmpq, fmpz
from ..statement.code import Code, apply
from .ratios import ONE, TWO, ZERO, NoPlan, Ratio, constant, generator, product, product_code, total

_AT_ZERO = {"exp": ONE, "sin": ZERO, "cos": ONE, "atan": ZERO, "Phi": ONE / TWO}


@dataclass(frozen=True)
class Atom:
    name: str  # of the variable, or of the function
    argument: Ratio | None = None


class Atoms:
    def __init__(self) -> None:
        self.table = [Atom("PI")]
        self.codes = [Code("PI")]
        self._inside: list[set[int]] = [{0}]  # for each atom, itself and those in its argument

    def atom(self, name: str, argument: Ratio | None = None) -> Ratio:
        if (atom := Atom(name, argument)) not in self.table:
            self.codes.append(apply(name, self.code(argument)) if argument else Code(name))
            self._inside.append({len(self.table), *(self.within(argument) if argument else ())})
            self.table.append(atom)
        return generator(self.table.index(atom))

    def code(self, f: Ratio) -> Code:
        return f.code(self.codes)

    def within(self, *parts: Ratio) -> list[int]:
        """The atoms of these terms at every depth, the inner ones first."""
        return sorted({j for f in parts for i in f.atoms for j in self._inside[i]})

    def variables(self, *parts: Ratio) -> list[int]:
        return [i for i in self.within(*parts) if i and not self.table[i].argument]

    def alone(self, f: Ratio) -> Atom | None:
        return self.table[f.atoms[0]] if len(f.atoms) == 1 and f == generator(f.atoms[0]) else None


class Rewriting:
    """`signs` gives the sign of a factor where it is plain to see, and otherwise 0."""

    def __init__(self, atoms: Atoms, signs: Callable[[Ratio], int]) -> None:
        self.atoms, self.signs, self.steps = atoms, signs, list[str]()

    @property
    def tactic(self) -> str:
        return f"({'; '.join(self.steps)}; idtac)" if self.steps else "idtac"

    def _note(self, step: str) -> None:
        self.steps += [step] * (step.startswith("identity") and self.steps[-1:] != [step] or step not in self.steps)

    def _identity(self, name: str, argument: Ratio, value: Code, proof: str = "known_value") -> None:
        self._note(f"identity ({apply(name, self.atoms.code(argument)).text}) as ({value.text}) by {proof}")

    def keep(self, *parts: Ratio) -> "Rewriting":
        for i in self.atoms.within(*parts):
            if self.atoms.table[i].argument:
                self._note(f"align ({self.atoms.codes[i].text})")
        return self

    def applied(self, name: str, x: Ratio) -> Ratio:
        inner, value = self.atoms.alone(x), None
        if name == "ln" and x.terms and len(x.terms) == 1:
            return self.logarithm(x)
        if x == ZERO and name in _AT_ZERO:
            value = _AT_ZERO[name]
        elif name == "exp" and inner and inner.name == "ln" and inner.argument:
            value = inner.argument
        elif name == "sqrt":
            value = self._root(x)
        if value:
            self._identity(name, x, self.atoms.code(value))
            return value
        self.keep(found := self.atoms.atom(name, x))
        return found

    def _root(self, x: Ratio) -> Ratio | None:
        c, factors = x.factors()
        if c < 0 or not (c.p.is_square() and c.q.is_square()) or any(k % 2 or not self.signs(p) for p, k in factors):
            return None
        halves = ((constant(self.signs(p)) * p) ** (k // 2) for p, k in factors)
        return constant(fmpq(c.p.isqrt(), c.q.isqrt())) * product(halves)

    def logarithm(self, x: Ratio) -> Ratio:
        """Of a product, as the sum over its factors and primes."""
        c, factors = x.factors()
        c *= fmpq(-1) ** sum(k for p, k in factors if self.signs(p) < 0)
        if c <= 0 or not all(self.signs(p) for p, _ in factors):
            self.keep(found := self.atoms.atom("ln", x))
            return found
        factors = [(constant(self.signs(p)) * p, k) for p, k in factors]
        factors += [(constant(p), sign * int(k)) for sign, n in ((1, c.p), (-1, c.q)) for p, k in _primes(n)]
        parts = [(self.atoms.alone(p) or Atom(""), p, constant(k)) for p, k in factors]

        def summed(of_root: Callable[[Ratio], Ratio]) -> Ratio:
            def one(atom: Atom, p: Ratio) -> Ratio:
                if atom.argument and atom.name in ("exp", "sqrt"):
                    return atom.argument if atom.name == "exp" else of_root(atom.argument) / TWO
                return self.atoms.atom("ln", p)

            return total(k * one(atom, p) for atom, p, k in parts)

        value = summed(lambda square: self.atoms.atom("ln", square))
        if value == self.atoms.atom("ln", x):
            self.keep(value)
            return value
        written = product_code(fmpq(1), [(self.atoms.code(p), k) for p, k in factors])
        self._identity("ln", x, self.atoms.code(value), f"logarithm_of ({written.text})")
        self.keep(found := summed(self.logarithm))
        return found

    def read(self, term: Term, values: dict[str, Ratio]) -> Ratio:
        """A term of the kernel's, as it stands in Coq once the claim is written out."""
        if term.op in ("number", "pi", "var"):
            if term.op == "var" and term.name not in values:
                raise NoPlan
            return (
                constant(term.data) if term.op == "number" else generator(0) if term.op == "pi" else values[term.name]
            )
        if term.op not in ("add", "mul", "pow", "log", "log2", *_AT_ZERO):
            raise NoPlan
        x, *others = parts = [self.read(part, values) for part in term.args]
        match term.op:
            case "add" | "mul":
                return (total if term.op == "add" else product)(iter(parts))
            case "pow":
                return self._power(x, *others)
            case "log" | "log2":
                return self.applied("ln", x) / (self.applied("ln", TWO) if term.op == "log2" else ONE)
        return self.applied(term.op, x)

    def _power(self, x: Ratio, y: Ratio) -> Ratio:
        if (c := y.constant) is not None and c.q == 1 and abs(c) <= 1000:
            return x ** int(c.p)
        if c is not None and abs(2 * c) == 1:
            return self.applied("sqrt", x) ** int(c.p)
        return self.applied("exp", y * self.applied("ln", x))

    def substituted(self, f: Ratio, values: dict[int, Ratio]) -> Ratio:
        values = dict(values)
        for i in self.atoms.within(f):
            atom = self.atoms.table[i]
            if i not in values and atom.argument and values.keys() & set(atom.argument.atoms):
                values[i] = self.applied(atom.name, atom.argument.replaced(values))
        self.keep(found := f.replaced(values))
        return found

    def derivative(self, f: Ratio, x: int) -> Ratio:
        def of_atom(i: int) -> Ratio:
            atom = self.atoms.table[i]
            if not atom.argument or x not in self.atoms.within(atom.argument):
                return constant(int(i == x))
            return self._outer_derivative(generator(i), atom.name, atom.argument) * self.derivative(atom.argument, x)

        return total(f.partial(i) * of_atom(i) for i in f.atoms)

    def _outer_derivative(self, value: Ratio, name: str, u: Ratio) -> Ratio:
        match name:
            case "exp":
                return value
            case "ln":
                return ONE / u
            case "sqrt":
                return ONE / (TWO * value)
            case "sin":
                return self.applied("cos", u)
            case "cos":
                return -self.applied("sin", u)
            case "atan":
                return ONE / (ONE + u * u)
        return self.applied("exp", -u * u / TWO) / self.applied("sqrt", TWO * generator(0))


def _primes(n: fmpz) -> list[tuple[fmpz, int]]:
    """The small ones, and what is left."""
    found = []
    for p in (2, 3, 5, 7, 11, 13):
        k = 0
        while n % p == 0:
            n, k = n // p, k + 1
        found += [(fmpz(p), k)] * (k > 0)
    return found + [(n, 1)] * (n > 1)
