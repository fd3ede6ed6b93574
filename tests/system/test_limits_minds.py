"""The limits of rules, concepts and knowledge."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import traces
from harness import write
from limits import BOTH, WITHIN, assert_refused, capped, limit, numbered, padded, run


def learn(text):
    """The rule for the goal p. Past a limit it is an error, and never `no explanation`."""
    rule = capped("learn", write(text + "\ngoal(p).", "case.pl")).stdout
    assert rule.startswith("p")
    return rule


@limit("Rules in a theory", "10,000", "at most 10000 rules")
def test_rules(n):
    assert f"q{n}" in learn(numbered("p :- q{next}.", n) + f" q{n}.")


@limit("Rules in a theory", "10,000", "at most 10000 declarations")
def test_declarations(n):
    assert f"q{n}" in learn(numbered("operational(q{next}/0).", n) + f" r. q{n} :- r. p :- q{n}.")


@limit("Conditions, and variables, in a rule", "1,000", "at most 1000 conditions")
def test_conditions(n):
    assert learn(numbered("q{n}.", n) + f" p :- {numbered('q{n}', n, ',')}.").count("q") == n


@limit("Conditions, and variables, in a rule", "1,000", "at most 1000 variables")
def test_variables(n):
    body = numbered("q(X{n}, Y{n})", n // 2, ",") + ", q(Z, Z)" * (n % 2)
    assert learn(f"q(a, a). p :- {body}.").count("q") == n // 2


@limit("The rules that `;` makes of one", "256", "at most 256 rules of one")
def test_alternatives(n):
    assert f"q{n - 1}" in learn(f"q{n - 1}. p :- {numbered('q{n}', n, ';')}.")


@limit("Arguments", "32", "at most 32 arguments")
def test_arguments(n):
    rule = learn(f"q({numbered('{n}', n, ',')}). p :- q({numbered('X{n}', n, ',')}).")
    assert rule.count(",") == n - 1


@limit("A calculation", "200", "at most 200 terms", (99, 100))
def test_terms(n):
    """Each addition is two terms, a sign and a number."""
    assert learn(f"q(1). p :- q(X), X{' + 1' * n} > {n}.").count("+") == n


@limit("A calculation", "64", "nested more than 64")
def test_brackets(n):
    learn(f"q(1). p :- q(X), 0 < {'(' * n}X{')' * n}.")


def test_endless_brackets():
    assert_refused(lambda: learn("p :- " + "(" * 50000), "nested more than 64")


def fruitless_search(n):
    return numbered("n({n}).", n) + " q :- n(A), n(B), n(C), A + B + C < 0. p :- \\+ q."


@limit("Matching", "100,000,000", "100000000 steps", (200, 260), WITHIN)
def test_steps_of_matching(n):
    learn(fruitless_search(n))


@limit("Matching", "5,000,000", "5000000", (2200, 2240), BOTH)
def test_results_of_matching(n):
    learn(numbered("n({n}).", n) + " r(A, B) :- n(A), n(B). q :- r(A, B), A = no. p :- \\+ q.")


@limit("A proof", "10,000", "more than 10000 steps")
def test_steps_of_a_proof(n):
    """The root is one step, each `r` is a hundred, and each `f` is one."""
    hundreds, rest = divmod(n - 1, 100)
    learn(f"f. r :- {'f, ' * 98}f. p :- {', '.join(['r'] * hundreds + ['f'] * rest)}.")


def test_a_proof_that_doubles_sixty_times():
    theory = numbered("p{next} :- p{n}, p{n}.", 60) + " p0. p :- p60."
    assert_refused(lambda: learn(theory), "more than 10000 steps")


@limit("Comparing two rules", "20,000,000", "budget of 20000000 steps", (7, 8))
def test_comparing_rules(n):
    """To find that a clique does not fit into a smaller one, every way must be tried."""

    def clique(size, name):
        pairs = [(a, b) for a in range(size) for b in range(size) if a != b]
        return [f"e({name}{a}, {name}{b})" for a, b in pairs]

    large, small = (", ".join(clique(size, "V")) for size in (n, n - 1))
    rules = f"c(X) :- g(X), {large}, h(X). c(X) :- g(X), {small}."
    case = write(rules + " e(a, a). g(x). g(y). h(x). goal(c(x)). goal(c(y)).", "case.pl")
    assert capped("learn", case).stdout.count(":-") == 2


@limit("A case file", "512 MiB", "limit of 512 MiB", full_size=BOTH)
def test_a_case_file(n):
    assert "q" in capped("learn", padded("case.pl", "q. p :- q. goal(p).\n", n, "%")).stdout


def teach_from(theory):
    agents = {"ann": {"in": "den", "theory": str(theory)}, "bob": {"in": "den"}}
    agents["ann"]["tasks"] = {"teach": "p0(cup_1)", "to": "bob"}
    scene = {"places": {"den": {}}, "objects": {"type": "cup", "in": "den"}}
    run(scene | {"agents": agents, "expect": "learn(_, bob, p0, ann)"})


@limit("An agent's theory", "4 MiB", "limit of 4 MiB")
def test_the_file_of_a_theory(n):
    teach_from(padded("theory.pl", "p0(X) :- type(X, cup).\n", n, "%"))


@limit("An agent's theory", "64 MiB", "at most 64 MiB together", (16, 17), WITHIN)
def test_the_files_of_all_theories(n):
    padded("theory.pl", "p0(X) :- type(X, cup).\n", 4 << 20, "%")
    agents = {f"a{each}": {"in": "den", "theory": "theory.pl"} for each in range(n)}
    capped("check", write(json.dumps({"places": {"den": {}}, "agents": agents})))


@limit("An agent's theory", "48 KiB", "more than 48 KiB", (46, 49))
def test_the_message_of_a_theory(n):
    """Each rule takes about 1 KiB, and the lesson needs them all."""
    rule = "p{n}(X) :- p{next}(X), X \\= " + "a" * 980 + "."
    teach_from(write(numbered(rule, n) + f" p{n}(X) :- type(X, cup).", "theory.pl"))


def concepts(steps, *options):
    trace = traces.write_trace(steps, Path("trace.jsonl"))
    return json.loads(capped("concepts", trace, *options).stdout)


def bursts(groups, times, quiet=1):
    """Each group by itself, so many times."""
    for _ in range(times):
        for group in groups:
            yield from [[]] * quiet + [group]
    yield []


def clique(stream, size):
    return [(stream, str(n)) for n in range(size)]


@limit("A trace", "10,000", "at most 10000 different sensations", full_size=WITHIN)
def test_sensations_of_a_trace(n):
    assert concepts([("meter", str(each))] for each in range(n))["steps"] == n


@limit("A trace", "1,000", "at most 1000 sensations")
def test_sensations_in_a_step(n):
    assert concepts([[], clique("a", n), []])["steps"] == 3


@limit("Base fluents", "5,000", "more than 5000 base fluents", full_size=WITHIN)
def test_base_fluents(n):
    groups = [clique("a", 100)] + [clique(f"b{pair}", 2) for pair in range(n - 4950)]
    assert len(concepts(bursts(groups, 6, quiet=3))["base_fluents"]) == n


@limit(
    "Work on base fluents, contexts, fluents or chains", "500,000,000", "too many", (10, 11), WITHIN
)
def test_work_on_contexts(n):
    """Each burst costs twice the square of the 4,950 base fluents."""
    steps = [step for each in range(n) for step in [[]] * (50 + each**2) + [clique("a", 100)]]
    assert len(concepts([*steps, []], "--method=tolerant")["base_fluents"]) == 4950


def choices(stages, streams, tokens):
    """Each stage follows the last. It has a pair of its own, and one token of each stream, so that
    every choice of tokens is a fluent, and links to all of the next stage's."""
    rng = random.Random(1)
    for _ in range(25 * tokens * tokens):
        for stage in range(stages):
            chosen = [(f"s{stage}.{each}", str(rng.randrange(tokens))) for each in range(streams)]
            yield clique(f"s{stage}", 2) + chosen
        yield from [[]] * 12


