"""`wits learn`, against the shared cases and the reference in Prolog."""

import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import random_theories
from harness import WITS, shared, wits, write

# Runs the reference on many files in one process. Its own entry point would halt after the first.
DRIVER = r"""
answer_all(Files) :- set_stream(user_output, encoding(utf8)), maplist(answer_file, Files).
answer_file(File) :-
    forall(member(H, [fact(_), rule(_,_,_), declared(_), example(_), learned(_)]), retractall(H)),
    abolish_all_tables,
    catch((load_case(File), findall(G, example(G), Gs), foldl(answer(why), Gs, 0, Status)),
          refused(Why), (format('refused: ~w~n', [Why]), Status = 2)),
    format('status ~w~n====~n', [Status]).
"""


def status_for(output):
    return 2 if output.startswith("refused") else int("no explanation" in output)


def test_every_shared_case_prints_its_expected_text():
    cases = sorted(shared("cases/teaching").glob("*.pl"))
    assert len(cases) >= 30
    for case in cases:
        for suffix, options in ((".expected", []), (".why", ["--why"])):
            if case.with_suffix(suffix).exists():
                expected = case.with_suffix(suffix).read_text()
                done = wits("learn", case, *options, status=status_for(expected))
                assert done.stdout == expected, case
                assert done.stderr.startswith(f"{case}:") == expected.startswith("refused")


@pytest.mark.exhaustive
def test_a_thousand_random_theories_agree_with_the_reference():
    reference = shared("oracles/teaching.pl")
    if not shutil.which("swipl"):
        pytest.skip("SWI-Prolog is not installed")
    files = [str(write(random_theories.case(seed), f"{seed}.pl")) for seed in range(1000)]
    write(f":- consult('{reference}').\n{DRIVER}\n:- answer_all({files}), halt.\n", "driver.pl")
    output = subprocess.run(
        ["swipl", "driver.pl"], capture_output=True, text=True, check=True
    ).stdout
    seen = Counter()
    for file, expected in zip(files, output.split("====\n")[:-1], strict=True):
        done = subprocess.run([WITS, "learn", file, "--why"], capture_output=True, text=True)
        assert f"{done.stdout}status {done.returncode}\n" == expected, Path(file).read_text()
        seen.update(word for word in WORDS_OF_INTEREST if word in expected)
    assert all(seen[word] >= 5 for word in WORDS_OF_INTEREST) and seen[" :- "] > 600, seen


WORDS_OF_INTEREST = [" :- ", " is ", "\\+", "support", "already known", "missing", "gap", "blocked"]
WORDS_OF_INTEREST += ["unsafe", "unstratified", "recursive arithmetic"]


def chain(count, line):
    return "\n".join(line.format(this=n, next=n + 1) for n in range(count))


def test_a_chain_of_nine_thousand_rules_is_learned():
    case = write(chain(9000, "p{next}(X) :- p{this}(X).") + " p0(a). goal(p9000(a)).", "case.pl")
    assert wits("learn", case).stdout == "p9000(A) :- p0(A).\n"


def test_only_what_the_goal_needs_is_derived():
    theory = " same(X,Y) :- color(X,C), color(Y,C). twin(X,Y) :- same(X,Y). goal(twin(o1,o2))."
    case = write(chain(20000, "color(o{this},red).") + theory, "case.pl")
    assert wits("learn", case).stdout == "twin(A,B) :- color(A,C), color(B,C).\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_case_as_editors_save_it_reads_like_a_clean_one(encoding):
    text = "% Küche\r\nin(a, 'Küche').\r\np(X) :-\r\n\tin(X, 'Ku\u0308che').\r\ngoal(p(a))."
    Path("case.pl").write_bytes(text.encode(encoding))
    assert wits("learn", "case.pl").stdout == "p(A) :- in(A,'Küche').\n"


def learned(text, status=0):
    Path("case.pl").write_bytes(text if isinstance(text, bytes) else text.encode())
    done = wits("learn", "case.pl", status=status)
    return done.stderr if status == 2 else done.stdout.strip()


def test_a_theory_loads_as_textbooks_print_it():
    case = shared("cases/faults/textbook.pl")
    assert wits("learn", case).stdout == "safe(A) :- light(A), \\+ fragile(A).\n"


FACTS = "a(x). b(x). c(y). r(x, y). goal(p(x)).\n"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("p(X) :- a(X), not(c(X)).", r"p(X) :- a(X), \+ c(X)."),
        ("p(X) :- a(X), not c(X), not(raining), true.", r"p(X) :- a(X), \+ c(X), \+ raining."),
        (r"p(X) :- a(X), \+ (c(X) ; d(X)).", r"p(X) :- a(X), \+ c(X), \+ d(X)."),
        ("p(X) :- dif(X, Y), r(X, Y).", r"p(X) :- r(X, Y), X \= Y."),
        ("p(X) :- r(X, Y), not(X = Y).", r"p(X) :- r(X, Y), X \= Y."),
        (r"p(X) :- r(X, Y), X \== Y.", r"p(X) :- r(X, Y), X \= Y."),
        ("p(X) :- c(X) ; a(X), b(X).", "p(X) :- a(X), b(X)."),
        (
            "p(X) :- (c(X) ; a(X)), (d(X, Z) ; (c(X) ; r(X, Y)), c(Y)).",
            "p(X) :- a(X), r(X,Y), c(Y).",
        ),
        ("operational(q(_)). q(X) :- a(X). p(X) :- q(X).", "q(x). p(X) :- q(X)."),
        ("operational(_ < _). p(X) :-/* why */a(X)./**/", "p(X) :- a(X)."),
        (":- module(m, [p/1]).\n:- use_module(library(lists)).\np(X) :- a(X).", "p(X) :- a(X)."),
    ],
)
def test_prologs_forms_mean_what_the_plain_ones_do(written, plain):
    assert learned(FACTS + written) == learned(FACTS + plain)


def test_a_comment_may_hold_any_bytes():
    text = b"% Mitchell's caf\xe9 \x00\n/* \xff\n\x93 */ " + FACTS.encode() + b"p(X) :- a(X)."
    assert learned(text) == "p(A) :- a(A)."
    assert "not UTF-8" in learned(FACTS.encode() + b"a('%caf\xe9').", status=2)


def test_a_theorys_own_dif_and_not_stay_its_own():
    text = "p(X) :- dif(X, X), not(X). dif(x, x). not(x). goal(p(x))."
    assert learned(text) == "p(A) :- dif(A,A), not(A)."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p([a, b]).", "there are no lists"),
        ("p(f(a)).", "terms cannot be nested"),
        ("p(X) :- a(X), !.", "there are no cuts"),
        ("p(X) :- (a(X) -> b(X) ; c(X)).", "there is no `->`"),
        (":- initialization(main).", "cannot be run"),
        (":- use_module(mine).", "cannot be run"),
        ("operational(r(_, y)).", "write _ for each argument"),
        ("/* p(x).", "never closed"),
    ],
)
def test_what_stays_refused_says_why(text, cause):
    said = learned(FACTS + text, status=2)
    assert "case.pl:2:" in said and cause in said
