"""What the maze's screen says: the panel's figures, the status line, and the cards.

A card is the box beside the board. It shows a `Notice`, which has a title, some lines, a one-line
summary for small windows, and buttons, called `offers`. A level's `par` is the number of moves in
its shortest way, or None if that is not known.
"""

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
from tui_games.maze.level import MOVERS, PATROLLERS, PLAYER, Level, piece_name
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
NO_MEASURE = "No shortest way was found to measure your win by."
EARNED_STAR = "$text-warning"
MISSED_STAR = "$foreground 25%"


def figures(game: MazeGame, best: Record | None) -> Figures:
    """Return what the panel shows: the moves made, the best win, and a few facts."""
    rules = game.rules
    facts = []
    if carried := items_carried(game.state, rules.level):
        facts.append(("You have", carried))
    if star_count := _stars_in_reach(game):
        facts.append(_star_goal(rules, star_count))
    shortest = counted(rules.par, "move") if rules.par else "not known"
    facts.append(("Shortest", shortest))
    if rules.fog and rules.fog_lifted:  # The fog is on now, but was turned off earlier in the game.
        facts.append(("Fog", "was off"))
    if help_used := labels.help_used(game.meta):
        # If the line lists both undos and hints, it has no room for a label.
        used_both = game.meta.undos and game.meta.hints
        label = "" if used_both else "Used"
        facts.append((label, help_used))
    return Figures("Moves", game.state.turn, gain=0, best=_best_win(best, rules), facts=facts)


def _best_win(best: Record | None, rules: MazeRules) -> str:
    """Return the best win's moves and stars, as text for the panel.

    Leave the moves out if that win's shortest way had another length, since they would not compare.
    """
    if best is None:
        return ""
    star_count = best.result.badge
    best_stars = labels.stars(star_count, helped=not best.unaided)
    if best.result.par != rules.par:  # The best win was on another seed.
        return best_stars
    move_count = best.result.value
    return f"{move_count:,} {best_stars}"


def _stars_in_reach(game: MazeGame) -> int | None:
    """Return the most stars that the player can still earn, going by the moves made so far.

    Return None if the game is over, if the shortest way is not known, or if it is too late to earn
    more than one star.
    """
    if game.over:
        return None
    for star_count in range(MAX_STARS, 1, -1):
        most_moves = game.rules.moves_for(star_count)
        # A win needs at least one more move, so the limit must be above the moves made so far.
        if most_moves is not None and most_moves > game.state.turn:
            return star_count
    return None


def _star_goal(rules: MazeRules, star_count: int) -> tuple[str, str]:
    """Return a label and a fact for the panel, such as "For ★★★" and "win in 18"."""
    label = "For " + "★" * star_count
    return label, f"win in {rules.moves_for(star_count):,}"


def items_carried(state: Position, level: Level) -> str:
    """Name what the player holds. A lantern is left out in a lit level, where it is of no use."""
    names = []
    if state.key:
        names.append("key")
    if state.lantern and not level.lit:
        names.append("lantern")
    return ", ".join(names)


def turn_remark(game: MazeGame, view: View) -> str:
    """Say what the last move changed, or else what the player hears."""
    rules = game.rules
    state = game.state
    before = game.history.previous
    assert before
    if state.lantern and not before.lantern:
        return "You have the lantern. In fog you see twice as far."
    if state.key and not before.key:
        return "You have the key. It opens every door."
    # Gates are mentioned only on a level whose map the player is shown from the start.
    if rules.level.known:
        gates_were_open = gates_open(rules.level, before.situation)
        if view.gates_open != gates_were_open:
            return "The gate opens." if view.gates_open else "The gate closes."
    if woken(rules.level, before, state):
        return "A hunter wakes up!"
    if view.waiting_is_deadly:
        return "A snake is next to you. Step away, or it will bite."
    if ways_to_unseen_snake := rules.hiss(state):
        where = " and ".join(SIDES[move] for move in ways_to_unseen_snake)
        return f"Sssss… You hear a snake {where}."
    return ""


def step_notice(step: Step) -> Notice:
    """Return the card for a hint of one move: what to do, and why.

    If the move is part of a larger plan, `step.idea`, that plan is given as the reason.
    """
    reason = labels.sentence(step.idea.text if step.idea else step.reason)
    if step.hopeless:  # The hint has no move to advise, so offer to go back.
        return Notice("Hint", [reason], reason, offers=[keys.REWIND, keys.UNDO])
    advice = "Wait." if step.move is Move.WAIT else f"Go {step.move.word} {step.move.arrow}"
    lines: list[str | Content] = [Content.styled(advice, STRONG), reason]
    return Notice("Hint", lines, summary=f"Hint: {advice} {reason}")


