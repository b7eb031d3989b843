"""Hard C: control flow."""

from random import Random

from .c_program import both, fault, program, send
from .shape import each, shape


@shape(".c", 5000)
def branches(n: int, rng: Random) -> str:
    return program(
        each(n, lambda k: f"if (input({k})) x += {rng.randrange(99)}; else y ^= x;"),
        both(),
    )


@shape(".c", 3000)
def branches_with_calls(n: int, rng: Random) -> str:
    return program(each(n, lambda k: f"if (input({k})) {send('right')}"), both())


@shape(".c", 3000)
def branches_on_the_count(n: int, rng: Random) -> str:
    return program(
        "int count = 1;",
        each(n, lambda k: f"if (input({k})) count = {rng.randrange(1, 64)};"),
        send("right", count="count"),
        fault(send("wrong", count="count")),
    )


@shape(".c", 2000)
def branches_that_agree(n: int, rng: Random) -> str:
    def pair(k: int) -> str:
        return (
            f"x = input({k}); t = x ? MPI_DOUBLE : MPI_LONG;"
            f" if (x) p = right; else p = wrong; {send('p')}"
        )

    return program("void *p;", each(n, pair), both("MPI_DOUBLE"))


@shape(".c", 5000)
def else_if_chain(n: int, rng: Random) -> str:
    return program(each(n, lambda k: f"if (x == {k}) y = {k};", "\nelse "), both())


@shape(".c", 2000)
def nested_ifs(n: int, rng: Random) -> str:
    return program(each(n, lambda k: f"if (input({k}))"), "{", both(), "}")


@shape(".c", 5000)
def early_returns(n: int, rng: Random) -> str:
    return program(each(n, lambda k: f"if (x == {k}) return y;"), both())


@shape(".c", 10000)
def switch_cases(n: int, rng: Random) -> str:
    cases = each(n, lambda k: f"case {k}: y = {rng.randrange(99)}; break;")
    return program("switch (x) {", cases, "}", both())


@shape(".c", 3000)
def switch_with_calls(n: int, rng: Random) -> str:
    bad = rng.randrange(n)

    def case(k: int) -> str:
        call = fault(send("wrong")) if k == bad else send("right")
        return f"case {k}: {call}\nbreak;"

    return program("switch (x) {", each(n, case), "}")


@shape(".c", 3000)
def state_machine(n: int, rng: Random) -> str:
    cases = each(n, lambda k: f"case {k}: x = y ? {rng.randrange(n)} : {k + 1}; break;")
    return program("while (input(x)) switch (x) {", cases, "}", both())


@shape(".c", 2000)
def gotos(n: int, rng: Random) -> str:
    jumps = each(n, lambda k: f"s{k}: if (input({k})) goto s{rng.randrange(n)};")
    return program(jumps, both())


@shape(".c", 3000)
def loops(n: int, rng: Random) -> str:
    loop = "for (int i = 0; i < {}; i++) x += i;"
    return program(each(n, lambda k: loop.format(rng.choice(["y", 8, 999]))), both())


def loop_nest(n: int, bound: str) -> str:
    loops = each(n, lambda k: f"for (int i{k} = 0; i{k} < {bound}; i{k}++)")
    return program(loops, "{ x++;", both(), "}")


@shape(".c", 24)
def nested_short_loops(n: int, rng: Random) -> str:
    return loop_nest(n, "4")


@shape(".c", 24)
def nested_open_loops(n: int, rng: Random) -> str:
    return loop_nest(n, "y")


@shape(".c", 1000)
def nested_loops(n: int, rng: Random) -> str:
    return loop_nest(n, "y")
