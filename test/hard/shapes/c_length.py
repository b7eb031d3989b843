"""Hard C: expressions and sheer length."""

from random import Random

from .c_program import both, fault, program, send
from .shape import each, lines, mixed, shape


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


@shape(".c", 2000)
def many_buffers(n: int, rng: Random) -> str:
    """One function allocates them, each with its own length; another sends them."""
    allocate = each(n, lambda k: f"n{k} = input({k}); p{k} = malloc(8 * n{k});")
    before = lines(
        each(n, lambda k: f"int n{k}; double *p{k};"),
        ["void allocate(void) {", allocate, "}", "void share(void) {"],
        each(n, lambda k: send(f"p{k}", "MPI_DOUBLE", f"n{k}")),
        "}",
    )
    return program(both(), before=before)


def doubling_macros(n: int, innermost: str) -> str:
    macros = each(n, lambda k: f"#define M{k + 1} M{k} M{k}")
    return program(f"M{n}", both(), before=f"#define M0 {innermost}\n" + macros)


@shape(".c", 17)
def macro_doubling(n: int, rng: Random) -> str:
    return doubling_macros(n, "x++;")


@shape(".c", 40)
def endless_macro(n: int, rng: Random) -> str:
    return doubling_macros(n, "x++;")


@shape(".c", 40)
def endless_empty_macro(n: int, rng: Random) -> str:
    return doubling_macros(n, "")


@shape(".c", 40)
def doubling_includes(n: int, rng: Random) -> str:
    twice = [f"#if __INCLUDE_LEVEL__ < {n}", "#include __FILE__\n" * 2, "#endif"]
    return lines(twice, "#if __INCLUDE_LEVEL__ == 0", program(both()), "#endif")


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
    weights = {
        "a[{0}] = a[{1}] * x + {0};": 40,
        "right[{0}] += right[{1}] * 0.5;": 40,
        "if (a[{0}] > y) x = a[{1}];": 10,
        "y += input(a[{0}]);": 6,
        "for (int i = 0; i < {0}; i++) right[i] = a[{1}];": 2,
        send("right", count="{0}"): 2,
    }
    body = mixed(n, weights, range(64), rng)
    return program("int a[64] = {0};", body, both())


@shape(".c", 5000)
def one_line(n: int, rng: Random) -> str:
    return program(fault(each(n, lambda k: send("wrong", "MPI_DOUBLE"), " ")))
