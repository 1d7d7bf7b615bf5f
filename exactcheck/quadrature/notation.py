"""From what books, LaTeX and code print to plain numbers and separators. No line is added or lost."""

import re
import unicodedata

_CHARACTERS = str.maketrans("−–\xa0\u2009\u202f&", "--   |", "\ufeff$")
_MARKUP = {
    r"\\pm *|\+/?-(?=[0-9.])|± +": "±",
    r"\\times|\\cdot": "×",
    r"\\[,;]": " ",
    r"\{,\}": ",",
    r"\\(hline|toprule|midrule|bottomrule)?|\barray(?=\()": "",
}
_SUPERSCRIPT = re.compile("(?<=10)[⁻⁰¹²³⁴-⁹]+")
_GROUPS_OF_FIVE = re.compile(r"\.[0-9]{5}( [0-9]{5})+( [0-9]{2,4})?(?![0-9.,])")
_EXPONENTS = {
    r"(?<=[0-9]) ?[×·] ?10(\^|(?=-))": "×10^",
    r"(?<![0-9.])\((?:([-+]) ?([0-9]+)\) ?|(0)\))([0-9]\.[0-9]+(?: [0-9](?![0-9.,]))?)": r"\4e\1\2\3",  # (-1)8.86
    r"(?<=[0-9])\(([-+][0-9]+)\)": r"e\1",  # 8.86(-1)
}
_BRACKET = re.compile(
    r"""( (?<=[0-9.])\ ?[(\[][0-9]+[)\]] | \([0-9]+\)(?=[0-9.])  # these stay, or 0.7071(3) would be 0.70713
        | (?<![-+±^])\(\ *[0-9.][^][(){}\s,;|]*(?:,[0-9]+)?\ *\)  # and so does (0.295), an accountant's -0.295
        ) | [][(){}]""",
    re.VERBOSE,
)
_ROW_NUMBER = re.compile(r"^ *\(([0-9]+)\)(?=[ \t,;|])", re.MULTILINE)
_PAIR = re.compile(r"^([ \t\[]*)\(([0-9.]+,[0-9]+)\)(?=[], \t\r]*$)", re.MULTILINE)  # (0,1) is a row


def plain(text: str) -> str:
    text = _SUPERSCRIPT.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text)
    text = _rewritten(text.translate(_CHARACTERS), _MARKUP)
    text = _GROUPS_OF_FIVE.sub(lambda groups: groups[0].replace(" ", ""), text)
    text = _PAIR.sub(r"\1\2", _ROW_NUMBER.sub(r"\1", _rewritten(text, _EXPONENTS)))
    return _BRACKET.sub(r"\1", text)


def _rewritten(text: str, rules: dict[str, str]) -> str:
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return text
