"""Hard Fortran, built as the C programs are."""

from random import Random

from .shape import Language, each, lines, mixed, shape

DOUBLE = "MPI_DOUBLE_PRECISION"
COMMIT = "call MPI_Type_commit(t, e)"
FREE = "call MPI_Type_free(t, e)"

FORTRAN = Language("call MPI_Send({}, {}, {}, 0, 0, MPI_COMM_WORLD, e)", comment="!")
send, fault, both = FORTRAN.send, FORTRAN.fault, FORTRAN.both


def program(*body: str, declared: str = "", procedures: str = "") -> str:
    return lines(
        "module shared\nuse mpi\nimplicit none",
        "double precision :: right(64)\ninteger(8) :: wrong(64)",
        *("integer, external :: input", declared, "contains", procedures, "end module"),
        "program main\nuse shared\nimplicit none\ninteger :: t, u, x, y, e, i",
        *(f"t = {DOUBLE}; x = input(0); y = input(1)", body, "end program"),
    )


def subroutine(name: str, *body: str) -> str:
    return lines(
        f"recursive subroutine {name}(t)\ninteger :: t, e", body, "end subroutine"
    )


@shape(".f90", 5000)
def branches(n: int, rng: Random) -> str:
    return program(
        each(n, lambda k: f"if (input({k}) > 0) x = x + {rng.randrange(99)}"), both()
    )


@shape(".f90", 3000)
def branches_with_calls(n: int, rng: Random) -> str:
    return program(each(n, lambda k: f"if (input({k}) > 0) {send('right')}"), both())


@shape(".f90", 5000)
def else_if_chain(n: int, rng: Random) -> str:
    chain = each(n, lambda k: f"if (x == {k}) then\ny = {k}", "\nelse ")
    return program(chain, "end if", both())


@shape(".f90", 2000)
def nested_ifs(n: int, rng: Random) -> str:
    return program(each(n, "if (input({}) > 0) then".format), both(), "end if\n" * n)


@shape(".f90", 5000)
def select_cases(n: int, rng: Random) -> str:
    cases = each(n, lambda k: f"case ({k})\ny = {rng.randrange(99)}")
    return program("select case (x)", cases, "end select", both())


@shape(".f90", 2000)
def gotos(n: int, rng: Random) -> str:
    jumps = each(
        n, lambda k: f"{k + 1} if (input({k}) > 0) goto {rng.randrange(n) + 1}"
    )
    return program(jumps, both())


@shape(".f90", 3000)
def loops(n: int, rng: Random) -> str:
    loop = "do i = 1, {}\nx = x + i\nend do"
    return program(each(n, lambda k: loop.format(rng.choice(["y", 8, 999]))), both())


@shape(".f90", 1000)
def nested_loops(n: int, rng: Random) -> str:
    return program(each(n, "do while (input({}) > 0)".format), both(), "end do\n" * n)


@shape(".f90", 3000)
def call_chain(n: int, rng: Random) -> str:
    chain = each(n, lambda k: subroutine(f"f{k + 1}", f"call f{k}(t)"))
    return program(f"call f{n}(t)", procedures=subroutine("f0", both()) + chain)


@shape(".f90", 1000)
def recursion(n: int, rng: Random) -> str:
    def one(k: int) -> str:
        calls = (
            f"if (input(0) > 0) call f{j}(t)" for j in ((k + 1) % n, rng.randrange(n))
        )
        return subroutine(f"f{k}", *calls, send("right"))

    return program("call f0(t)", both("MPI_REAL8"), procedures=each(n, one))


@shape(".f90", 500)
def module_chain(n: int, rng: Random) -> str:
    def module(k: int) -> str:
        return f"module m{k + 1}\nuse m{k}\ninteger(8) :: v{k + 1}\nend module"

    first = "module m0\nuse mpi\ninteger(8) :: v0\nend module"
    main = f"program main\nuse m{n}\ninteger :: e\nreal(8) :: right"
    return lines(first, each(n, module), main, both(DOUBLE, wrong="v0"), "end program")


@shape(".f90", 5000)
def mpi_calls(n: int, rng: Random) -> str:
    return program(each(n, lambda k: send("right", count=rng.randrange(64))), both())


@shape(".f90", 5000)
def findings(n: int, rng: Random) -> str:
    return program(each(n, lambda k: fault(send("wrong", DOUBLE))))


@shape(".f90", 3000)
def nested_datatypes(n: int, rng: Random) -> str:
    def level(k: int) -> str:
        return f"call MPI_Type_contiguous(1, t, u, e); {FREE + ';' if k else ''} t = u"

    return program(each(n, level), COMMIT, both(), FREE)


def record_nest(n: int, members: str) -> str:
    def record(k: int) -> str:
        return f"type r{k + 1}\nsequence\ntype(r{k}) :: {members}\nend type"

    first = "type r0\nsequence\ninteger(8) :: a\nend type"
    declared = lines(first, each(n, record), f"type(r{n}), pointer :: deep")
    return program(both(wrong="deep"), declared=declared)


@shape(".f90", 2000)
def nested_records(n: int, rng: Random) -> str:
    return record_nest(n, "a")


@shape(".f90", 40)
def doubling_records(n: int, rng: Random) -> str:
    return record_nest(n, "a, b")


