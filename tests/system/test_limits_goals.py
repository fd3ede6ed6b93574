"""The limits of goals and requests."""

import json

import pytest
from limits import capped, limit, run

DEN = {"ticks": 1, "places": {"den": None}}


def log_of(kind):
    entries = map(json.loads, capped("log", "run", "--json").stdout.splitlines())
    return [entry for entry in entries if entry["kind"] == kind]


def with_tasks(*tasks, **keys):
    return DEN | {"agents": {"ann": {"in": "den", "tasks": tasks, **keys}, "bob": {"in": "den"}}}


@limit("Tasks within tasks", "16", "at most 16 deep", (15, 16))
def test_tasks_within_tasks(n):
    """The outermost counts too."""
    task = {"wait": 1}
    for _ in range(n):
        task = {"request": task, "to": "bob"}
    run(with_tasks(task))


@limit("`count` of a `get`", "20,000", "20000")
def test_things_to_get(n):
    run(with_tasks({"do": [{"get": "cup", "count": n}]}))


@limit("A requested task; the name of a service", "32 KiB", "32 KiB", (32700, 32769))
def test_a_requested_task(n):
    run(with_tasks({"request": {"say": "a" * n}, "to": "bob"}))


@limit("A requested task; the name of a service", "192", "192")
def test_the_name_of_a_service(n):
    run(with_tasks({"request": {"wait": 1}, "to": {"offers": "a" * n}}, offers=["a" * n]))


# Limit: Steps of a plan in the log
def test_a_long_plan_is_cut_in_the_log_and_done_whole():
    actions = {
        f"step{n}": {"when": f"stage(Target, s{n})", "effects": [stage(n + 1)]} for n in range(120)
    }
    dial = {"type": "dial", "name": "dial", "in": "den", "attributes": {"stage": "s0"}}
    scenario = with_tasks({"inspect": "dial"}, {"achieve": "stage(dial, s120)"})
    run(scenario | {"ticks": 999, "actions": actions, "objects": [dial]})
    plan = json.dumps(log_of("plan")[0])
    assert "step99 " in plan and "step100 " not in plan and len(log_of("done")) == 2


def stage(n):
    return {"set": "Target", "to": {"stage": f"s{n}"}}


# Limit: One try at a plan
def test_a_search_that_explodes_ends_at_the_budget():
    """Each move turns two switches, so an odd number of them is never on."""
    turns = {"on": "off", "off": "on"}
    actions = {
        f"turn_{a}_{b}": {
            "when": f"setting(Target, {a}), setting(Other, {b}), Target \\= Other",
            "effects": [{"set": "Target", "to": {"setting": turns[a]}}]
            + [{"set": "Other", "to": {"setting": turns[b]}}],
        }
        for a in turns
        for b in turns
    }
    names = [f"s{n}" for n in range(25)]
    off = {"type": "switch", "in": "den", "attributes": {"setting": "off"}}
    goal = {"achieve": ", ".join(f"setting({name}, on)" for name in names)}
    scenario = with_tasks({"do": [{"inspect": name} for name in names]}, goal)
    run(
        scenario | {"ticks": 999, "actions": actions, "objects": [off | {"name": n} for n in names]}
    )
    assert "no plan within its budget" in log_of("give_up")[0]["detail"]


# Limit: Requests that wait for one agent
@pytest.mark.parametrize(("askers", "refused"), [(10000, 0), (10001, 1)])
def test_requests_that_wait(askers, refused):
    ask = {"request": {"wait": 1}, "to": "bob"}
    agents = {
        "bob": {"in": "den", "obeys": "all", "tasks": [{"wait": 99}]},
        "ann": {"in": "hall", "count": askers, "tasks": [ask]},
    }
    post = {"mailbox": 20000, "quota": 20000}
    run({"ticks": 5, "places": {"den": None, "hall": None}, "agents": agents} | post)
    assert [entry["act"] for entry in log_of("mail")].count("refuse") == refused
