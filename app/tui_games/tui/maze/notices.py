"""What the maze's screen says: the panel's figures, the status line, and the cards."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from textual.binding import Binding
from textual.content import Content

from tui_games.core.moves import Move
from tui_games.core.records import Record
from tui_games.core.text import counted, duration
from tui_games.maze import Idea, Step
from tui_games.maze.hints.aim import Verdict, pieces_to_move
from tui_games.maze.level import MOVERS, PATROLLERS, PLAYER, piece_name
from tui_games.maze.position import Bite, Position
from tui_games.maze.rules import MAX_STARS, MazeGame, MazeRules
from tui_games.maze.threats import woken
from tui_games.maze.turn import gates_open
from tui_games.maze.view import View
from tui_games.tui import keys, labels
from tui_games.tui.look import Look
from tui_games.tui.maze.art import STAR
from tui_games.tui.widgets.canvas import in_quadrants
from tui_games.tui.widgets.panel import Figures, Notice
from tui_games.tui.widgets.text import QUIET, STRONG, solid, stars

SIDES = MappingProxyType(
    {
        Move.UP: "above you",
        Move.DOWN: "below you",
        Move.LEFT: "to the left",
        Move.RIGHT: "to the right",
    }
)
ABOUT_COPIES = "The faint pieces show where things should stand."


def figures(game: MazeGame, best: Record | None) -> Figures:
    rules = game.rules
    facts = _carried(game.state, rules)
    if goal := _stars_in_reach(game):
        facts.append(_star_goal(rules, goal))
    facts.append(("Shortest", counted(rules.par, "move") if rules.par else "not known"))
    if rules.fog and rules.fog_lifted:
        facts.append(("Fog", "was off"))
    if used := labels.help_used(game.meta):
        # Undos and hints together leave no room for a label.
        facts.append(("" if game.meta.undos and game.meta.hints else "Used", used))
    shown = labels.stars(best.result.badge, helped=not best.unaided) if best else ""
    if best and best.result.par == rules.par:  # The moves made on another seed do not compare.
        shown = f"{best.result.value:,} {shown}"
    return Figures("Moves", game.state.turn, 0, shown, facts)


def _stars_in_reach(game: MazeGame) -> int | None:
    """Return the most stars that the moves made so far still allow, if that is more than one."""
    if game.over:
        return None
    for count in range(MAX_STARS, 1, -1):
        most = game.rules.moves_for(count)
        if most is not None and most > game.state.turn:
            return count
    return None


def _star_goal(rules: MazeRules, count: int) -> tuple[str, str]:
    return f"For {'★' * count}", f"win in {rules.moves_for(count):,}"


def _carried(state: Position, rules: MazeRules) -> list[tuple[str, str]]:
    """List what the player holds. A lantern is of no use in a lit level."""
    held = {"key": state.key, "lantern": state.lantern and not rules.level.lit}
    names = [name for name in held if held[name]]
    return [("You have", ", ".join(names))] if names else []


def turn_remark(game: MazeGame, view: View) -> str:
    """Say what the last move changed, or else what the player hears."""
    rules, state, before = game.rules, game.state, game.history.previous
    assert before
    if state.lantern and not before.lantern:
        return "You have the lantern. In fog you see twice as far."
    if state.key and not before.key:
        return "You have the key. It opens every door."
    if rules.level.known and view.gates_open != gates_open(rules.level, before.situation):
        return "The gate opens." if view.gates_open else "The gate closes."
    if woken(rules.level, before, state):
        return "A hunter wakes up!"
    if view.waiting_is_deadly:
        return "A snake is next to you. Step away, or it will bite."
    if hiss := rules.hiss(state):
        where = " and ".join(SIDES[move] for move in hiss)
        return f"Sssss… You hear a snake {where}."
    return ""


def step_notice(step: Step) -> Notice:
    advice = "Wait." if step.move is Move.WAIT else f"Go {step.move.word} {step.move.arrow}"
    reason = labels.sentence(step.idea.text if step.idea else step.reason)
    if step.hopeless:
        return Notice("Hint", [reason], reason, offers=[keys.REWIND, keys.UNDO])
    return Notice("Hint", [Content.styled(advice, STRONG), reason], f"Hint: {advice} {reason}")


def idea_notice(idea: Idea, view: View) -> Notice:
    """Give the plan, whose position the board shows in faint copies of the pieces."""
    aim = f"Get to this in {counted(idea.moves, 'move')}."
    lines: list[str | Content] = [f"{idea.text}.", ABOUT_COPIES, Content.styled(aim, STRONG)]
    lines += _hidden_copies(idea, view)
    offer = replace(keys.HINT, description="Show a step")
    return Notice("Hint", lines, f"{idea.text}. {aim}", offers=[offer])


def _hidden_copies(idea: Idea, view: View) -> list[str]:
    """Put into words the copies that cannot be drawn, because another piece is there now."""
    lines = []
    for cell, piece in pieces_to_move(idea, view).items():
        there = view.piece(cell)
        has_only_turned = piece in PATROLLERS and there in PATROLLERS
        if there not in MOVERS or piece == there or has_only_turned:
            continue
        who = "You end" if piece == PLAYER else f"A {piece_name(piece)} ends"
        where = "you are" if there == PLAYER else f"the {piece_name(there)} is"
        lines.append(f"{who} where {where} now.")
    return lines[:1]  # The card has room for one. The board marks the corners of them all.


def verdict_notice(verdict: Verdict) -> Notice:
    if verdict.reached:
        offer = replace(keys.HINT, description="Next hint")
        return Notice("Well done", [verdict.text], verdict.text, offers=[offer])
    return Notice("Not quite", [verdict.text], verdict.text, offers=[keys.UNDO])


def bite_in_words(bite: Bite) -> str:
    return f"A {piece_name(bite.piece)} bit you."


def _time_played(game: MazeGame) -> list[Content]:
    if game.meta.seconds is None:
        return []
    return [Content.styled(f"Time {duration(game.meta.seconds)}", QUIET)]


def loss_notice(game: MazeGame, bite: Bite, offers: Sequence[Binding]) -> Notice:
    cause = bite_in_words(bite)
    return Notice("Game over", [cause, *_time_played(game)], f"Game over. {cause}", "lost", offers)


def win_notice(game: MazeGame, praise: str, offers: Sequence[Binding], look: Look) -> Notice:
    rules, count, helped = game.rules, game.state.turn, not game.meta.unaided
    earned = rules.bands.stars(count, rules.par)
    drawn = [stars(earned, helped=helped) + (" with help" if helped else "")]
    if look.pixels and not helped:
        colours = ["$text-warning"] * earned + ["$foreground 25%"] * (MAX_STARS - earned)
        rows = in_quadrants(STAR.split())
        drawn = [Content().join(solid(row, colour) for colour in colours) for row in rows]
    feat = counted(count, "move")
    lines: list[str | Content] = [*drawn, feat]
    why = ""
    if rules.par is None:
        why = "No shortest way was found to measure your win by."
        lines.append(why)
    elif count == rules.par:
        lines.append("The shortest way!")
    elif earned < MAX_STARS:
        lines.append(", ".join(_star_goal(rules, earned + 1)))
    lines += _time_played(game)
    if praise:
        lines.append(Content.styled(praise, STRONG))
    parts = [f"You win in {feat}!", labels.stars(earned, helped=helped), why, praise]
    summary = " ".join(part for part in parts if part)
    return Notice("You win!", lines, summary, "won", offers)
