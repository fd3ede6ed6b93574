"""Seeded case files over the whole rule language, for comparing `wits learn` with a reference."""

import random

THINGS = ["a", "b", "c", "'d e'"]
KINDS = ["k1", "k2", "k3"]
NUMBERS = ["0", "1", "2", "-3", "1.0", "2.5"]
STORED = [("p", 1), ("q", 2), ("r", 2), ("w", 2), ("type", 2), ("u", 1)]
DERIVED = [("d1", 1), ("d2", 2), ("d3", 1), ("d4", 2), ("d5", 0)]


def call(name, arguments):
    return f"{name}({','.join(arguments)})" if arguments else name


def values_for(name, position):
    return {"w": NUMBERS, "type": KINDS}.get(name, THINGS) if position == 1 else THINGS


def ground(rng, name, arity):
    return call(name, [rng.choice(values_for(name, i)) for i in range(arity)])


def expression(rng, numeric, depth=2):
    if depth == 0 or rng.random() < 0.5:
        return rng.choice(numeric * 3 + NUMBERS)
    left, right = (expression(rng, numeric, depth - 1) for _ in range(2))
    text = f"{left} {rng.choice('+-*/')} {right}"
    return f"({text})" if rng.random() < 0.5 else text


def condition(rng, level, bound, numeric):
    """Mostly safe and stratified, so that most files get as far as learning."""
    roll = rng.random()
    known = bound + numeric + ["Z"] * (rng.random() < 0.02)
    if roll < 0.65 or not known:
        name, arity = rng.choice(STORED + DERIVED[: level + rng.choice([0, 1, 1, 2])] * 2)
        arguments = []
        for i in range(arity):
            is_number = (name, i) == ("w", 1)
            pool = ["N", "M"] if is_number else ["X", "X", "Y", "Y", "Z", "_"]
            arguments.append(rng.choice(pool if rng.random() < 0.85 else values_for(name, i)))
            if arguments[-1] in "XYZNM":
                (numeric if is_number else bound).append(arguments[-1])
        return call(name, arguments)
    if roll < 0.77:
        name, arity = rng.choice(STORED + DERIVED[:level])
        pools = [known + ["_"] + values_for(name, i)[:1] for i in range(arity)]
        return "\\+ " + call(name, [rng.choice(pool) for pool in pools])
    if roll < 0.83:
        left, right = rng.choice("XYZ"), rng.choice(known + THINGS[:2])
        bound.append(left)
        return f"{left} = {right}" if rng.random() < 0.5 else f"{right} = {left}"
    if roll < 0.89:
        return f"{rng.choice(known)} \\= {rng.choice(known + THINGS)}"
    if roll < 0.96 or not numeric:
        sign = rng.choice(["<", "=<", ">", ">="])
        return f"{expression(rng, numeric)} {sign} {expression(rng, numeric or known)}"
    text = f"{rng.choice('RRN')} is {expression(rng, numeric)}"
    numeric.append(text[0])
    return text


def rule(rng):
    level = rng.randrange(len(DERIVED))
    name, arity = DERIVED[level]
    bound, numeric = [], []
    body = [condition(rng, level, bound, numeric) for _ in range(rng.randint(1, 4))]
    head = [rng.choice((bound * 6 + numeric + THINGS[:1]) or THINGS) for _ in range(arity)]
    return f"{call(name, head)} :- {', '.join(body)}."


def case(seed):
    rng = random.Random(seed)
    facts = [ground(rng, *rng.choice(STORED[:5] * 8 + DERIVED)) + "." for _ in range(28)]
    facts += [f"isa({rng.choice(KINDS)},{rng.choice(KINDS)})." for _ in range(2)]
    items = facts + [rule(rng) for _ in range(rng.randint(6, 14))]
    items += [f"operational({n}/{a})." for n, a in DERIVED + STORED if rng.random() < 0.12]
    items += [f"goal({ground(rng, *rng.choice(DERIVED))})." for _ in range(8)]
    rng.shuffle(items)
    return "\n".join(items) + "\n"
