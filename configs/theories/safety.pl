% What every newcomer must learn.

overdue(X) :- type(X, fire_extinguisher), months_since_check(X, Months), Months > 12.

trip_hazard(X) :- type(X, cable), \+ tidied(X).
tidied(X) :- inside(X, Box), type(Box, container).
