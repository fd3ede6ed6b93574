"""`wits plan`. Every plan goes before a validator that shares no code with it."""

from pathlib import Path

import pytest
from harness import shared, wits, write
from limits import Refused, capped, limit, numbered, padded
from plan_validator import InvalidPlan, cost_of_plan

DOMAIN = """\
(define (domain post)
  (:requirements :typing :equality :negative-preconditions :action-costs)
  (:types van bike - vehicle  vehicle cart town parcel)
  (:constants depot - town)
  (:predicates (at ?x - (either vehicle cart parcel) ?t - town) (in ?p ?v) (shut ?t - town))
  (:functions (total-cost) (road ?a ?b - town) - number)
  (:action go ; Carts stay where they are.
    :parameters (?v - vehicle ?a ?b - town)
    :precondition (and (at ?v ?a) (not (= ?a ?b)) (not (shut ?b)))
    :effect (and (not (at ?v ?a)) (at ?v ?b) (increase (total-cost) (road ?a ?b))))
  (:action load
    :parameters (?p - parcel ?v - (either van cart) ?t - town)
    :precondition (and (at ?p ?t) (at ?v ?t))
    :effect (and (in ?p ?v) (not (at ?p ?t)) (increase (total-cost) 1)))
  (:action open :effect (not (shut depot))))
"""
PROBLEM = """\
(define (problem round)
  (:domain post)
  (:objects v - van  b - bike  c - cart  p q - parcel  east west - town)
  (:init (at v depot) (at b depot) (at c west) (at p east) (at q west) (shut depot)
    (= (road depot east) 2) (= (road depot west) 3) (= (road east west) 9)
    (= (road west east) 2) (= (road east depot) 30) (= (total-cost) 0))
  (:goal (and (in p v) (in q v)))
  (:metric minimize (total-cost)))
"""
FILES = Path("domain.pddl"), Path("problem.pddl")


def save(*changes):
    """Writes the two files, with each pair of texts replaced in whichever has it."""
    texts = [DOMAIN, PROBLEM]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert any(old in text for text in texts)
        texts = [text.replace(old, new) for text in texts]
    return [write(text, name) for text, name in zip(texts, FILES, strict=True)]


def with_goal(goal):
    return save("(and (in p v) (in q v))", goal)


def plan(files, *options):
    steps = wits("plan", *files, *options).stdout
    return steps.splitlines(), cost_of_plan(*files, steps)


def test_a_plan_is_one_action_a_line_and_polishing_makes_it_cheapest():
    assert plan(save())[1] == 13
    assert plan(save(), "--polish=1000000") == (
        ["(go v depot west)", "(load q v west)", "(go v west east)", "(load p v east)"],
        7,
    )


def test_without_a_metric_the_shortest_plan_is_cheapest():
    changes = "(and (in p v) (in q v))", "(at v west)", "depot west) 3", "depot west) 99"
    assert plan(save(*changes), "--polish=1000000")[1] == 11
    files = save(*changes, "(:metric minimize (total-cost))", "")
    assert plan(files, "--polish=1000000") == (["(go v depot west)"], 1)


def test_several_increases_add_up():
    toll = "(increase (total-cost) (road ?a ?b))"
    changes = "(and (in p v) (in q v))", "(at v west)", "depot west) 3", "depot west) 15"
    files = save(*changes, toll, toll + "(increase (total-cost) 5)")
    assert plan(files, "--polish=1000000") == (["(go v depot west)"], 20)


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("(in q c)", ["(load q c west)"]),
        ("(at b east)", ["(go b depot east)"]),
        ("(not (shut depot))", ["(open)"]),
        ("(and (= p p) (not (= p q)) (not (not (at v depot))))", []),
        ("(and)", []),
    ],
)
def test_types_constants_equality_and_negation(goal, steps):
    assert plan(with_goal(goal))[0] == steps


def test_a_negative_condition_is_met_first():
    steps, cost = plan(with_goal("(and (in p v) (at v depot))"))
    assert steps.index("(open)") < steps.index("(go v east depot)") and cost == 33


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("(and (in p v) (in p b))", "no actions can lead to (in p b)"),
        ("(at c east)", "no actions can lead to (at c east)"),
        ("(= p q)", "no actions can lead to (= p q)"),
        ("(not (at c west))", "no actions can remove a fact that the goal forbids"),
        ("(and (in q v) (in q c))", "no state that can be reached meets the whole goal"),
    ],
)
def test_no_plan_is_explained(goal, reason):
    done = wits("plan", *with_goal(goal), status=1)
    assert (done.stdout, done.stderr) == ("", f"there is no plan: {reason}\n")