LAX = "--phi-base=0.01", "--alpha=1"


@limit("Fluents", "10,000", "limit is 10000 fluents", (10, 11))
def test_fluents(n):
    assert len(concepts(choices(1, 4, n), *LAX)["fluents"]) == n**4


@limit("Contexts; links; chains", "1,000,000", "more than 1000000 contexts", (45, 46), BOTH)
def test_contexts(n):
    steps = ([[]] * 50 + [clique("a", n), clique("b", n)]) * 8 + [[]]
    assert len(concepts(steps)["contexts"]) == (n * (n - 1) // 2) ** 2


@limit("Contexts; links; chains", "1,000,000", "more than 1000000 links", (10, 11), BOTH)
def test_links(n):
    found = concepts(choices(2, 3, n), *LAX)
    assert len(found["links"]) == n**6


@limit("Contexts; links; chains", "1,000,000", "1000000 chains", (10, 11), WITHIN)
def test_chains(n):
    assert len(concepts(choices(3, 2, n), *LAX)["chains"]) == n**6


def build_base(*sources, **options):
    alone = "--without=wordnet", "--without=table"
    capped("kb", "build", *sources, *alone, "--out=my.kb", **options)


def assert_known(thing):
    assert "den" in capped("kb", "where", thing, "--kb=my.kb").stdout


@limit("A knowledge base", "1,000", "at most 1000 files")
def test_files_of_a_base(n):
    build_base(
        *(write(f"places: {{den: {{usually: t{each}}}}}", f"{each}.yaml") for each in range(n))
    )
    assert_known(f"t{n - 1}")


@limit("A file of WordNet", "256 MiB", "limit of 256 MiB", full_size=BOTH)
def test_a_file_of_wordnet(n):
    """Lines that start with spaces are its licence."""
    shutil.copytree(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"), "wordnet")
    padded("wordnet/index.noun", Path("wordnet/index.noun").read_text(), n, " ")
    capped("kb", "build", "wordnet", "--out=my.kb")
    capped("kb", "isa", "fern", "plant", "--kb=my.kb")


def build_from_edges(count, ends):
    """`ends` is two numbers in awk, for the names at the ends of edge i."""
    edge = r"/a/[]\t/r/AtLocation\t/c/en/t%d\t/c/en/p%d\t{\"weight\": 1}\n"
    program = f'BEGIN {{ for (i = 0; i < {count}; i++) printf "{edge}", {ends} }}'
    with subprocess.Popen(["awk", program], stdout=subprocess.PIPE) as edges:
        build_base("/dev/stdin", stdin=edges.stdout)
    assert "p0" in capped("kb", "about", "t0", "--kb=my.kb").stdout


@limit("A knowledge base", "10,000,000", "10000000 names", (4_990_000, 5_010_000), BOTH)
def test_names_in_a_base(n):
    build_from_edges(n, "i, i")


@limit("A knowledge base", "50,000,000", "50000000 facts", (49_990_000, 50_010_000), BOTH)
def test_facts_in_a_base(n):
    build_from_edges(n, "i / 1000, i % 1000")


@limit("An ontology", "20,000,000", "at most 20000000 ids", (19_990_000, 20_010_000), BOTH)
def test_an_ontology(n):
    with open("classes.ttl", "w") as out:
        out.write("@prefix : <urn:x#> .\n@prefix s: <http://www.w3.org/2000/01/rdf-schema#> .\n")
        parents = numbered(":p{n}", 999, ",")
        out.writelines(f":t{each} s:subClassOf {parents} .\n" for each in range(n // 1000))
    build_base("classes.ttl")
    capped("kb", "isa", "t0", "p998", "--kb=my.kb")
