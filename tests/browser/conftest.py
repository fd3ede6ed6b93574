from collections.abc import Iterator

import pytest
from browsing import Page, browser
from showing import Runs


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    if "full_size" not in config.option.markexpr:
        items[:] = [item for item in items if not item.get_closest_marker("full_size")]


@pytest.fixture(scope="session")
def only_browser() -> Iterator[Page]:
    with browser() as page:
        yield page


@pytest.fixture(scope="session")
def runs(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Runs]:
    with Runs(tmp_path_factory.mktemp("runs")) as made:
        yield made


@pytest.fixture
def page(only_browser: Page) -> Iterator[Page]:
    """Every test ends with a console free of errors and warnings."""
    only_browser.emulate()
    yield only_browser
    assert only_browser.console() == []
