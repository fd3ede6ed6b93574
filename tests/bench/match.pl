% The baseline for logic-match: the same facts and query, with SWI-Prolog's own indexing.
% Usage: swipl -O match.pl -- FACTS
:- dynamic type/2, color/2, inside/2, isa/2.
:- initialization(main, main).

load(Stream) :-
    read_term(Stream, Fact, []),
    (   Fact == end_of_file -> true ; assertz(Fact), load(Stream) ).

kind_of(Type, Type).
kind_of(Type, Class) :- isa(Type, Parent), kind_of(Parent, Class).
has_type(X, Class) :- type(X, Type), kind_of(Type, Class).

mail_to_prof_a(A) :-
    inside(A, office_0), inside(A, B), has_type(A, mail), has_type(B, box), color(B, green).

main([File]) :-
    get_time(Began),
    setup_call_cleanup(open(File, read, Stream), load(Stream), close(Stream)),
    get_time(Loaded),
    findall(A, mail_to_prof_a(A), All), sort(All, Matches), length(Matches, Count),
    get_time(Matched),
    Load is Loaded - Began, Match is Matched - Loaded,
    format("~6f ~6f ~d~n", [Load, Match, Count]).
