"""What the maze's screen says during a run: its tip, what a turn changed, and its hints."""

from dataclasses import replace

from textual.content import Content

from tui_games.core.moves import Move
from tui_games.core.text import counted
from tui_games.maze import Idea, MazeGame, Step
from tui_games.maze.level import HUNTER, PLAYER, piece_name
from tui_games.maze.rules import LANTERN_SIGHT, MazeRules
from tui_games.maze.threats import woken
from tui_games.maze.turn import gates_open
from tui_games.maze.view import View
from tui_games.tui import keys
from tui_games.tui.maze.sprites import aim_letter
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import STRONG


def opening_remark(rules: MazeRules, snakes_key: str) -> str:
    if not rules.par:
        return "No win was found on this seed. You may still play."
    # A level with no tip, such as a generated puzzle, may be a player's first sight of a hunter.
    if not rules.level.tip and rules.level.lit and HUNTER in rules.level.snake_pieces:
        return f"A hunter steps sideways first, and walls stop it. Press {snakes_key} to see."
    return rules.level.tip


def turn_remark(game: MazeGame, view: View) -> str:
    rules, state, before = game.rules, game.state, game.history.previous
    assert before
    if state.lantern and not before.lantern:
        return f"You light the lantern, and see {LANTERN_SIGHT} cells."
    if state.key and not before.key:
        return "You pick up the key. It opens every door."
    if rules.level.known and view.gates_open != gates_open(rules.level, before.situation):
        return "The gate opens." if view.gates_open else "The gate shuts."
    if woken(rules.level, before, state):
        return "A hunter wakes!"
    if view.waiting_is_deadly:
        return "A snake is beside you: waiting here is deadly."
    direction = rules.hiss(state)
    return f"Sssss… a hiss to the {direction}." if direction else ""


def hint_notice(hint: Idea | Step, rewind_key: str) -> Notice:
    if isinstance(hint, Idea):
        return _idea_notice(hint)
    if hint.hopeless:
        verdict = f"{hint.reason.capitalize()}."
        summary = f"{verdict} Press {rewind_key} to rewind."
        return Notice("Hint", [verdict], summary, offers=[keys.REWIND, keys.UNDO])
    advice = hint.move.word if hint.move is Move.WAIT else f"{hint.move.arrow} {hint.move.word}"
    reason = hint.idea.text if hint.idea else hint.reason
    return Notice("Hint", [Content.styled(advice, STRONG), reason], f"Hint: {advice} · {reason}")


def _idea_notice(idea: Idea) -> Notice:
    """Give the plan, and say what each letter in the board's frames stands for."""
    moves = counted(idea.moves, "move")
    letters = {"you, with the key" if idea.fetch_key else "you": {aim_letter(PLAYER)}}
    for _, piece in idea.pieces:
        letters.setdefault(piece_name(piece), set()).add(aim_letter(piece))
    legend = [
        Content.assemble(("".join(sorted(each)), STRONG), f" {name}")
        for name, each in letters.items()
    ]
    lines: list[str | Content] = [
        f"{idea.text}.",
        f"Match every frame in {moves}:",
        Content("\n").join(legend),
    ]
    summary = f"{idea.text} ({moves} to the marks)"
    return Notice("Hint", lines, summary, offers=[replace(keys.HINT, description="Next step")])
