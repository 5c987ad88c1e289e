import pytest


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run the browser tests in Firefox")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """nbval's kernels show no progress lines, which would come and go with the load."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb":
            patch.setenv("TQDM_DISABLE", "1")
        return (yield)
