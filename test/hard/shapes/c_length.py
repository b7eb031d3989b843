"""Hard C: expressions and sheer length."""

from random import Random

from .c_program import both, fault, program, send
from .shape import each, shape


@shape(".c", 20000)
def long_sum(n: int, rng: Random) -> str:
    terms = each(n, lambda k: rng.choice(["x", "y", "x * y", "3"]), " +\n")
    return program(f"x = {terms};", send("right", count="x"), both())


@shape(".c", 3000)
def long_condition(n: int, rng: Random) -> str:
    terms = each(n, lambda k: f"x != {k} {rng.choice(['&&', '||'])}")
    return program(f"if ({terms} y) {{", both(), "}")


@shape(".c", 3000)
def conditional_chain(n: int, rng: Random) -> str:
    return program(f"t = {each(n, 'x == {} ? MPI_DOUBLE :'.format)} t;", both())


@shape(".c", 5000)
def parentheses(n: int, rng: Random) -> str:
    return program(both("(" * n + "t" + ")" * n))


@shape(".c", 5000)
def casts(n: int, rng: Random) -> str:
    casts = "(const void *)" * n
    return program(both("t", casts + "right", casts + "wrong"))


@shape(".c", 5000)
def pointer_chain(n: int, rng: Random) -> str:
    return program(
        f"struct node *last = first{'->next' * n};",
        both("t", "&last->a", "&last->b"),
        before="struct node { struct node *next; double a; long b; } *first;",
    )


@shape(".c", 17)
def macro_doubling(n: int, rng: Random) -> str:
    macros = each(n, lambda k: f"#define M{k + 1} M{k} M{k}")
    return program(f"M{n}", both(), before="#define M0 x++;\n" + macros)


@shape(".c", 20000)
def variables(n: int, rng: Random) -> str:
    def one(k: int) -> str:
        return f"int v{k + 1} = v{k} + 1; if (input(v{k})) v{k + 1} = y;"

    return program("int v0 = x;", each(n, one), send("right", count=f"v{n}"), both())


@shape(".c", 5000)
def escaped_arrays(n: int, rng: Random) -> str:
    def one(k: int) -> str:
        return f"int *p{k} = malloc(16); *p{k} = {k}; if (fill(p{k})) {send(f'p{k}', 'MPI_INT')}"

    return program(each(n, one), both(), before="int fill(int *);")


@shape(".c", 50000)
def long_function(n: int, rng: Random) -> str:
    statements = [
        "a[{0}] = a[{1}] * x + {0};",
        "right[{0}] += right[{1}] * 0.5;",
        "if (a[{0}] > y) x = a[{1}];",
        "y += input(a[{0}]);",
        "for (int i = 0; i < {0}; i++) right[i] = a[{1}];",
        send("right", count="{0}"),
    ]

    def statement(k: int) -> str:
        (chosen,) = rng.choices(statements, [40, 40, 10, 6, 2, 2])
        return chosen.format(rng.randrange(64), rng.randrange(64))

    return program("int a[64] = {0};", each(n, statement), both())


@shape(".c", 5000)
def one_line(n: int, rng: Random) -> str:
    return program(fault(each(n, lambda k: send("wrong", "MPI_DOUBLE"), " ")))
