"""Hard C. Most programs send one datatype from a buffer that it fits, and from
one that it does not; the datatype or the buffer comes through the hard part."""

from random import Random

from shape import FAULT, each, lines, shape

HEAD = """#include <mpi.h>
#include <stddef.h>
#include <stdlib.h>
int input(int);
double right[64];
long wrong[64];"""


def send(buffer: str, datatype: str = "t", count: str | int = 1) -> str:
    return f"MPI_Send({buffer}, {count}, {datatype}, 0, 0, MPI_COMM_WORLD);"


def fault(statement: str) -> str:
    return f"{statement} // {FAULT}"


def both(datatype: str = "t", right: str = "right", wrong: str = "wrong") -> str:
    return send(right, datatype) + "\n" + fault(send(wrong, datatype))


def program(*body: str, before: str = "") -> str:
    start = "MPI_Datatype t = MPI_DOUBLE; int x = input(0), y = input(1);"
    return lines(HEAD, before, "int main(void) {", start, body, "return x + y; }")


def struct_type(count: int) -> str:
    return f"MPI_Type_create_struct({count}, lengths, places, types, &t);"


COMMIT = "MPI_Type_commit(&t);"
FREE = "MPI_Type_free(&t);"

# Control flow.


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


# Calls.


@shape(".c", 5000)
def call_chain(n: int, rng: Random) -> str:
    last = f"static void f0(MPI_Datatype t) {{\n{both()}\n}}\n"
    chain = each(n, lambda k: f"static void f{k + 1}(MPI_Datatype t) {{ f{k}(t); }}")
    return program(f"f{n}(t);", before=last + chain)


@shape(".c", 5000)
def return_chain(n: int, rng: Random) -> str:
    last = "static MPI_Datatype f0(void) { return MPI_DOUBLE; }\n"
    chain = each(n, lambda k: f"static MPI_Datatype f{k + 1}(void) {{ return f{k}(); }}")
    return program(f"t = f{n}();", both(), before=last + chain)


@shape(".c", 200)
def call_tree(n: int, rng: Random) -> str:
    last = f"static void f0(void) {{\n{both('MPI_DOUBLE')}\n}}\n"
    tree = each(n, lambda k: f"static void f{k + 1}(void) {{ f{k}(); f{k}(); }}")
    return program(f"f{n}();", before=last + tree)


@shape(".c", 1000)
def recursion(n: int, rng: Random) -> str:
    def function(k: int) -> str:
        calls = " ".join(f"f{j}(t, d - 1);" for j in ((k + 1) % n, rng.randrange(n)))
        return f"void f{k}(MPI_Datatype t, int d) {{ if (d) {{ {calls} }} {send('right')} }}"

    declarations = each(n, lambda k: f"void f{k}(MPI_Datatype, int);")
    return program("f0(t, x);", both(), before=lines(declarations, each(n, function)))


@shape(".c", 10000)
def functions(n: int, rng: Random) -> str:
    call = send("right", "MPI_DOUBLE")
    return program(both(), before=each(n, lambda k: f"void f{k}(void) {{ {call} }}"))


@shape(".c", 5000)
def callers(n: int, rng: Random) -> str:
    wrapper = f"void pass(void *p, MPI_Datatype t) {{\n{fault(send('p'))}\n}}\n"
    users = each(n, lambda k: f"void f{k}(void) {{ pass(right, MPI_DOUBLE); }}")
    return program("pass(wrong, t);", before=wrapper + users)


@shape(".c", 3000)
def function_table(n: int, rng: Random) -> str:
    handlers = each(n, lambda k: f"static void f{k}(MPI_Datatype t) {{ {send('right')} }}")
    table = f"void (*const table[])(MPI_Datatype) = {{{each(n, 'f{}'.format, ',')}}};"
    return program("table[x](t);", both(), before=lines(handlers, table))


@shape(".c", 5000)
def parameters(n: int, rng: Random) -> str:
    callee = f"static void f({each(n, 'int a{},'.format)} MPI_Datatype t) {{\n{both()}\n}}"
    return program(f"f({each(n, 'x + {},'.format)} t);", before=callee)


@shape(".c", 10000)
def mpi_calls(n: int, rng: Random) -> str:
    calls = [
        "MPI_Send(right, 1, t, 1, {}, MPI_COMM_WORLD);",
        "MPI_Recv(right, 1, t, 0, {}, MPI_COMM_WORLD, MPI_STATUS_IGNORE);",
        "MPI_Bcast(right, 1, t, 0, MPI_COMM_WORLD);",
        "MPI_Allreduce(MPI_IN_PLACE, right, 1, t, MPI_SUM, MPI_COMM_WORLD);",
    ]
    return program(each(n, lambda k: rng.choice(calls).format(k)), both())


@shape(".c", 10000)
def findings(n: int, rng: Random) -> str:
    return program(each(n, lambda k: fault(send("wrong", "MPI_DOUBLE"))))


@shape(".c", 5000)
def fixes(n: int, rng: Random) -> str:
    old = fault("MPI_Address(right, &at);")
    return program("MPI_Aint at;", each(n, lambda k: old))


# Datatypes and records.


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


# Numbers.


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
    values = [f"{v}UL" for v in (1, 63, 2**31, 2**32, 2**63 - 1, 2**63, 2**64 - 1)]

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


# Expressions and sheer length.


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
