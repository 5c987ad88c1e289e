import pytest

from linclass._site.execute import FIGURE_SCRIPT

collect_ignore = ["homework"]  # the students' notebooks, whose answers are blank


def pytest_runtest_call(item):
    """nbval alone passes a cell that was never run, having nothing to compare."""
    cell = getattr(item, "cell", None)
    if cell is None:
        return
    item.parent.sanitize_patterns[FIGURE_SCRIPT] = (
        ""  # not stored; the browser tests check it
    )
    if cell.source.strip() and cell.execution_count is None:
        message = "This cell has no stored output to compare. Run `make refresh`."
        pytest.fail(message, pytrace=False)