def idea_notice(idea: Idea, view: View) -> Notice:
    """Return the card for a hint that gives a plan, and a position to aim for.

    The board shows that position as faint copies of the pieces.
    """
    aim = f"Get to this in {counted(idea.moves, 'move')}."
    lines: list[str | Content] = [f"{idea.text}.", ABOUT_COPIES, Content.styled(aim, STRONG)]
    if hidden_copy := _describe_hidden_copy(idea, view):
        lines.append(hidden_copy)
    offer = replace(keys.HINT, description="Show a step")
    return Notice("Hint", lines, f"{idea.text}. {aim}", offers=[offer])


def _describe_hidden_copy(idea: Idea, view: View) -> str:
    """Return a sentence such as "A crate ends where you are now.", or an empty string.

    A hint draws a faint copy of each piece on the cell where that piece should end up. A copy
    cannot be drawn if a different moving piece is on its cell now, so the card says it in words.
    The card has room to describe only the first such copy.
    """
    for cell, wanted in pieces_to_move(idea, view).items():
        occupant = view.piece(cell)
        # A patroller has a different piece number for each way that it can face.
        both_are_patrollers = wanted in PATROLLERS and occupant in PATROLLERS
        is_same_piece = wanted == occupant or both_are_patrollers
        if occupant in MOVERS and not is_same_piece:
            who = "You end" if wanted == PLAYER else f"A {piece_name(wanted)} ends"
            where = "you are" if occupant == PLAYER else f"the {piece_name(occupant)} is"
            return f"{who} where {where} now."
    return ""


def verdict_notice(verdict: Verdict) -> Notice:
    """Return the card that says whether the player has reached a hint's position."""
    if verdict.reached:
        offer = replace(keys.HINT, description="Next hint")
        return Notice("Well done", [verdict.text], verdict.text, offers=[offer])
    return Notice("Not quite", [verdict.text], verdict.text, offers=[keys.UNDO])


def bite_in_words(bite: Bite) -> str:
    return f"A {piece_name(bite.piece)} bit you."


def _time_played_lines(game: MazeGame) -> list[Content]:
    """Return a card's line for the time played, or no lines if the game was not timed."""
    if game.meta.seconds is None:
        return []
    return [Content.styled(f"Time {duration(game.meta.seconds)}", QUIET)]


def loss_notice(game: MazeGame, bite: Bite, offers: Sequence[Binding]) -> Notice:
    """Return the card for a game that ended in a bite. `offers` are its buttons."""
    cause = bite_in_words(bite)
    lines: list[str | Content] = [cause, *_time_played_lines(game)]
    return Notice("Game over", lines, f"Game over. {cause}", tone="lost", offers=offers)


def win_notice(game: MazeGame, praise: str, offers: Sequence[Binding], look: Look) -> Notice:
    """Return the card for a win: its stars, its moves, and how it compares with the best way."""
    rules = game.rules
    move_count = game.state.turn
    helped = not game.meta.unaided
    earned = rules.bands.stars(move_count, rules.par)
    moves = counted(move_count, "move")

    lines: list[str | Content] = [*_star_lines(earned, helped, look), moves]
    summary = [f"You win in {moves}!", labels.stars(earned, helped=helped)]
    if rules.par is None:
        lines.append(NO_MEASURE)
        summary.append(NO_MEASURE)
    elif move_count == rules.par:
        lines.append("The shortest way!")
    elif earned < MAX_STARS:
        label, goal = _star_goal(rules, earned + 1)
        lines.append(f"{label}, {goal}")
    lines += _time_played_lines(game)
    if praise:
        lines.append(Content.styled(praise, STRONG))
        summary.append(praise)
    return Notice("You win!", lines, " ".join(summary), tone="won", offers=offers)


def _star_lines(earned: int, helped: bool, look: Look) -> list[Content]:
    """Draw a win's stars as large pictures.

    If the player had help, or the terminal cannot draw pictures, write them in one line instead.
    """
    if helped:
        return [stars(earned, helped=True) + " with help"]
    if not look.pixels:
        return [stars(earned)]
    colours = [EARNED_STAR] * earned + [MISSED_STAR] * (MAX_STARS - earned)
    lines = []
    star_picture = in_quadrants(STAR.split())  # One star, as rows of block characters.
    for row in star_picture:
        row_of_each_star = [solid(row, colour) for colour in colours]
        lines.append(Content().join(row_of_each_star))
    return lines
