/* Each form that textbooks use. */
:- dynamic fragile/1, heavy/1.
:- module(stacking, [safe/1]).
operational(light(_)). operational(_ < _).
light(crate). on(crate, cart).
safe(X) :- (light(X) ; on(X, Y), dif(X, Y), not light(Y)), not((fragile(X) ; heavy(X))), X \== cart.
goal(safe(crate)).
