"""The main paths again, in Firefox, from the server and from a report on disk."""

import shutil
from collections.abc import Callable, Iterator

import pytest
import test_exploring
import test_living
from browsing import Page, firefox
from showing import Runs, served_and_reported

PATHS = [
    test_exploring.test_the_kitchen_leads_to_bobs_message,
    test_exploring.test_the_office_leads_from_a_fern_to_wordnet,
    test_living.test_the_inn_opens_on_a_story,
    test_living.test_the_epidemic_is_a_network_with_its_curves,
]


@pytest.fixture(scope="module")
def fox() -> Iterator[Page]:
    if not shutil.which("geckodriver"):
        pytest.skip("geckodriver is not on PATH")
    with firefox() as page:
        yield page


@served_and_reported
@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.__name__.removeprefix("test_"))
def test_a_main_path(
    fox: Page, runs: Runs, path: Callable[[Page, Runs, bool], None], reported: bool
) -> None:
    path(fox, runs, reported)


def test_a_grid_an_animation_and_the_keys(fox: Page, runs: Runs) -> None:
    test_living.test_one_cell_in_a_million_shows(fox, runs, reported=True)
    test_living.test_a_stretch_is_saved_as_an_animation(fox, runs, reported=True)
    test_living.test_keys_work_after_a_click_or_a_typed_tick(fox, runs)
