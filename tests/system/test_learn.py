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
