"""A level of the maze, in words."""

from tui_games.core.text import counted
from tui_games.maze import Idea
from tui_games.maze.rules import MAX_STARS
from tui_games.plain import scenery
from tui_games.plain.maze_run import RunSession
from tui_games.plain.words import sentences
from tui_games.play.open_maze import OpenMaze
from tui_games.play.owners import Owners


class MazeSession(RunSession[OpenMaze]):
    HELP = (
        f"{RunSession.HELP}\nFewer moves win more stars. Stars says how many moves you can use."
        " Rewind goes back to the last move from which you can win. Restart goes back to the start."
        " Next opens the next level."
    )

    def __init__(self, owners: Owners, owner: OpenMaze) -> None:
        super().__init__(owners, owner)
        self.commands |= {
            "stars": self.stars,
            "rewind": self._rewind,
            "restart": self._restart,
            "next": self._next_level,
        }

    def heading(self) -> str:
        game = self.owner.game
        level = game.rules.level
        moves_made = game.history.cursor
        parts = [self.owner.title]
        if moves_made:
            parts.append(f"you have made {counted(moves_made, 'move')}")
        else:
            parts.append(level.tip)
        if game.rules.fog:
            parts.append("the fog hides only the snakes" if level.known else "there is fog")
        if not self.owner.searching:  # While the solver is at work, the shortest way is unknown.
            parts.append(self._shortest_way())
        return sentences(*parts)

    def score(self) -> str:
        if self.owner.game.over:
            return self.stars()  # This reads out the ending, which includes the time played.
        return sentences(self.stars(), self.time_played())

    def stars(self) -> str:
        """Wait until the shortest way is known, and say which stars can still be won."""
        return self.reply(self.owner.finish_search(), if_done=self._stars_within_reach)

    def _stars_within_reach(self) -> str:
        """Say how many more moves each number of stars allows or, after the end, how it ended."""
        game = self.owner.game
        if game.over:
            return self._what_next()
        moves_made = game.state.turn
        parts = [f"you have made {counted(moves_made, 'move')}"]
        for stars in range(MAX_STARS, 1, -1):  # One star is left out: it has no limit on moves.
            most_moves = game.rules.moves_for(stars)
            if most_moves is not None and most_moves > moves_made:
                moves_left = counted(most_moves - moves_made, "more move")
                parts.append(f"for {stars} stars, win within {moves_left}")
        if game.rules.par is None:
            parts.append("the shortest way was not found, so any win gets 1 star")
        else:
            parts.append("any win gets at least 1 star")
        return sentences(*parts)

    def advice(self) -> str:
        """Say the hint just found, which is either a puzzle's plan (an `Idea`) or one step."""
        hint = self.owner.hint
        assert hint
        if isinstance(hint, Idea):
            idea = scenery.idea_in_words(self.view, hint)
            return f"Hint: {idea} Type hint again for the next step."
        if hint.hopeless:
            return sentences(f"Hint: {hint.reason}", "Type undo or rewind")
        step = f"Hint: {scenery.way_in_words([hint.move])}, {hint.reason}"
        if hint.idea:
            return sentences(step, scenery.idea_in_words(self.view, hint.idea))
        return sentences(step)

    def footnote(self) -> str:
        """Give the ending, once the game is over."""
        game = self.owner.game
        if not game.over:
            return ""
        result = game.rules.result(game.state)
        if result is None:  # Only a win has a result.
            return sentences("Game over", self.time_played(), "Type undo, rewind or new")
        # In a maze's result, `badge` is the stars and `value` is the moves.
        stars = f"you get {counted(result.badge, 'star')}"
        if not game.meta.unaided:
            stars += ", with help"
        choices = "Type next, new or menu" if self.owner.next_name else "Type new or menu"
        return sentences(
            f"You win in {counted(result.value, 'move')}!",
            self._shortest_way(),
            stars,
            self.time_played(),
            choices,
        )

    def _rewind(self) -> str:
        return self.reply(self.owner.rewind(), if_done=self.glance)

    def _restart(self) -> str:
        return self.reply(self.owner.restart(), if_done=self.introduction)

    def _next_level(self) -> str:
        return self.reply(self.owner.next_game())

    def _shortest_way(self) -> str:
        par = self.owner.game.rules.par
        if par is not None:
            return f"the shortest way is {counted(par, 'move')}"
        if self.owner.game.won:
            return "the shortest way was not found, so there is nothing to measure your win by"
        return "no way to win was found"
