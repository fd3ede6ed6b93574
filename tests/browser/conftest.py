from collections.abc import Iterator

import pytest
from browsing import Page, browser
from showing import Runs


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