@shape(".f90", 2000)
def type_extensions(n: int, rng: Random) -> str:
    chain = each(n, lambda k: f"type, extends(r{k}) :: r{k + 1}\nend type")
    declared = lines("type r0\ninteger(8) :: a\nend type", chain, f"type(r{n}) :: deep")
    return program(both(wrong="deep%a"), declared=declared)


@shape(".f90", 10000)
def members(n: int, rng: Random) -> str:
    members = each(n, "integer(8) :: m{}".format)
    declared = lines("type r\nsequence", members, "end type\ntype(r) :: wide")
    return program(both(wrong=f"wide%m{n - 1}"), declared=declared)


@shape(".f90", 5000)
def common_block(n: int, rng: Random) -> str:
    declared = each(n, lambda k: f"integer(8) :: c{k}\ncommon /all/ c{k}")
    return program(both(wrong=f"c{n - 1}"), declared=declared)


@shape(".f90", 1)
def huge_arrays(n: int, rng: Random) -> str:
    return program(
        "allocate(grown(2_8**31, 2_8**28))",
        send("grown", count="huge(1)"),
        send("big(2_8**56)"),
        fault(send("big(2_8**56)", count=2)),
        declared="real(8) :: big(2_8**56)\nreal(8), allocatable :: grown(:, :)",
    )


@shape(".f90", 1)
def bytes_beyond_2_63(n: int, rng: Random) -> str:
    return program(
        "allocate(grown(2_8**40, 2_8**40, -huge(1_8):huge(1_8)))",
        send("grown(2_8**40, 2_8**40, huge(1_8))"),
        both(),
        declared="real(8), allocatable :: grown(:, :, :)",
    )


@shape(".f90", 50000)
def array_constructor(n: int, rng: Random) -> str:
    values = each(n, lambda k: f"{rng.randrange(1, 64)}" + "&\n" * (k % 20 == 0), ",")
    declared = f"integer, parameter :: table({n}) = [{values}]".replace("&\n", " &\n")
    return program(send("right", count=f"table({n})"), both(), declared=declared)


@shape(".f90", 1000000000)
def filled_array(n: int, rng: Random) -> str:
    declared = f"integer :: table({n}) = 1"
    return program(send("right", count=f"table({n})"), both(), declared=declared)


@shape(".f90", 100000000)
def repeated_data(n: int, rng: Random) -> str:
    declared = f"integer :: table({n})\ndata table /{n}*1/"
    return program(send("right", count=f"table({n})"), both(), declared=declared)


@shape(".f90", 10000000)
def implied_do(n: int, rng: Random) -> str:
    return program(
        f"table = [(i, i = 1, {n})]",
        send("right", count="table(1)"),
        both(),
        declared=f"integer :: table({n})",
    )


def constant_table(n: int, value: str) -> str:
    declared = f"integer :: k\ninteger, parameter :: table({n}) = {value}"
    return program(send("right", count="table(1)"), both(), declared=declared)


@shape(".f90", 100000000)
def constant_implied_do(n: int, rng: Random) -> str:
    return constant_table(n, f"[(k, k = 1, {n})]")


@shape(".f90", 1000000000)
def constant_filled(n: int, rng: Random) -> str:
    return constant_table(n, "1")


@shape(".f90", 1000000000)
def constant_spread(n: int, rng: Random) -> str:
    return constant_table(n, f"spread(1, 1, {n})")


@shape(".f90", 1000000000)
def constant_reshape(n: int, rng: Random) -> str:
    return constant_table(n, f"reshape([1], [{n}], pad=[1])")


@shape(".F90", 40)
def doubling_macros(n: int, rng: Random) -> str:
    macros = each(n, lambda k: f"#define M{k + 1} M{k}; M{k}")
    return lines("#define M0 x = y", macros, program(f"M{n}", both()))


@shape(".F90", 40)
def doubling_macro_arguments(n: int, rng: Random) -> str:
    use = "TWICE(" * n + "x = y" + ")" * n
    return lines("#define TWICE(a) a; a", program(use, both()))


@shape(".f90", 5000)
def long_sum(n: int, rng: Random) -> str:
    terms = each(n, lambda k: rng.choice(["x", "y", "x * y", "3"]), " + &\n")
    return program(f"x = {terms}", send("right", count="x"), both())


@shape(".f90", 3000)
def long_condition(n: int, rng: Random) -> str:
    terms = each(n, lambda k: f"x /= {k} {rng.choice(['.and.', '.or.'])} &")
    return program(f"if ({terms}\ny > 0) then", both(), "end if")


@shape(".f90", 2000)
def polynomial(n: int, rng: Random) -> str:
    return program("x = " + "1 + y * (&\n" * n + "x" + "&\n)" * n, both())


@shape(".f90", 1000)
def parentheses(n: int, rng: Random) -> str:
    return program("t = " + "(&\n" * n + "t" + "&\n)" * n, both())


@shape(".f90", 2000)
def nested_calls(n: int, rng: Random) -> str:
    return program("x = " + "max(y, &\n" * n + "x" + "&\n)" * n, both())


@shape(".f90", 50000)
def long_function(n: int, rng: Random) -> str:
    weights = {
        "a({0}) = a({1}) * x + {0}": 40,
        "right({0}) = right({0}) + right({1}) * 0.5": 40,
        "if (a({0}) > y) x = a({1})": 10,
        "y = y + input(a({0}))": 6,
        "right(1:{0}) = a({1})": 2,
        send("right", count="{0}"): 2,
    }
    body = mixed(n, weights, range(1, 65), rng)
    return program(body, both(), declared="integer :: a(64)")
