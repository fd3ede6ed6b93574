% Each kind of clause.
isa(mug, vessel).
type(m1, mug).
weight(m1, 2.5).
label(m1, 'Ann''s mug').
on(m1, tray).
on(tray, desk).
above(X, Y) :- on(X, Y).
above(X, Z) :- on(X, Y), above(Y, Z).
light(X) :- weight(X, W), G is W * 1000 - 3, G =< 3000.
/* The concept. */
movable(X) :- type(X, vessel), light(X), above(X, Y), X \= Y, \+ fixed(X, _).
operational(light/1).
goal(movable(m1)).
goal(movable(tray)).
