"""What `level check` says of a level's other seeds."""


def test_a_seed_on_which_the_solver_gave_up_is_not_called_unwinnable(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tui_games.maze.check.MAX_SEEDS", 1)
    (path := tmp_path / "level.txt").write_text("P..@~@$\n")
    _, out, _ = cli("level", "check", path, "--seed", 0)
    assert "there may be one" in out
    assert "a win was found on 0% of 1 seed" in out
