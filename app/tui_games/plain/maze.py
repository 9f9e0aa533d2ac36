"""The maze in words."""

from functools import partial

from tui_games import maze
from tui_games.core.game import AnyGame
from tui_games.core.moves import DIRECTIONS, Move
from tui_games.core.text import counted
from tui_games.maze import Idea, travel
from tui_games.maze.descent import on_floor
from tui_games.maze.level import piece_name
from tui_games.maze.position import Position
from tui_games.maze.snakes import HUNTING_RANGE
from tui_games.maze.solver import last_winnable_turn
from tui_games.maze.threats import is_needless_death
from tui_games.maze.view import View
from tui_games.plain import scenery
from tui_games.plain.hints import idea_in_words
from tui_games.plain.session import Session
from tui_games.plain.words import row_and_column, sentences
from tui_games.store import mazes
from tui_games.store.store import Store

MOST_SNAKES_NAMED = 3
"""After a move. `look` names them all."""


class MazeSession(Session):
    RULES = (
        "Reach the treasure in few moves. North is up and row 1; west is left and column 1."
        " Look reads the whole map, and where only what is around you. Run east goes east until"
        " there is a choice, and explore walks into the fog."
        "\nEnd a step beside a snake, even diagonally or through a wall, and it strikes."
        f"\nA wanderer steps at random, and a patroller to and fro. A hunter wakes within"
        f" {HUNTING_RANGE} steps and comes for you, east or west first, but walls stop it."
        "\nA key opens every door. Step into a crate to push it. Gates open while you, snakes or"
        " crates press every plate."
    )

    def __init__(self, store: Store, game: AnyGame) -> None:
        super().__init__(store, game)
        self._idea_shown_at: Position | None = None
        self.commands |= {
            "wait": partial(self.move, Move.WAIT),
            "where": self.where,
            "run": lambda: "Say which way, such as: run east.",
            **{f"run {move.word}": partial(self.run, move) for move in DIRECTIONS},
            "explore": self.explore,
            "fog": self.fog,
            "rewind": self.rewind,
            "next": self.next_level,
        }

    @property
    def view(self) -> View:
        return _view_of(self.game)

    def look(self) -> str:
        here = sentences(self._place(), self.surroundings(every_snake=True))
        return "\n".join([self.heading(), here, *scenery.map_lines(self.view)])

    def where(self) -> str:
        return sentences(
            self._place(),
            scenery.clear_ways(self.view),
            *scenery.things_near(self.view),
            self.surroundings(every_snake=True),
        )

    def heading(self) -> str:
        game, rules, level = self.game, self.game.rules, self.game.rules.level
        fog = "the fog hides only the snakes" if level.known else "in fog"
        return sentences(
            f"Daily {game.meta.daily}" if game.meta.daily else "",
            level.title,
            f"{counted(level.rows, 'row')} by {counted(level.columns, 'column')}",
            fog if rules.fog else "everything shows",
            f"par {rules.par:,}" if rules.par else "no win was found on this seed",
            f"{counted(game.history.cursor, 'move')} made" if game.history.cursor else level.tip,
            "you have a key" if game.state.key else "",
            "you have a lantern" if game.state.lantern else "",
        )

    def glance(self) -> str:
        return sentences(self._place(), self.surroundings())

    def changes(self, before: AnyGame, move: Move) -> str:
        return self.report(before, scenery.COMPASS[move])

    def report(self, before: AnyGame, done: str) -> str:
        """Say what the player has done, and what has come of it."""
        return sentences(done, *scenery.news(_view_of(before), self.view), self.surroundings())

    def refusal(self, move: Move) -> str:
        return self.view.obstacle(move)

    def advice(self) -> str:
        hint = maze.next_hint(self.game, idea_shown=self.game.state is self._idea_shown_at)
        assert hint
        if isinstance(hint, Idea):
            self._idea_shown_at = self.game.state
            return f"Hint: {idea_in_words(hint, self.game)} Type hint again for the next step."
        if hint.hopeless:
            return sentences(f"Hint: {hint.reason}", "Type undo")
        return sentences(f"Hint: {hint.move.word}, {hint.reason}")

    def move(self, move: Move) -> str:
        step = partial(super().move, move)
        if is_needless_death(self.view, move, self.game.legal_moves):
            return self.ask("A snake would strike there", "step anyway", step)
        return step()

    def run(self, move: Move) -> str:
        floor = on_floor(self.game)
        moves = travel.run(floor.rules, floor.state, move)
        return self._travel(moves) if moves[1:] and not self.game.over else self.move(move)

    def explore(self) -> str:
        floor = on_floor(self.game)
        if self.game.over or floor.over:
            return self.move(Move.WAIT)  # Which says why not.
        moves = travel.explore(floor.rules, floor.state)
        return self._travel(moves) if moves else travel.why_not_explore(floor.rules, floor.state)

    def _travel(self, moves: list[Move]) -> str:
        before = self.game
        for move in moves:
            if not self.game.over:  # A descent's oil may run out on the way.
                self.game = self.game.play(move)
        steps = counted(self.game.history.cursor - before.history.cursor, "step")
        way = scenery.way_to(_view_of(before), self.view.state.player)
        return self.report(before, f"{steps}, ending {way}")

    def fog(self) -> str:
        game = self.game
        if game.rules.level.lit:
            return "This level is lit, and has no fog."
        if game.over:
            return "The run is over."
        if game.meta.daily and game.rules.fog and not game.meta.helped:
            warning = "Today's game will be marked as helped"
            return self.ask(warning, "turn the fog off", self.toggle_fog)
        return self.toggle_fog()

    def rewind(self) -> str:
        if self.game.won:
            return "This run is won."
        game, turn = self.game, last_winnable_turn(self.game)
        if turn is None:
            return "No win was found from any move of this run."
        self.game = game.undo(game.history.cursor - turn).hinted()
        if turn == game.history.cursor:
            return "This run can still be won."
        return sentences(f"Back to move {turn:,}, the last that can be won from", self.glance())

    def next_level(self) -> str:
        if not mazes.has_next_level(self.game):
            return "No level follows this one."
        return self.start(mazes.next_level(self.store, self.game))

    def toggle_fog(self) -> str:
        game = self.game.with_rules(self.game.rules.with_fog(not self.game.rules.fog))
        self.game = game.with_meta(helped=True) if game.meta.daily else game
        return (
            "Fog on." if game.rules.fog else "Fog off. This run is ranked with those without fog."
        )

    def surroundings(self, *, every_snake: bool = False) -> str:
        floor, view = on_floor(self.game), self.view
        state = view.state
        if state.won:
            return self._victory()
        if state.strike:
            name, way = (
                piece_name(state.strike.piece),
                scenery.way_to(view, state.strike.origin),
            )
            return sentences(f"A {name} struck from {way}", self.after_a_strike(), self.footnote())
        snakes = scenery.nearest_first(view, view.snakes)
        near = [cell for cell in snakes if view.level.distance(cell, state.player) <= HUNTING_RANGE]
        beside = [state.player + side for side in (0, *view.level.sides)]
        hiss = floor.rules.hiss(state)
        return sentences(
            scenery.walls_beside(view),
            *(() if every_snake else scenery.things(view, beside)),
            *(
                scenery.snake_at(view, cell)
                for cell in (snakes if every_snake else near[:MOST_SNAKES_NAMED])
            ),
            f"a hiss to the {hiss}" if hiss else "",
            scenery.dangers(view, self.game.legal_moves),
            self.footnote(),
        )

    def after_a_strike(self) -> str:
        return "Game over. Type undo, rewind or new"

    def footnote(self) -> str:
        """Return what is worth saying after every move."""
        return ""

    def _place(self) -> str:
        return f"You are at {row_and_column(*self.view.level.place(self.view.state.player))}"

    def _victory(self) -> str:
        result = self.game.rules.result(self.game.state)
        return sentences(
            f"You win in {counted(result.value, 'move')}!",
            f"par is {result.par:,}" if result.par else "",
            counted(result.badge, "star"),
            "Type next or new" if mazes.has_next_level(self.game) else "Type new or quit",
        )


def _view_of(game: AnyGame) -> View:
    floor = on_floor(game)
    return View(floor.rules.level, floor.state, clear=not floor.rules.fog)
