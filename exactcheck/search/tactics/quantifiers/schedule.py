"""The tactics for quantifiers: which method a game gets, and the refutation of a claim that no sample can test."""

from contextlib import suppress
from itertools import islice

from ....derived import Goal, main_goal, quantifiers_in
from ....kernel import Json, Point, Rejected, Sort, Statement, Term, domains, negate, read_term, subterms
from ...core import budget
from ...core.context import Context, Counterexample, GaveUp, name_of
from ..falsify import by_sampling
from .growth import by_limits
from .playing import afresh, as_statement, with_terms
from .prefix import Game, game_of, is_nested, is_testable
from .roots import by_intermediate_value
from .synthesis import Synthesis

_DEEPEST, _MOST_GUESSES = 4, 10
_FOR_A_TERM = 1_200_000  # steps, when limits have already shown that there is a witness
_FOR_A_GUESS = 2_500_000


def prove(context: Context, goal: Goal) -> Json | None:
    """Open the quantifiers of one fact. Those that bring a new variable go first, since later witnesses may need it."""
    facts = [fact for fact in reversed(goal.facts) if quantifiers_in(fact)]
    if not facts or (context.outer + context.path).count(name_of(prove)) > _DEEPEST:
        return None
    if not is_nested(context) and all(map(is_testable, facts)):
        return None
    games = [game for fact in facts if (game := game_of(context, goal, fact))]
    for place, game in enumerate(sorted(games, key=lambda game: bool(game.unknowns))):
        with budget.share(budget.left() if place + 1 == len(games) else budget.left() // 2):
            if proof := _won(context, game):
                return proof
    if games and not is_testable(goal.formula):
        if goal.variables:  # once more, with a larger share. A closed claim gets that in any case
            with budget.share(budget.left() // 2):
                refute(context, goal)
        names = ", ".join(level.x.name for level in games[0].unknowns)
        reason = f"no witness was found for {names}" if names else "the formula within the quantifiers was not proved"
        is_final = not any(domains.is_finite(domain) for _, domain in goal.variables)
        raise GaveUp(reason if is_nested(context) else "", is_final)  # else the quantifier is none of the writer's
    return None


def _won(context: Context, game: Game) -> Json | None:
    if not game.unknowns:
        with suppress(GaveUp, Counterexample):
            return with_terms(context, game, {})
        return None
    if game.is_closed and (proof := _by_example(context, game, is_thorough=False)):
        return proof
    by_growth = None
    if not game.is_closed:
        with budget.share(budget.left() * 5 // 6):
            by_growth = by_limits(context, game)
    share = 2 / 3 if game.levels[-1].is_unknown else 0.95  # the methods below are for an unknown that comes last
    with budget.share(_FOR_A_TERM if by_growth else budget.left() * share):
        if proof := _by_synthesis(context, game):
            return proof
    if proof := by_growth or by_intermediate_value(context, game):
        return proof
    return (by_limits(context, game) or _by_example(context, game, is_thorough=True)) if game.is_closed else None


def _by_synthesis(context: Context, game: Game) -> Json | None:
    synthesis, tried = Synthesis(context, game), []
    for values in islice(synthesis.guesses(), _MOST_GUESSES):
        if values in tried:
            continue
        tried.append(values)
        try:
            with suppress(GaveUp), budget.share(min(budget.left() * 2 // 3, _FOR_A_GUESS * context.search.effort)):
                if proof := with_terms(context, game, values):
                    return proof
        except Counterexample as found:
            synthesis.learn(found.point)
    return None


def _by_example(context: Context, game: Game, is_thorough: bool) -> Json | None:
    """A witness is a counterexample to the statement that there is none."""
    denial = Goal()
    for level in game.levels:
        denial = denial.declare(level.x, level.domain)
    denial = denial.given(negate(game.goals[-1].formula))
    if not is_testable(denial.formula) or (context.search.hints.witnesses and not is_thorough):
        return None
    try:
        with suppress(GaveUp):
            afresh(context, denial) if is_thorough else by_sampling(
                context.testing(as_statement(context, denial)), denial
            )
    except Counterexample as found:
        with suppress(GaveUp, Counterexample):
            return with_terms(context, game, found.point) if len(found.point) == len(game.levels) else None
    return None


def refute(context: Context, goal: Goal) -> None:
    """Prove that a claim with nested quantifiers fails. This comes first: samples often pass a false O(.) claim."""
    if (statement := _claim_at(context, goal)) and (is_nested(context) or not is_testable(goal.formula)):
        failure = Goal().given(negate(statement.fails_at({})))
        if game := game_of(context, failure, failure.facts[-1]) if failure.facts else None:
            _conclude(context, statement, _won(context.testing(None), game))


def refute_by_root(context: Context, goal: Goal) -> None:
    """A claim that fails just where an equation holds may fail at no point that can be written down."""
    statement = _claim_at(context, goal)
    if not statement or not statement.binders or statement.binders[-1].term.sort != Sort.REAL:
        return
    if any(part.op == "==" for part in subterms(goal.formula, lambda part: part.op in ("and", "or"))):
        failure = Goal().given(negate(statement.fails_at({})))
        if game := game_of(context, failure, failure.facts[-1]) if failure.facts else None:
            _conclude(context, statement, by_intermediate_value(context.testing(None), game))


def _claim_at(context: Context, goal: Goal) -> Statement | None:
    statement = context.search.claim.parsed
    return (
        statement if context.target is statement and len(context.path) == 1 and goal == main_goal(statement) else None
    )


def _conclude(context: Context, statement: Statement, proof: Json | None) -> None:
    """Raises Counterexample for a proof of failure. The first witnesses become its point, as far as they are closed."""
    if proof is None:
        return
    found: list[tuple[Point, Json]] = [({}, proof)]
    for name in statement.names:
        point, step = found[-1]
        if step["rule"] == "exhibit" and step["name"] == name:
            value: Term = read_term(step["value"], {**context.search.driver.recursions}).term
            below = step.get("each") or step["then"][-1]
            found.append(
                (
                    {**point, name: value},
                    below["then"][-1] if below["rule"] == "rewrite" and value.rank and "then" in below else below,
                )
            )
    for point, step in reversed(found):
        failure = Goal().given(negate(statement.fails_at(point)))
        with suppress(Rejected):
            context.check(failure, step)
            context.search.memo[failure] = step
            raise Counterexample(point)
