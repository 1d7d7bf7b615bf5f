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
# Round brackets around digits that touch a number stay: dropped, they would turn 0.7071(3) into 0.70713.
_BRACKET = re.compile(r"((?<=[0-9.])\([0-9]+\)|\([0-9]+\)(?=[0-9.]))|[][(){}]")


def plain(text: str) -> str:
    text = _SUPERSCRIPT.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text)
    text = _rewritten(text.translate(_CHARACTERS), _MARKUP)
    text = _GROUPS_OF_FIVE.sub(lambda groups: groups[0].replace(" ", ""), text)
    return _BRACKET.sub(r"\1", _rewritten(text, _EXPONENTS))


def _rewritten(text: str, rules: dict[str, str]) -> str:
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text)
    return text
