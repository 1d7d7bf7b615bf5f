"""Statements that are made from another, in the writer's own words."""

from typing import Any

from ...derived import text_of
from ...kernel import Statement


def reworded(statement: Statement, body: str, *conditions: str) -> str:
    """The text with another body, and with these conditions after its own `where`."""
    if statement.kind == "closed":
        return body
    own = [text_of(statement.where_tree)] if statement.where_tree else []
    where = " and ".join(f"({each})" if conditions else each for each in [*own, *conditions])
    return f"forall {text_of(statement.tree.children[0])}{where and ' where '}{where}: {body}"


def links(tree: Any) -> list[str]:
    """The parts of a conjunction and the links of a chain of comparisons, in order."""
    if tree.data in ("conjunction", "group"):
        return [link for child in tree.children for link in links(child)]
    if tree.data == "comparison":
        return [" ".join(map(text_of, tree.children[i : i + 3])) for i in range(0, len(tree.children) - 2, 2)]
    return [text_of(tree)]
