"""`python -m tui_games`, for when the `tui-games` script is not on the path."""

from tui_games.cli.main import run

if __name__ == "__main__":
    run()
