% What the office's instructor knows. The learner is told only what each lesson needs.

location(X, office_0) :- inside(X, office_0).

% As Li and Allbeck print it. It matches mail that is in the box already, so it serves to retrieve.
mail_to_prof_a(X) :- location(X, office_0), inside(X, Y), type(X, mail), type(Y, box), color(Y, green).

% Delivering needs a concept of its own.
belongs_in(Mail, Box) :- undelivered(Mail), addressee(Mail, Person), type(Box, box), owner(Box, Person).
undelivered(Mail) :- type(Mail, mail), inside(Mail, Tray), type(Tray, tray).

% The paper gives X no type, so a cup on that table would be posted too.
ready_for_post(X) :- inside(X, hallway_1), above(X, Y), posting_table(Y), type(X, flyer).
posting_table(Y) :- type(Y, table), color(Y, yellow).

% The paper lists five things that X is not, which leaves in shelved books and the learner itself.
left_in_library(X) :- inside(X, library), type(X, portable_item), \+ put_away(X).
put_away(X) :- inside(X, Shelf), type(Shelf, shelf).
put_away(X) :- inside(X, Person), type(Person, person).

% Watering turns a plant green, so that this stops being true of it.
need_watering(X) :- type(X, plant), looks_dry(X).
looks_dry(X) :- color(X, yellow).
