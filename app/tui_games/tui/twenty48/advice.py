"""The coach's opinions as they appear on the screen, and what is kept of a review."""

from textual.content import Content

from tui_games import twenty48
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.progress import Listener
from tui_games.store.store import Store
from tui_games.tui.charts import bar
from tui_games.tui.jobs import in_thread
from tui_games.tui.widgets.panel import Notice
from tui_games.tui.widgets.text import QUIET, STRONG
from tui_games.twenty48 import Hint, Review, Twenty48Game

BAR_WIDTH = 11
GRADING_DELAY_SECONDS = 0.02
"""The coach waits this long after a move, so that the board is painted first."""


def named(move: Move) -> str:
    return f"{move.arrow} {move.word}"


def percent(chance: float) -> str:
    """Nothing is called certain, or hopeless, by rounding."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def chance_lines(hint: Hint) -> list[Content]:
    """A bar for each move's chance or, where the coach cannot judge, only any risk."""
    lines = [Content.styled(f"Chance of {hint.goal}", QUIET)] if hint.chances else []
    if hint.flawless:
        lines.append(Content.styled("with no slips", QUIET))
    for move in DIRECTIONS:
        if move in hint.chances:
            chance = hint.chances[move]
            text = f"{move.arrow} {bar(chance, BAR_WIDTH):{BAR_WIDTH}} {percent(chance):>4}"
            lines.append(Content.styled(text, "$text-primary" if move is hint.move else QUIET))
    for move, risk in hint.risks.items():
        if risk:
            lines.append(Content.styled(f"{move.arrow} {risk:.0%} risk to lose", "$text-error"))
    # A card has no room for both the second heading and a blank line above.
    return [Content(), *lines] if lines and not hint.flawless else lines


def hint_notice(hint: Hint) -> Notice:
    lines = [Content.styled(named(hint.move), STRONG), Content(hint.reason), *chance_lines(hint)]
    return Notice("Hint", lines, f"{named(hint.move)}: {hint.reason}")


async def review_and_remember(
    store: Store, game: Twenty48Game, on_progress: Listener | None = None
) -> Review:
    """Review a game, and keep what Train needs of it."""

    def job() -> Review:
        from tui_games.store.training import remember_review

        review = twenty48.review(game)
        remember_review(store, game, review)
        return review

    return await in_thread(job, on_progress)
