"""Hard C: datatypes and records."""

from random import Random

from .c_program import COMMIT, FREE, both, fault, program, send, struct_type
from .shape import each, lines, shape


@shape(".c", 5000)
def nested_datatypes(n: int, rng: Random) -> str:
    def level(k: int) -> str:
        call = rng.choice(["contiguous(1, t", "vector(1, 1, 2, t", "dup(t"])
        return f"MPI_Type_{call}, &u); {FREE if k else ''} t = u;"

    return program("MPI_Datatype u;", each(n, level), COMMIT, both(), FREE)


@shape(".c", 400)
def doubling_datatypes(n: int, rng: Random) -> str:
    """Each level holds the one before twice, though one of the two is empty."""
    level = "types[0] = types[1] = t; " + struct_type(2)
    return program(
        "int lengths[2] = {1, 0}; MPI_Aint places[2] = {0, 0}; MPI_Datatype types[2];",
        each(n, lambda k: level + (" MPI_Type_free(types);" if k else "")),
        *(COMMIT, both(), FREE),
    )


@shape(".c", 40)
def doubling_records(n: int, rng: Random) -> str:
    """Records and datatypes of 2^n leaves."""
    records = each(n, lambda k: f"struct r{k + 1} {{ struct r{k} a, b; }};")

    def level(k: int) -> str:
        return (
            f"types[0] = types[1] = t; places[1] = sizeof(struct r{k});"
            f" {struct_type(2)} {'MPI_Type_free(types);' if k else ''}"
        )

    return program(
        "int lengths[2] = {1, 1}; MPI_Aint places[2] = {0, 0}; MPI_Datatype types[2];",
        *(each(n, level), COMMIT, both("t", "all", "others"), FREE),
        before=lines(
            "struct r0 { double a; };", records, f"struct r{n} *all; long *others;"
        ),
    )


@shape(".c", 3000)
def datatypes(n: int, rng: Random) -> str:
    def use(k: int) -> str:
        build = f"MPI_Type_contiguous({rng.randrange(1, 64)}, MPI_DOUBLE, &t);"
        return f"{build} {COMMIT} {send('right')} {FREE}"

    return program(each(n, use), both("MPI_DOUBLE"))


@shape(".c", 3000)
def global_datatypes(n: int, rng: Random) -> str:
    def one(k: int) -> str:
        return (
            f"MPI_Datatype g{k}; void make{k}(void) {{"
            f" MPI_Type_contiguous({k % 63 + 1}, MPI_DOUBLE, &g{k}); MPI_Type_commit(&g{k}); }}"
            f" void use{k}(void) {{ {send('right', f'g{k}')} }}"
        )

    return program(both(f"g{n - 1}"), before=each(n, one))


@shape(".c", 5000)
def nested_records(n: int, rng: Random) -> str:
    records = each(n, lambda k: f"struct r{k + 1} {{ struct r{k} a; }};")
    return program(
        f"struct r{n} deep = {{0}};",
        send("&deep"),
        fault(send("&deep", "MPI_LONG")),
        before="struct r0 { double a; };\n" + records,
    )


@shape(".c", 5000)
def typedef_chain(n: int, rng: Random) -> str:
    chain = each(n, lambda k: f"typedef t{k} t{k + 1};")
    return program(
        f"t{n} v = 0;", both(wrong="&v"), before="typedef long t0;\n" + chain
    )


@shape(".c", 2000)
def array_dimensions(n: int, rng: Random) -> str:
    return program(both(wrong="deep"), before=f"long deep{'[1]' * n};")


def wide_record(n: int, rng: Random) -> str:
    kinds = [rng.choice(["double", "long"]) for _ in range(n)]
    others = [*kinds[:-1], "double" if kinds[-1] == "long" else "long"]
    return program(
        f"int lengths[] = {{{'1,' * n}}};",
        f"MPI_Aint places[] = {{{each(n, 'offsetof(struct a, m{}),'.format)}}};",
        f"MPI_Datatype types[] = {{{each(n, lambda k: f'MPI_{kinds[k].upper()},')}}};",
        *(struct_type(n), COMMIT, both("t", "&a", "&b"), FREE),
        before=lines(
            f"struct a {{ {each(n, lambda k: f'{kinds[k]} m{k};')} }} a;",
            f"struct b {{ {each(n, lambda k: f'{others[k]} m{k};')} }} b;",
        ),
    )


@shape(".c", 1000)
def members(n: int, rng: Random) -> str:
    return wide_record(n, rng)


@shape(".c", 10000)
def too_many_members(n: int, rng: Random) -> str:
    return wide_record(n, rng)
