"""What LaTeX's standard commands stand for."""

import unicodedata


def _named(words: str) -> list[str]:
    return [f"\\{word}" for word in words.split()]


def _all(meanings: dict[str, str]) -> dict[str, str]:
    """Each symbol stands for itself too, as pasted."""
    table = {command: symbol for symbol, words in meanings.items() for command in _named(words)}
    return table | {symbol: symbol for symbol in meanings if len(symbol) == 1}


GREEK = {unicodedata.name(c).split()[-1].replace("LAMDA", "LAMBDA").lower(): c for c in "αβγδεζηθικλμνξπρστυφχψω"}
GREEK |= {name.title(): c.upper() for name, c in GREEK.items() if c.upper() in "ΓΔΘΛΞΠΣΦΨΩ"}
VARIANTS = {"ϵ": "ε", "ϕ": "φ", "ϑ": "θ", "ϱ": "ρ", "ς": "σ", "ℓ": "l"}  # letters with a second shape
LETTERS = {f"\\{name}": letter for name, letter in GREEK.items()} | _all(
    {"ϵ": "epsilon", "ε": "varepsilon", "ϕ": "phi", "φ": "varphi", "ϑ": "vartheta", "ϱ": "varrho", "ς": "varsigma"}
    | {"ℓ": "ell", "∞": "infty", "…": "dots ldots cdots dotsc dotsb dotsm vdots ddots"}
)
OPERATORS = frozenset(
    _named("sum prod int lim limsup liminf sup inf min max Pr exp log ln lg det gcd dim arg nabla partial")
    + _named("sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan")
)
OPERATOR_NAMES = frozenset([*(command[1:] for command in OPERATORS), "E_bb", "P_bb"])
RELATIONS = _all(
    {"≤": "le leq leqslant leqq", "≥": "ge geq geqslant geqq", "<": "lt", ">": "gt", "=": "", "≠": "ne neq"}
    | {"≲": "lesssim", "≳": "gtrsim", "≍": "asymp", "∈": "in", "∼": "sim", "→": "to rightarrow longrightarrow"}
    | {"≔": "coloneqq coloneq triangleq doteq eqqcolon", "≈": "approx simeq cong propto ll gg equiv lessapprox"}
    | {"⊂": "subset subseteq supset supseteq notin preceq succeq prec succ gets leftarrow mapsto"}
) | {"⩽": "≤", "⩾": "≥"}
ARROWS = _all({"⇒": "Rightarrow implies Longrightarrow", "⇔": "Leftrightarrow iff Longleftrightarrow"})
OPENERS = _all({"(": "lparen", "[": "lbrack", "⦃": "{ lbrace", "⟨": "langle", "⌊": "lfloor", "⌈": "lceil"})
CLOSERS = _all({")": "rparen", "]": "rbrack", "⦄": "} rbrace", "⟩": "rangle", "⌋": "rfloor", "⌉": "rceil"})
BARS = _all({"|": "vert", "‖": "| Vert", "⟦": "lvert", "⟧": "rvert", "⟪": "lVert", "⟫": "rVert"})
JOINERS = _all({"+": "", "-": "", "±": "pm mp", "·": "cdot cdotp", "*": "ast star", "×": "times", "/": "div"})
JOINERS |= {"−": "-", "⋅": "·"}
SIGNS = RELATIONS | ARROWS | OPENERS | CLOSERS | BARS | JOINERS | _all(
    {"∀": "forall", "∃": "exists", "and": "land wedge", "or": "lor vee", "not": "neg lnot", "mod": "bmod mod"}
    | {",": "", ";": "", ":": "colon", "∣": "mid", "!": "", "'": "prime", "†": "dagger dag"}
    | {"⊤": "top intercal", "gap": "quad qquad"}
)  # fmt: skip

SPACES = frozenset(
    [*_named(", ; : ! > / thinspace enspace medspace thickspace negthinspace space"), "\\ ", "\\\n", "~"]
)
UNSEEN = frozenset(  # they change nothing that is read
    _named("displaystyle textstyle scriptstyle limits nolimits allowbreak nobreak relax xspace strut mathstrut protect")
    + _named("nonumber notag qedhere qed displaybreak MoveEqLeft hfill small footnotesize scriptsize normalsize")
    + _named("delimsize boldmath newline scriptscriptstyle tiny large Large")
)
UNSEEN_WITH_ARGUMENT = frozenset(_named("hspace vspace phantom hphantom vphantom color label footnote index mspace"))
WRAPPERS = frozenset(  # their argument reads as it would without them
    _named("ensuremath mathop mathrel mathbin mathord mathopen mathclose mathinner mathclap mathllap mathrlap smash")
    + _named("boxed lefteqn shoveleft shoveright mathnormal")
)
SIZES = frozenset(
    _named("left right middle mleft mright")
    + [f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")]
)
TEXTS = frozenset(_named("text textrm textnormal textup textit textsf texttt textsc textbf mbox hbox emph"))
UPRIGHT = frozenset(_named("mathrm mathsf mathtt mathit operatorname"))
FONTS = _all({"bold": "mathbf bm boldsymbol pmb mathbold", "bb": "mathbb mathbbm mathds Bbb", "cal": "mathcal"})
FONTS |= _all({"scr": "mathscr", "frak": "mathfrak"})
OLD_FONTS = {r"\rm": r"\mathrm", r"\sf": r"\mathsf", r"\it": r"\mathit", r"\bf": r"\mathbf", r"\cal": r"\mathcal"}
ACCENTS = _all({"hat": "hat widehat", "bar": "bar overline", "tilde": "tilde widetilde", "under": "underline"})
ACCENTS |= _all({"bold": "vec", "check": "check", "dot": "dot", "ddot": "ddot"})
FRACTIONS = _all({"frac": "frac tfrac dfrac cfrac nicefrac sfrac", "binom": "binom tbinom dbinom"})
REFERENCES = frozenset(_named("ref eqref cref Cref autoref pref prettyref"))