NEEDS = "(and (at ?p ?t) (at ?v ?t))"
DOES = "(in ?p ?v) (not"
LAST = "(:action open"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (NEEDS, "(forall (?x) (at ?x ?t))", "domain.pddl:13:19: this `forall` needs universal"),
        (NEEDS, "(exists (?x) (at ?x ?t))", "`exists` needs existential quantifiers"),
        (NEEDS, "(or (at ?p ?t) (shut ?t))", "`or` needs disjunctions (:disjunctive-precond"),
        (NEEDS, "(imply (at ?p ?t) (shut ?t))", "`imply` needs disjunctions"),
        (NEEDS, f"(not {NEEDS})", "`not (and ...)` needs disjunctions"),
        (NEEDS, "(> (road ?t ?t) 1)", "`>` needs numeric fluents"),
        (NEEDS, "(= (road ?t ?t) 1)", "`=` needs numeric fluents"),
        (DOES, "(when (shut ?t) (in ?p ?v)) (not", "`when` needs conditional effects"),
        (DOES, "(increase (road ?t ?t) 1) (not", "`increase` needs numeric fluents"),
        ("(total-cost) 1)", "(total-cost) (* 2 3))", "`*` needs numeric fluents"),
        ("- number", "- town", "needs object fluents"),
        (LAST, f"(:derived (shut ?t) (and)) {LAST}", "`:derived` needs derived predicates"),
        (LAST, "(:durative-action open", "needs durative actions (:durative-actions)"),
        ("(:init", "(:init (at 5 (shut east))", "needs timed initial literals"),
        ("(:goal", "(:constraints (and)) (:goal", "problem.pddl:7:3: this `:constraints` needs"),
        ("(in q v)", "(preference soon (in q v))", "needs preferences"),
        ("minimize", "maximize", "the only metric"),
        (":equality", ":equalty", ':equalty is not understood here (did you mean ":equality"?)'),
        (":precondition (and (at ?p", ":precondtion (and (at ?p", 'did you mean ":precondition"'),
        ("(:objects", "(:object", 'did you mean ":objects"'),
        ("(shut ?b)", "(shutt ?b)", ':9:57: unknown predicate "shutt" (did you mean "shut"?)'),
        ("(at p east)", "(at p eest)", 'unknown object "eest" (did you mean "east"?)'),
        ("b - bike", "b - byke", 'unknown type "byke" (did you mean "bike"?)'),
        ("(shut ?b)", "(shut ?bb)", 'unknown variable "?bb" (did you mean "?b"?)'),
        ("(road east west)", "(rode east west)", 'unknown function "rode"'),
        ("(in q v)", "(in ?p v)", 'unknown variable "?p"'),
        ("(in q v)", "(in q)", '"in" takes 2 arguments, and has 1 here'),
        ("(:domain post)", "(:domain past)", 'for the domain "past", and the domain\'s file'),
        ("east) 2)", "east) 2.5)", "a cost must be a whole number"),
        ("east) 2)", "east) -2)", "a cost must be a whole number"),
        ("(road west east)", "(road east west)", "has another value already"),
        ("(?v - vehicle ?a ?b", "(?v - vehicle ?a ?a", "there is another parameter ?a"),
        ("(?v - vehicle", "(v - vehicle", "expected a variable"),
        (LAST, "(:action go", 'there is another action "go"'),
        ("(in ?p ?v) (shut", "(in ?p ?v) (in ?p) (shut", 'there is another predicate "in"'),
        ("v - van", "v \N{EN DASH} van", "has a typeset dash"),
        ("(:goal", "stray (:goal", '"stray" is in no section'),
        ("west - town)", "west -)", "has no type after it"),
        ("(:goal (and (in p v) (in q v)))", "", "this has no :goal"),
        ("(and (in p v) (in q v))", "(in p v) (in q v)", "join several with (and ...)"),
        ("(:domain post)", "(:domain post", "problem.pddl:1:1: this bracket is never closed"),
        ("(:domain post)", "(:domain post))", "this bracket closes nothing"),
        (PROBLEM, "", "problem.pddl:1:1: this is not a PDDL problem"),
        (PROBLEM, DOMAIN, "give the domain's file first"),
        (PROBLEM, PROBLEM * 2, "problem.pddl:9:1: this comes after the end"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_its_place_and_cause(old, new, complaint):
    done = wits("plan", *save(old, new), status=2)
    assert complaint in done.stderr and done.stdout == ""


@pytest.mark.parametrize(
    "changes",
    [(":equality", ":adl"), ("(shut", "(assign"), ("(at ?v ?a)", "(at?v?a)"), ("- van", "-van")],
)
def test_what_only_looks_unsupported_is_read(changes):
    assert wits("plan", *save(*changes)).stdout == wits("plan", *save()).stdout


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.upper().encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", " ; (é\r").encode("utf-16"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}\t").encode(),
    ],
)
def test_files_as_people_save_them(encode):
    expected = wits("plan", *save()).stdout
    for file in FILES:
        file.write_bytes(encode(file.read_text()))
    assert wits("plan", *FILES).stdout == expected


