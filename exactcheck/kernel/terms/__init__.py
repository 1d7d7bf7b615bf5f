"""Terms: a typed, hash-consed graph, in which equal terms are one object.

Terms are total: 1/0 is 0, a vector variable or a list is 0 outside its indices, and a "build" is its body at every
index. Whether a claim is *defined* is a separate formula, made from its text before any of the simplifications here.
The constructors fold constants and otherwise keep the writer's form; `algebra` multiplies out on demand.

    number, var, pi        data: the rational; the name and the sort. A vector variable's args are its dimensions
    add, mul               any number of args; the other functions are in `numeric.primitives`
    <, <=, ==, !=          with and, or, true, false
    if                     (condition, then, otherwise), for numbers, formulas and vectors
    list, at               a written-out vector (data: its rank); (vector, index). A matrix is a vector of rows
    BINDERS                (variable, domain, body), and for least and greatest also a filter; empty, they are 0
    det, opnorm            of a matrix; call and ends are those of a recursive function (see `recursion`)
    limit, integral        binders too, with integrable; see `tails` and `measures`
    domains and laws       see `domains`
"""
