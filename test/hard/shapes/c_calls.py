"""Hard C: calls."""

from random import Random

from .c_program import both, fault, program, send
from .shape import each, lines, shape


@shape(".c", 5000)
def call_chain(n: int, rng: Random) -> str:
    last = f"static void f0(MPI_Datatype t) {{\n{both()}\n}}\n"
    chain = each(n, lambda k: f"static void f{k + 1}(MPI_Datatype t) {{ f{k}(t); }}")
    return program(f"f{n}(t);", before=last + chain)


@shape(".c", 5000)
def return_chain(n: int, rng: Random) -> str:
    last = "static MPI_Datatype f0(void) { return MPI_DOUBLE; }\n"
    chain = each(
        n, lambda k: f"static MPI_Datatype f{k + 1}(void) {{ return f{k}(); }}"
    )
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
    wrapper = f"void pass(void *p, MPI_Datatype t) {{\n{send('p')}\n}}\n"
    users = each(n, lambda k: f"void f{k}(void) {{ pass(right, MPI_DOUBLE); }}")
    return program(fault("pass(wrong, t);"), before=wrapper + users)


@shape(".c", 3000)
def function_table(n: int, rng: Random) -> str:
    handlers = each(
        n, lambda k: f"static void f{k}(MPI_Datatype t) {{ {send('right')} }}"
    )
    table = f"void (*const table[])(MPI_Datatype) = {{{each(n, 'f{}'.format, ',')}}};"
    return program("table[x](t);", both(), before=lines(handlers, table))


@shape(".c", 5000)
def parameters(n: int, rng: Random) -> str:
    head = f"static void f({each(n, 'int a{},'.format)} MPI_Datatype t)"
    callee = lines(head, "{", send("right"), send("wrong"), "}")
    arguments = " ".join(f"x + {k}," for k in range(n))
    return program(fault(f"f({arguments} t);"), before=callee)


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