@pytest.mark.parametrize(
    "steps",
    [
        "(go v depot west) (load q v west)",
        "(load q v west) (go v depot west) (go v west east) (load p v east)",
        "(go c west east) (go v depot west) (load q v west) (go v west east) (load p v east)",
        "(go v depot west) (load q v west) (go v west east) (load p v east) (go v east depot)",
    ],
)
def test_the_validator_rejects_wrong_plans(steps):
    with pytest.raises(InvalidPlan):
        cost_of_plan(*save(), steps)


def test_the_first_problems_of_each_competition_domain():
    domains = sorted(shared("data/ipc").glob("*/domain.pddl"))
    assert len(domains) >= 8
    for domain in domains:
        for problem in sorted(set(domain.parent.glob("*.pddl")) - {domain})[:3]:
            assert plan([domain, problem])[1] >= plan([domain, problem], "--polish=3000000")[1] > 0


def small(declared="", action=":effect (done)", problem="", goal="(done)"):
    return [
        write(f"(define (domain d) (:predicates (done)) {declared} (:action a {action}))", "d"),
        write(f"(define (problem p) (:domain d) {problem} (:goal {goal}))", "p"),
    ]


def steps_of(files):
    return capped("plan", *files).stdout


@limit("A PDDL file", "16 MiB", "16")
def test_a_file(n):
    domain, problem = small()
    assert steps_of([domain, padded(problem, problem.read_text(), n, ";")]) == "(a)\n"


@limit("A PDDL file", "64", "nested more than 64 deep")
def test_depth(n):
    assert steps_of(small(goal="(and " * (n - 3) + "(done)" + ")" * (n - 3))) == "(a)\n"


@limit("A PDDL file", "200", "at most 200 bytes")
def test_a_name(n):
    files = small(action=":parameters (?x) :effect (done)", problem=f"(:objects {'x' * n})")
    assert steps_of(files) == f"(a {'x' * n})\n"


@limit("Links between types", "10,000", "more than 10000 links")
def test_types(n):
    types = f"(:types {numbered('t{next} - t{n}', n)})"
    files = small(types, ":parameters (?x - t0) :effect (done)", f"(:objects x - t{n})")
    assert steps_of(files) == "(a x)\n"


@limit("Arguments of a predicate; of a function", "32", "at most 32 arguments")
def test_arguments_of_a_predicate(n):
    declared = f"(:constants x) (:predicates (wide {numbered('?v{n}', n)}))"
    fact = f"(wide {'x ' * n})"
    assert steps_of(small(declared, f":effect {fact}", goal=fact)) == "(a)\n"


@limit("Arguments of a predicate; of a function", "31", "at most 31 arguments")
def test_arguments_of_a_function(n):
    declared = f"(:constants x) (:functions (wide {numbered('?v{n}', n)}))"
    call = f"(wide {'x ' * n})"
    action = f":effect (and (done) (increase (total-cost) {call}))"
    assert steps_of(small(declared, action, f"(:init (= {call} 1))")) == "(a)\n"


@limit("Parameters, conditions and costs of an action", "1,000", "at most 1000 parameters")
def test_parameters(n):
    action = f":parameters ({numbered('?v{n}', n)}) :effect (done)"
    assert steps_of(small(action=action, problem="(:objects x)")) == f"(a{' x' * n})\n"


@limit("A cost", "1,000,000,000", "from 0 to 1000000000")
def test_a_cost(n):
    action = f":effect (and (done) (increase (total-cost) {n}))"
    assert steps_of(small(action=action, problem="(:metric minimize (total-cost))")) == "(a)\n"


def hopeless():
    """No order of 40 switches has one both on and off, which only trying them all shows."""
    flip = "(:action off :parameters (?x) :precondition (on ?x) :effect (not (on ?x)))"
    goal = f"(and {numbered('(on s{n})', 40)} (not (on s0)))"
    objects = f"(:objects {numbered('s{n}', 40)})"
    return small(f"(:predicates (on ?x)) {flip}", ":parameters (?x) :effect (on ?x)", objects, goal)


def explosive():
    action = f":parameters ({numbered('?v{n}', 9)}) :effect (done)"
    return small(action=action, problem=f"(:objects {numbered('x{n}', 40)})")


# Limit: Finding a plan
@pytest.mark.parametrize("make", [hopeless, explosive])
def test_either_budget_ends_a_search_or_a_grounding(make):
    steps = capped("plan", *make(), "--steps=5000000", status=1).stderr
    assert steps == "no plan was found in 5000000 steps; allow more with --steps\n"
    memory = capped("plan", *make(), "--memory=8", status=1).stderr
    assert memory == "no plan was found in 8 MiB; allow more with --memory\n"
    with pytest.raises(Refused, match="32768"):
        capped("plan", *make(), "--memory=32769")


@pytest.mark.full_size
@pytest.mark.parametrize("make", [hopeless, explosive])
def test_the_default_budgets_end_them_too(make):
    assert "no plan was found in 2048 MiB" in wits("plan", *make(), status=1).stderr
