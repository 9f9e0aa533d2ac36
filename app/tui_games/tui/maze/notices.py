"""What the panel says of a run: its figures, and how it ended."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from tui_games.core.records import Record
from tui_games.core.text import counted
from tui_games.maze.descent import STARTING_OIL, DescentGame, treasure_oil
from tui_games.maze.level import HUNTER, PATROLLERS
from tui_games.maze.position import Position
from tui_games.maze.rules import MAX_STARS, MazeGame
from tui_games.maze.threats import hunter_replies, threats
from tui_games.maze.turn import step
from tui_games.maze.view import View
from tui_games.tui import labels
from tui_games.tui.charts import bar
from tui_games.tui.look import Look
from tui_games.tui.maze.art import STAR
from tui_games.tui.widgets.canvas import in_quadrants
from tui_games.tui.widgets.panel import Figures, Notice
from tui_games.tui.widgets.text import QUIET, STRONG, solid, stars

LOW_OIL = 25
GAUGE_WIDTH, FULL_GAUGE = 21, 2 * STARTING_OIL
_FROM = (
    ("above left", "above", "above right"),
    ("the left", "underfoot", "the right"),
    ("below left", "below", "below right"),
)


def figures(game: MazeGame, best: Record | None) -> Figures:
    rules, state = game.rules, game.state
    facts: list[tuple[str | Content, str | Content]] = []
    if not game.over:
        for count in range(MAX_STARS, 1, -1):
            if (left := (rules.moves_for(count) or 0) - state.turn) > 0:
                facts.append((stars(count), f"{left:,} left"))
                break
    facts.append(("Par", f"{rules.par:,}" if rules.par else "none"))
    facts += carried(state)
    if used := labels.help_used(game.meta):
        # Undos and hints together leave no room for a label.
        facts.append(("" if game.meta.undos and game.meta.hints else "Help", used))
    # Par changes with the seed, so the best is given against its own.
    shown = f"{best.result.value:,}" if best else ""
    if best and best.result.par not in (None, rules.par):
        shown += f" (par {best.result.par})"
    return Figures("Moves", state.turn, 0, shown, facts)


def descent_figures(game: DescentGame, best: Record | None) -> Figures:
    state, before = game.state, game.history.previous
    gain = max(0, state.oil - before.oil + 1) if before else 0
    facts: list[tuple[str | Content, str | Content]] = [
        ("Floor", f"{state.number}, {state.floor.level.title}"),
        ("Treasure", f"+{treasure_oil(state.number)} oil"),
        ("Burnt", f"{state.burnt}, par {state.floor.par}"),
        *carried(state.position),
    ]
    colour = "$text-error" if state.oil <= LOW_OIL else "$text-warning"
    gauge = Content.styled(bar(min(state.oil / FULL_GAUGE, 1), GAUGE_WIDTH), colour)
    record = counted(best.result.value, "floor") if best else ""
    return Figures("Oil", state.oil, gain, record, facts, gauge)


def carried(state: Position) -> list[tuple[str, str]]:
    """Return the fact of what the player holds, if anything."""
    names = [name for name, held in (("lantern", state.lantern), ("key", state.key)) if held]
    return [("Carrying", ", ".join(names))] if names else []


def key_to_threats(view: View) -> str:
    """Explain the marks that the snakes in view put on the map, and no others."""
    found = threats(view)
    parts = [
        "Lines: a patrol." if found.lanes else "",
        "Tinted: a hunter's range. h: where it may step." if found.waking else "",
    ]
    if any(parts):
        return " ".join(filter(None, parts))
    return "A wanderer steps at random." if found.wandering else "No snake is in view."


def snakes_notice(view: View) -> Notice | None:
    """Say where each hunter in view would step after each of the player's moves."""
    level, state = view.level, view.state
    hunters = sorted(
        (cell, number)
        for number, cell in enumerate(state.snakes)
        if state.pieces[number] == HUNTER and cell in view.snakes
    )
    if not hunters:
        return None
    ways = {offset: move.arrow for move, offset in level.steps.items() if offset}
    replies = [(cell, hunter_replies(view, number)) for cell, number in hunters]
    heading = "the hunter" if len(hunters) == 1 else "hunters"
    lines: list[str | Content] = [Content.styled(f"You     {heading}", QUIET)]
    for move, offset in level.steps.items():
        if step(level, state.situation, offset) is None:
            continue
        steps = [
            ways.get(after[move] - cell, "stays" if len(hunters) == 1 else "·")
            if move in after
            else "?"
            for cell, after in replies
        ]
        answer = Content(" ".join(steps))
        if state.player + offset == level.treasure:
            answer = Content.styled("you win", "$text-success")
        elif state.player + offset in view.danger:
            answer = Content.styled("deadly", "$text-error")
        lines.append(Content.assemble((f"{move.word:8}", STRONG), answer))
    if len(hunters) > 1:
        lines.append(Content.styled("from the top down", QUIET))
    return Notice("Next turn", lines, "")


def strike_in_words(game: MazeGame) -> str:
    level, strike = game.rules.level, game.state.strike
    assert strike
    (row, column), (to_row, to_column) = level.place(strike.origin), level.place(game.state.player)
    snake = (
        "hunter"
        if strike.piece == HUNTER
        else "patroller"
        if strike.piece in PATROLLERS
        else "snake"
    )
    return f"A {snake} struck from {_FROM[row - to_row + 1][column - to_column + 1]}."


def loss_notice(game: MazeGame, offers: Sequence[Binding]) -> Notice:
    cause = strike_in_words(game)
    return Notice("Game over", [cause], f"Game over · {cause}", "lost", offers)


def win_notice(game: MazeGame, praise: str, offers: Sequence[Binding], look: Look) -> Notice:
    rules, result = game.rules, game.rules.result(game.state)
    assert result
    feat = counted(result.value, "move")
    if result.value == rules.par:
        feat += ": par!"
    drawn = _large_stars(result.badge) if look.pixels else [stars(result.badge)]
    lines: list[str | Content] = [*drawn, feat]
    if result.badge < MAX_STARS and (needed := rules.moves_for(result.badge + 1)):
        lines.append(f"{needed:,} for {('two', 'three')[result.badge - 1]} stars")
    if praise:
        lines.append(Content.styled(praise, STRONG))
    summary = f"You win! {labels.stars(result.badge)} {feat} {praise}".rstrip()
    return Notice("You win!", lines, summary, "won", offers)


def _large_stars(earned: int) -> list[Content]:
    colours = ["$text-warning"] * earned + ["$foreground 25%"] * (MAX_STARS - earned)
    rows = in_quadrants(STAR.split())
    return [Content().join(solid(row, colour) for colour in colours) for row in rows]
