"""What the screen says while it shows what the snakes will do.

A hunter is a snake that chases the player. A `View` is what the player can see of a position. A
`Cell` is an index into the flattened map, so adding the offset `level.steps[move]` gives the cell
that a move leads to.
"""

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.maze.level import HUNTER, Cell
from tui_games.maze.threats import hunter_replies, threats
from tui_games.maze.turn import is_bump
from tui_games.maze.view import View
from tui_games.tui.look import Look
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import QUIET, STRONG

MAY_MOVE = "may move"
"""What is said of a hunter whose step depends on ground that the player has not seen."""


def key_to_threats(view: View, look: Look) -> str:
    """Return a short explanation of the marks that the visible snakes put on the map.

    Wanderers' marks are explained only if there are no other marks to explain.
    """
    shown = threats(view)
    sentences = []
    if shown.lanes:
        sentences.append("A line is a patroller's path.")
    if shown.waking:  # These are the cells on which the player wakes a hunter.
        cells = "commas" if look.plain else "purple cells"
        sentences.append(f"A hunter chases you on the {cells}.")
    if sentences:
        return " ".join(sentences)
    if shown.wandering:
        return "A wanderer may step to any marked cell."
    return "You see no snake."


def hunters_notice(view: View) -> Notice | None:
    """Return a card that says what the visible hunters would do after each of the player's moves.

    Moves that have the same outcome share a line. Return None if no hunter is in view.
    """
    hunters = _hunters_in_view(view)
    if not hunters:
        return None
    # For each hunter's cell: where that hunter would step after each of the player's moves.
    replies = {cell: hunter_replies(view, snake_index) for cell, snake_index in hunters.items()}
    moves_by_outcome: dict[str, list[Move]] = {}
    for move, offset in view.level.steps.items():
        is_blocked = is_bump(view.level, view.state.situation, offset)
        if not is_blocked:
            outcome = _outcome_in_words(move, view, replies)
            moves_by_outcome.setdefault(outcome, []).append(move)
    lines = []
    for outcome, moves in moves_by_outcome.items():
        condition = "Whatever you do" if len(moves_by_outcome) == 1 else _if_you_phrase(moves)
        lines.append(Content.assemble(f"{condition}, ", (f"{outcome}.", STRONG)))
    # An outcome such as "one stays, one goes left" needs a note on which hunter is which.
    hunters_differ = any(outcome.startswith("one ") for outcome in moves_by_outcome)
    if hunters_differ:
        lines.append(Content.styled("Top hunter first.", QUIET))
    return Notice("The hunter" if len(hunters) == 1 else "The hunters", lines, summary="")


def _hunters_in_view(view: View) -> dict[Cell, int]:
    """Return each hunter's cell and its index among the snakes, from the top of the map down."""
    hunters = {}
    for snake_index, cell in enumerate(view.state.snakes):
        is_hunter = view.state.pieces[snake_index] == HUNTER
        is_in_view = cell in view.snakes
        if is_hunter and is_in_view:
            hunters[cell] = snake_index
    return dict(sorted(hunters.items()))  # Cells are numbered row by row, from the top.


def _if_you_phrase(moves: list[Move]) -> str:
    """Return a phrase such as "If you go up or left, or wait"."""
    ways = [move.word for move in moves if move is not Move.WAIT]
    if not ways:
        return "If you wait"
    if len(ways) == 1:
        phrase = f"If you go {ways[0]}"
        or_wait = " or wait"
    else:
        phrase = f"If you go {', '.join(ways[:-1])} or {ways[-1]}"
        or_wait = ", or wait"
    if Move.WAIT in moves:
        return phrase + or_wait
    return phrase


def _outcome_in_words(move: Move, view: View, replies: dict[Cell, dict[Move, Cell]]) -> str:
    """Say what would happen after the player's move, such as "you win" or "it goes left".

    `replies[hunter][move]` is the cell that a hunter would step to. A move is missing from it if
    the hunter's step depends on ground that the player has not seen.
    """
    destination = view.state.player + view.level.steps[move]
    if destination == view.level.treasure:
        return "you win"
    if destination in view.danger:
        return "you get bitten"
    steps = []
    for hunter, next_cells in replies.items():
        steps.append(_step_in_words(view, hunter, next_cells.get(move)))
    if len(steps) == 1:
        return f"it {steps[0]}"
    all_hunters_step_alike = len(set(steps)) == 1
    if all_hunters_step_alike:
        return f"each {steps[0]}"
    return ", ".join(f"one {step}" for step in steps)


def _step_in_words(view: View, hunter: Cell, next_cell: Cell | None) -> str:
    """Put a hunter's step into words, such as "goes left". `next_cell` is None if not known."""
    if next_cell is None:
        return MAY_MOVE
    if next_cell == hunter:
        return "stays"
    move = view.level.move_by_step[next_cell - hunter]
    return f"goes {move.word}"
