"""Hard C: numbers."""

from random import Random

from .c_program import COMMIT, FREE, both, fault, program, send
from .shape import each, shape


@shape(".c", 300)
def extreme_arguments(n: int, rng: Random) -> str:
    """Types that are built, measured and freed but never sent, which is legal."""
    counts = ["0", "1", "3", "2147483647", "1073741824"]
    far = [f"{sign}{v}L" for sign in "+-" for v in (1, 2**31, 2**62, 2**63 - 1)]

    def build(k: int) -> str:
        a, b, c, d = *rng.choices(counts, k=2), *rng.choices(far, k=2)
        call = rng.choice(
            [
                f"contiguous({a}, u",
                f"vector({a}, {b}, -{b}, u",
                f"create_hvector({a}, {b}, {c}, u",
                f"create_resized(u, {c}, {d}",
                f"create_hindexed(2, (int[]){{{a}, {b}}}, (MPI_Aint[]){{{c}, {d}}}, u",
            ]
        )
        after = "MPI_Type_free(&u); u = v;" if k % 4 else "u = v;"
        return (
            ("" if k % 4 else "u = MPI_DOUBLE; ")
            + f"MPI_Type_{call}, &v); MPI_Type_get_extent(v, &lb, &size);"
            + f" x += lb * size + size / -1; {after}"
            + (" MPI_Type_free(&u);" if k % 4 == 3 or k == n - 1 else "")
        )

    return program("MPI_Datatype u, v; MPI_Aint lb, size;", each(n, build), both())


@shape(".c", 2000)
def extreme_arithmetic(n: int, rng: Random) -> str:
    values = [
        f"{v}UL" for v in (1, 63, 2**31, 2**32, 2**63 - 1, 2**63, 2**64 - 1)
    ]

    def step(k: int) -> str:
        operator, (a, b) = rng.choice("+-*/%&|^"), rng.choices(values, k=2)
        return (
            f"v = {a}; w = (v {operator} {b}) << {rng.randrange(64)}; w += x * {b};"
            f" {send('right', count='(w - w) + (v != 0)')}"
        )

    return program("unsigned long v, w;", each(n, step), both())


def huge_block(doubles: int, sent: int) -> str:
    return program(
        "MPI_Datatype u; MPI_Type_contiguous(1 << 30, MPI_DOUBLE, &u);",
        f"double *p = malloc({doubles}UL * sizeof(double));",
        "MPI_Type_commit(&u);",
        send("p", "u", doubles >> 30),
        fault(send("p", "u", sent >> 30)),
        "MPI_Type_free(&u);",
    )


@shape(".c", 1)
def bytes_near_2_63(n: int, rng: Random) -> str:
    return huge_block(2**60 - 2**31, 2**60 - 2**30)


@shape(".c", 1)
def bytes_beyond_2_63(n: int, rng: Random) -> str:
    return huge_block(2**30, 2**61 - 2**30)


@shape(".c", 1)
def bytes_that_wrap_to_zero(n: int, rng: Random) -> str:
    return program(
        "MPI_Datatype u; MPI_Type_contiguous(1 << 30, MPI_DOUBLE, &u);",
        "MPI_Type_contiguous(1 << 30, u, &t); MPI_Type_free(&u);",
        *(COMMIT, fault(send("right", count=2)), FREE),
    )


@shape(".c", 1)
def huge_arrays(n: int, rng: Random) -> str:
    return program(
        send("&big[(1L << 56) - 1]"),
        fault(send("&big[(1L << 56) - 1]", count=2)),
        send("cells", "MPI_BYTE", 2**31 - 1),
        "double zeros[1L << 32] = {0};",
        send("zeros", count=2**31 - 1),
        before="double big[1L << 56]; struct { int a; char b; } cells[1L << 40];",
    )


@shape(".c", 500000)
def global_initialiser(n: int, rng: Random) -> str:
    table = f"const int table[] = {{{each(n, lambda k: f'{rng.randrange(1, 64)},')}}};"
    return program(send("right", count=f"table[{n - 1}]"), both(), before=table)


@shape(".c", 200000)
def local_initialiser(n: int, rng: Random) -> str:
    table = f"int table[] = {{{each(n, lambda k: f'{rng.randrange(1, 64)},')}}};"
    return program(table, send("right", count=f"table[{n - 1}]"), both())


@shape(".c", 10000000)
def sparse_initialiser(n: int, rng: Random) -> str:
    table = f"static const int table[] = {{[{n}] = 1}};"
    return program(table, send("right", count=f"table[{n}]"), both())


@shape(".c", 10000000)
def long_string(n: int, rng: Random) -> str:
    text = f'char text[] = "{"a" * n}";'
    return program(text, send("text", "MPI_CHAR", n), both())
