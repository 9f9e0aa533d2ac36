"""The explorer, which gives hints in the fog and is the maze's autoplay.

It takes the goals of `goals.py` in turn, and asks `search.py` for a way to each goal over the part
of the map that has been seen. So the same position always gets the same hint. Where the whole map
is known and no snake wanders, it asks the solver instead.

It gives up, and marks its step as "hopeless", when every move is deadly, when nothing is left to
explore, or after too many turns without a "find" (seeing new ground or picking something up). In
the last case, a win may still be possible.
"""

from collections.abc import Iterator

from tui_games.core.moves import Move
from tui_games.maze.hints import Step
from tui_games.maze.hints.goals import HORIZON, Goal, goals
from tui_games.maze.hints.knowledge import Knowledge
from tui_games.maze.hints.puzzle import guide_to
from tui_games.maze.hints.search import WANDERER_MEMORY, WaySearch
from tui_games.maze.position import Position
from tui_games.maze.rules import MazeRules

PATIENCE = 300
"""Turns without a find before giving up, on top of one for each cell that has been seen."""
BARRED_PATIENCE = 40
"""Turns without a find before giving up, when patrollers and hunters bar every known way."""


def suggest(rules: MazeRules, state: Position) -> Step | None:
    """Return a good next step, judged only by what the player knows, or None if the run is over."""
    if state.over:
        return None
    level = rules.level
    knows_whole_map = level.known or not rules.fog
    if knows_whole_map and not level.has_wanderers:
        solver_step = guide_to(level).step(state)
        if solver_step is not None:
            return solver_step
    return plan(Knowledge(rules, state))


def explore(rules: MazeRules) -> Iterator[Position]:
    """Yield each position, from the start until the run is over or the explorer gives up."""
    state: Position | None = rules.start()
    while state is not None:
        yield state
        hint = suggest(rules, state)
        if hint is None or hint.hopeless:
            return
        state = rules.play(state, hint.move)


def plan(known: Knowledge) -> Step:
    """Return the first move of the cheapest way to the best goal that can be reached.

    If there is no such goal, return a move toward a goal that snakes block, or else a hopeless
    step.
    """
    search = WaySearch(known)
    has_a_safe_move = bool(search.risk_of)
    if not has_a_safe_move:
        return Step(Move.WAIT, "there is no way out", hopeless=True)
    barred_goals = []
    for goal in goals(known):
        steps_after = search.steps_after_each_move(goal)
        if not steps_after:
            continue  # No known way leads to this goal, even ignoring the snakes.
        # Plan only about `HORIZON` steps ahead. A plan may end once it is this near to the goal.
        near_enough = max(0, min(steps_after.values()) - HORIZON)
        move = search.first_move(goal, near_enough)
        if move is None:
            barred_goals.append(goal)
        elif known.idle > PATIENCE + known.cells_seen:  # `idle` counts the turns since a find.
            return Step(move, "no way was found", hopeless=True)
        else:
            return Step(move, _reason(known, search, goal, move))
    is_barred_by_a_snake = bool(barred_goals) and bool(search.start.snakes)
    if not is_barred_by_a_snake:
        return Step(Move.WAIT, "nothing left to find", hopeless=True)
    # A closer look may show a way past the snake, so go as near as is safe.
    move = _safest_approach(search, barred_goals[0])
    return Step(move, "no way past the snake", hopeless=known.idle > BARRED_PATIENCE)


def _reason(known: Knowledge, search: WaySearch, goal: Goal, move: Move) -> str:
    """Return the few words that explain a move: either the goal's reason, or avoiding a snake."""
    if move is Move.WAIT:
        return "let the snake pass"
    steps_now = goal.steps_left(search.start)
    steps_after = search.steps_after_each_move(goal)[move]
    if steps_now is None or steps_after < steps_now:
        return goal.reason
    # The move gets no nearer to the goal. Blame a snake, if one is near or was seen lately.
    if search.start.snakes or known.wanderers(WANDERER_MEMORY):
        return "away from the snake"
    return goal.reason


def _safest_approach(search: WaySearch, goal: Goal) -> Move:
    """Return the move with the lowest sum of risk and steps left, for a goal that snakes block."""
    steps_after = search.steps_after_each_move(goal)
    return min(steps_after, key=lambda move: search.risk_of[move] + steps_after[move])
