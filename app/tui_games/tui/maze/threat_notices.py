"""What the screen says while it shows what the snakes will do."""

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
    """Explain the marks that the snakes in view put on the map, and no others."""
    shown = threats(view)
    sentences = []
    if shown.lanes:
        sentences.append("A line is a patroller's path.")
    if shown.waking:
        cells = "commas" if look.plain else "purple cells"
        sentences.append(f"A hunter chases you on the {cells}.")
    if sentences:
        return " ".join(sentences)
    if shown.wandering:
        return "A wanderer may step to any marked cell."
    return "You see no snake."


def hunters_notice(view: View) -> Notice | None:
    """Say what the hunters in view would do after each move. Moves with one answer share a line."""
    hunters = _hunters_in_view(view)
    if not hunters:
        return None
    replies = {cell: hunter_replies(view, number) for cell, number in hunters.items()}
    moves_by_answer: dict[str, list[Move]] = {}
    for move, offset in view.level.steps.items():
        if not is_bump(view.level, view.state.situation, offset):
            answer = _answer_to(move, view, replies)
            moves_by_answer.setdefault(answer, []).append(move)
    lines = []
    for answer, moves in moves_by_answer.items():
        condition = "Whatever you do" if len(moves_by_answer) == 1 else _if_you(moves)
        lines.append(Content.assemble(f"{condition}, ", (f"{answer}.", STRONG)))
    hunters_differ = any(answer.startswith("one ") for answer in moves_by_answer)
    if hunters_differ:
        lines.append(Content.styled("Top hunter first.", QUIET))
    return Notice("The hunter" if len(hunters) == 1 else "The hunters", lines, "")


def _hunters_in_view(view: View) -> dict[Cell, int]:
    """Return each hunter's cell and its number among the snakes, from the top of the map down."""
    hunters = {}
    for number, cell in enumerate(view.state.snakes):
        if view.state.pieces[number] == HUNTER and cell in view.snakes:
            hunters[cell] = number
    return dict(sorted(hunters.items()))


def _if_you(moves: list[Move]) -> str:
    """Return a phrase such as "If you go up or left, or wait"."""
    ways = [move.word for move in moves if move is not Move.WAIT]
    if not ways:
        return "If you wait"
    if len(ways) == 1:
        phrase = f"If you go {ways[0]}"
    else:
        phrase = f"If you go {', '.join(ways[:-1])} or {ways[-1]},"
    if Move.WAIT in moves:
        return f"{phrase} or wait"
    return phrase.removesuffix(",")


def _answer_to(move: Move, view: View, replies: dict[Cell, dict[Move, Cell]]) -> str:
    """Say what follows a move. `replies` has, by hunter, where it would be after each move."""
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
    if len(set(steps)) == 1:
        return f"each {steps[0]}"
    return ", ".join(f"one {step}" for step in steps)


def _step_in_words(view: View, hunter: Cell, next_cell: Cell | None) -> str:
    """Put a hunter's step into words, such as "goes left". None is a step that is not known."""
    if next_cell is None:
        return MAY_MOVE
    if next_cell == hunter:
        return "stays"
    move = view.level.move_by_step[next_cell - hunter]
    return f"goes {move.word}"
