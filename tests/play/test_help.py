"""Every rule about help, in one table: what it asks first, and what it costs."""

import pytest

from tests.support import NEARLY_LOST, cleared, command, daily, maze, opened, twenty48
from tui_games.core.game import Game
from tui_games.core.moves import Move
from tui_games.maze.grades import Grade
from tui_games.maze.level import Level
from tui_games.maze.rules import Kind, Origin
from tui_games.maze.setup import level_rules, named_rules
from tui_games.play import puzzles
from tui_games.play.exercises import LessonExercise
from tui_games.play.help import Help
from tui_games.play.one_attempt import descent
from tui_games.play.outcomes import Ask, Stopped
from tui_games.store.store import Store
from tui_games.tui.labels import result_line
from tui_games.twenty48.training.lessons import lessons_for

CORRIDOR = "P...^ .OOOO " + ".OOOO " * 5 + "$OOOO"
WIN, DIE = "D D D D D D D", "R R R yes"
GAMES = {
    "2048": lambda: twenty48("LD"),
    "fresh 2048": twenty48,
    "lost 2048": lambda: twenty48("L", board=NEARLY_LOST),
    "practice": lambda: twenty48("LD").with_meta(unranked="practice"),
    "blunder": lambda: twenty48(board="8,16,128/16,32,64/32,8,0"),
    "daily": lambda: daily(Store(), "2048"),
    "maze": lambda: maze(CORRIDOR),
    "cornered": lambda: maze("P~.$"),
    "lit": lambda: Game.begin(named_rules("the-snag")),
    "descent": lambda: cleared(descent(Store(), 7)),
}
ACTIONS = {
    "undo": lambda owner: owner.undo(),
    "redo": lambda owner: owner.redo(),
    "hint": lambda owner: owner.take_hint(),
    "fog": lambda owner: owner.toggle_fog(),
    "snakes": lambda owner: owner.study_snakes(),
    "restart": lambda owner: owner.restart(),
    "rewind": lambda owner: owner.rewind(),
    "shortest": lambda owner: owner.shortest_win(),
    "auto?": lambda owner: owner.ask_for_autoplay(),
    "auto": lambda owner: owner.autoplay(owner.computer_move()),
    "coach": lambda owner: owner.store.settings.set("coach", "blunders"),
    **{move.value: lambda owner, move=move: owner.move(move) for move in Move},
    **{help.name: lambda owner, help=help: owner.use(help) for help in Help},
}
RULES = [
    # game, what the player does, how often they are asked or held back, and what it costs
    ("2048", "R", 0, {}),
    ("2048", "undo undo undo redo", 0, {"undos": 2}),
    ("2048", "hint hint", 0, {"hints": 1}),
    ("2048", "hint R hint", 0, {"hints": 2}),
    ("2048", "NEXT_TILES", 0, {"hints": 1}),
    ("lost 2048", "NEXT_TILES hint", 0, {}),
    ("practice", "NEXT_TILES auto? auto", 0, {"unranked": "practice"}),
    ("2048", "auto?", 1, {}),
    ("2048", "auto? yes auto auto?", 1, {"unranked": "autoplay"}),
    ("fresh 2048", "auto? auto", 0, {"unranked": "autoplay"}),
    ("daily", "auto?", 1, {}),
    ("blunder", "D", 0, {}),
    ("blunder", "coach D D yes", 2, {"stops": 1}),
    ("maze", f"snakes {WIN}", 0, {}),
    ("maze", "hint hint", 0, {"hints": 1}),
    ("maze", ". . restart yes", 1, {"undos": 2}),
    ("maze", "fog fog", 0, {"no fog": True}),
    ("maze", DIE, 1, {}),
    ("cornered", ".", 0, {}),
    ("maze", f"{DIE} restart", 1, {"undos": 3}),
    ("maze", f"{DIE} rewind", 1, {"undos": 1, "hints": 1}),
    ("maze", "shortest", 0, {}),
    ("maze", f"{DIE} shortest", 1, {"hints": 1, "no fog": True}),
    ("maze", f"{WIN} shortest rewind", 0, {}),
    ("maze", f"{WIN} restart .", 0, {"undos": 7, "no fog": True}),
    ("lit", "fog", 0, {}),
    ("lit", "hint hint hint", 0, {"hints": 2}),
    ("descent", "undo . undo hint hint", 0, {"undos": 1, "hints": 1, "oil": 1 + 2 + 3}),
    ("descent", "fog", 1, {}),
    ("descent", "fog yes fog", 1, {"unranked": "fog off"}),
]


def play(owner, script):
    """Carry out some actions, and return how many of them asked first."""
    outcome, asked = None, 0
    for word in script.split():
        outcome = outcome.go_ahead() if word == "yes" else ACTIONS[word](owner)
        asked += isinstance(outcome, Ask | Stopped)
    return asked


@pytest.mark.parametrize(("name", "script", "asked", "cost"), RULES)
def test_what_counts_as_help(store, name, script, asked, cost):
    store.save(start := GAMES[name]())
    owner = opened(start, store)
    assert play(owner, script) == asked
    store.writer.flush()
    game = Store().games[start.rules.name].load(start.meta.id)
    facts = ("undos", "hints", "stops", "helped", "unranked")
    found = {fact: getattr(game.meta, fact) for fact in facts}
    found["no fog"] = game.rules.leaderboard.key.endswith("-no-fog")
    found["oil"] = name == "descent" and start.state.oil - game.state.oil
    assert {fact: value for fact, value in found.items() if value} == cost


def test_the_table_has_every_kind_of_help():
    used = {word for _, script, _, _ in RULES for word in script.split()}
    through_actions = {"HINT", "COACH_STOP", "REWIND", "FOG_SWITCH", "SHORTEST_WIN", "AUTOPLAY"}
    assert {help.name for help in Help} - used == through_actions | {
        "DEADLY_STEP_STOP",
        "THREAT_VIEW",
        "DESCENT_FOG_SWITCH",
    }


def test_the_record_and_the_copied_line_own_up_to_the_help():
    owner = opened(maze(CORRIDOR))
    play(owner, f"{DIE} shortest restart {WIN}")
    game = owner.game
    line = result_line(game, command(game))
    assert "(no fog): 7 moves ✦✦✦, time 0:00, 3 undos, 1 hint |" in line
    assert (line.endswith("--no-fog"), game.record.help) == (True, (3, 1, 0, False))


@pytest.mark.parametrize("script", ["R undo", "hint", "auto", "SHORTEST_WIN"])
def test_help_in_one_try_at_a_puzzle_is_not_help_in_the_next(store, script):
    rules = level_rules(Level([[3, 0, 0, 5]], lit=True), Origin(Kind.PUZZLE, Grade.EASY, 4), seed=4)
    play(opened(puzzles.attempt(store, rules), store), script)
    assert puzzles.attempt(store, rules).meta.unaided


@pytest.mark.parametrize(
    ("first", "unaided"),
    [("", True), ("hint", False), ("hint again", True), ("hint finish again", True)],
)
def test_a_hint_in_an_exercise_counts_in_that_try_alone(store, first, unaided):
    exercise = LessonExercise(store, lessons_for()[0])
    for word in first.split():
        if word == "finish":
            while not exercise.ending:
                exercise.move(exercise.computer_move())
        else:
            exercise.take_hint() if word == "hint" else exercise.play_again()
    assert exercise.game.meta.unaided == unaided
    assert LessonExercise(store, exercise.lesson, exercise.exercise).game.meta.unaided == unaided
