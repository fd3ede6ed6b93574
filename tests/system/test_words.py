"""A misspelt word would make a condition false for ever, so it is refused."""

import json

import pytest
from harness import play, shared, wits, write

GARDEN = {
    "places": {"garden": {}},
    "actions": {"eat": {}},
    "objects": [
        {
            "type": "apple",
            "name": "windfall",
            "in": "garden",
            "color": "green",
            "attributes": {"ripeness": "mellow"},
            "sensations": {"eat": {"taste": "bitter"}},
        }
    ],
    "body": [{"when": {"taste": "bitter"}, "feel": {"health": "ill"}}],
    "agents": {
        "annabel": {
            "in": "garden",
            "theory": {"rules": "edible(X) :- type(X, apple)."},
            "tasks": [{"eat": "windfall"}],
        }
    },
}


def job(query):
    return "agents.annabel.tasks", [{"for each": query, "do": [{"eat": "X"}]}]


def check(key, value, status):
    setting = f"{key}={json.dumps(value)}"
    return wits("check", write(json.dumps(GARDEN)), "--set", setting, status=status).stderr


@pytest.mark.parametrize(
    ("key", "value", "wrong", "right"),
    [
        ("expect", "\\+ sense(_, annabel, WORD, ill)", "helth", "health"),
        ("expect", "\\+ sense(_, annabel, health, WORD)", "il", "ill"),
        ("expect", "\\+ sense(_, WORD, health, ill)", "anabel", "annabel"),
        ("expect", "\\+ inside(windfall, WORD)", "gardn", "garden"),
        ("expect", "\\+ type(_, WORD)", "aple", "apple"),
        ("expect", "\\+ color(_, WORD)", "gren", "green"),
        ("expect", "\\+ ripeness(_, WORD)", "melow", "mellow"),
        ("expect", "\\+ learn(_, _, WORD, _)", "edibel", "edible"),
        ("rules", "sick(A) :- sense(_, A, WORD, ill).", "helth", "health"),
        ("rules", "banned(WORD).", "windfal", "windfall"),
        ("rules", "odd(X) :- ripeness(X, R), R = WORD.", "mallow", "mellow"),
        ("measures", {"m": {"count": "eat", "type": "WORD"}}, "aple", "apple"),
        ("measures", {"m": {"feeling": {"WORD": "ill"}}}, "helth", "health"),
        ("measures", {"m": {"solutions": "color(X, WORD)"}}, "gren", "green"),
        (*job("type(X, WORD)"), "aple", "apple"),
        (*job("WORD(X, mellow)"), "ripenes", "ripeness"),
        (*job("WORD(X)"), "edibel", "edible"),
        ("agents.annabel.tasks", [{"find": "WORD"}], "aple", "apple"),
        ("agents.annabel.avoids", {"health": "WORD"}, "il", "ill"),
    ],
)
def test_a_misspelt_word_is_refused_with_the_right_one(key, value, wrong, right):
    def spelled(word):
        return json.loads(json.dumps(value).replace("WORD", word))

    said = check(key, spelled(wrong), status=2)
    assert wrong in said and f'did you mean "{right}' in said
    assert check(key, spelled(right), status=0) == ""


def test_a_negated_expectation_with_a_typo_does_not_pass():
    typo = shared("cases/faults/typo.yaml")
    assert 'did you mean "health"' in wits("run", typo, status=2).stderr
    play(typo.read_text().replace("helth", "health"), status=1)


@pytest.mark.parametrize("absent", ["giraffe", "fruit", "apples"])
def test_a_type_of_common_sense_need_not_be_there(absent):
    assert check("expect", f"\\+ type(annabel, {absent})", status=0) == ""


def test_a_word_where_an_event_has_a_number_is_refused():
    assert "has a number" in check("expect", "\\+ eat(annabel, _, _, _)", status=2)


def test_a_plain_color_that_nothing_has_is_only_warned_of():
    assert "warning: nothing here can have the color" in check(
        *job("type(X, apple), \\+ color(X, blue)"), status=0
    )


def test_a_rule_of_the_body_that_this_scenario_has_no_use_for_is_only_warned_of():
    rules = [*GARDEN["body"], {"when": {"taste": "sweet"}, "feel": {"mood": "glad"}}]
    assert 'warning: no object or body gives "sweet"' in check("body", rules, status=0)


@pytest.mark.parametrize(
    "effect",
    [
        '{"set": "windfall", "to": {"WORD": "rotten"}}',
        '{"appear": {"type": "apple", "in": "garden", "attributes": {"WORD": "rotten"}}}',
        '{"spawn": "annabel", "attributes": {"WORD": "rotten"}}',
    ],
)
def test_a_misspelt_attribute_in_an_effect_is_refused(effect):
    def law(word):
        return "laws", {"decay": {"effects": [json.loads(effect.replace("WORD", word))]}}

    assert 'did you mean "ripeness"' in check(*law("ripenes"), status=2)
    assert check(*law("ripeness"), status=0) == ""
    assert check(*law("smell"), status=0) == ""


def test_a_new_attribute_that_is_plain_english_is_only_warned_of_unless_it_is_asked_about():
    rot = {"effects": [{"set": "windfall", "to": {"richness": "low"}}]}
    assert "warning: nothing here starts with" in check("laws", {"rot": rot}, status=0)
    assert check("laws", {"rot": {"when": "\\+ richness(_, low)", **rot}}, status=0) == ""
