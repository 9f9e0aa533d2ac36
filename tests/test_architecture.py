"""The shape of the code, and the examples in the docs."""

import ast
import doctest
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
MODULES = {
    ".".join(path.relative_to(ROOT / "app").with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "app").rglob("*.py")
}


@cache
def imported_by(path):
    """Every import counts, even one inside a function or under `TYPE_CHECKING`."""
    found = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = getattr(node, "module", None)
            names = (".".join(filter(None, (package, alias.name))) for alias in node.names)
            found += (name if name in MODULES else package or name for name in names)
    return found


def test_no_files_import_each_other_in_a_circle():
    imports = {module: set(imported_by(path)) for module, path in MODULES.items()}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tui_games.core.game") < order.index("tui_games.tui.app")


def test_only_the_terminals_code_imports_a_private_part_of_textual():
    def private(name):
        return name.startswith("textual") and "._" in name

    users = [module for module, path in MODULES.items() if any(map(private, imported_by(path)))]
    assert {module.rpartition(".")[0] for module in users} == {"tui_games.tui.terminal"}


def test_the_library_imports_no_interface_and_no_store():
    code = (
        "import sys; from tui_games import maze, twenty48;"
        " twenty48.hint(twenty48.new_game()); maze.hint(maze.new_game()); print(*sys.modules)"
    )
    imported = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not imported & {"textual", "rich", "argparse", "tui_games.store"}


def test_the_examples_of_the_library_page_are_true():
    page = (DOCS / "library.md").read_text(encoding="utf-8").replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(page, {}, "library.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 15) == (0, True)


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    for page in (*DOCS.glob("*.md"), *DOCS.parent.glob("*.md")):
        text = page.read_text(encoding="utf-8")
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            assert not anchor or anchor in anchors(target), (page.name, name, anchor)


def test_no_outcome_is_dropped():
    """An action may be refused, so whoever calls one must look at what it returns."""
    actions = set()
    lone_calls = []
    for path in MODULES.values():
        source = path.read_text("utf-8")
        if "OpenDraft" in source:
            continue  # A drawing's owner has methods of the same names, which return nothing.
        defines_an_owner = path.parent.name == "play" and "Outcome" in source
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.FunctionDef(name=name, returns=ast.Name(id="Outcome")):
                    actions.add(name)
                case ast.Expr(ast.Call(func=ast.Attribute(value=value, attr=name))):
                    receiver = ast.unparse(value)
                    if receiver.endswith("owner") or (defines_an_owner and receiver == "self"):
                        lone_calls.append((name, f"{path.name}:{node.lineno}"))
    assert {"move", "use", "finish_search"} <= actions
    assert [place for name, place in lone_calls if name in actions] == []
