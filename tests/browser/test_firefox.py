"""The main paths again, in Firefox, from the server and from a report on disk."""

import shutil
from collections.abc import Callable, Iterator
from itertools import cycle

import pytest
import test_exploring
import test_living
from browsing import Page, firefox
from showing import Runs, served_and_reported

UserPath = Callable[[Page, Runs, bool], None]
MAIN: list[UserPath] = [
    test_exploring.test_the_kitchen_leads_to_bobs_message,
    test_exploring.test_the_office_leads_from_a_fern_to_wordnet,
    test_living.test_one_cell_in_a_million_shows,
    test_living.test_a_stretch_is_saved_as_an_animation,
]
FURTHER: list[UserPath] = [
    test_living.test_the_inn_opens_on_a_story,
    test_living.test_the_epidemic_is_a_network_with_its_curves,
    test_living.test_a_models_prompts_and_answers_are_shown_whole,
]


@pytest.fixture(scope="module")
def fox() -> Iterator[Page]:
    if not shutil.which("geckodriver"):
        pytest.skip("geckodriver is not on PATH")
    with firefox() as page:
        yield page


def name_of(value: object) -> str:
    return getattr(value, "__name__", "report" if value else "served").removeprefix("test_")


@pytest.mark.parametrize(("path", "reported"), [*zip(MAIN, cycle([False, True]))], ids=name_of)
def test_a_main_path(fox: Page, runs: Runs, path: UserPath, reported: bool) -> None:
    path(fox, runs, reported)


def test_the_keys(fox: Page, runs: Runs) -> None:
    test_living.test_keys_work_after_a_click_or_a_typed_tick(fox, runs)


@pytest.mark.full_size
@served_and_reported
@pytest.mark.parametrize("path", MAIN + FURTHER, ids=name_of)
def test_every_path_both_ways(fox: Page, runs: Runs, path: UserPath, reported: bool) -> None:
    path(fox, runs, reported)
