"""Hard C++, in the frame of the C programs."""

from random import Random

from .c_program import both, fault, program, send
from .shape import each, lines, shape


@shape(".cpp", 900)
def template_recursion(n: int, rng: Random) -> str:
    trait = """template <int N> struct T { static MPI_Datatype get() { return T<N - 1>::get(); } };
template <> struct T<0> { static MPI_Datatype get() { return MPI_DOUBLE; } };"""
    return program(both(f"T<{n}>::get()"), before=trait)


@shape(".cpp", 5000)
def template_depth(n: int, rng: Random) -> str:
    nest = (
        "template <int N> struct T : T<N - 1> {}; template <> struct T<0> { long a; };"
    )
    return program(f"T<{n}> deep{{}};", both(wrong="&deep.a"), before=nest)


@shape(".cpp", 5000)
def instantiations(n: int, rng: Random) -> str:
    wrapper = f"template <int N, class T> void pass(T *p) {{\n{fault(send('p', 'MPI_DOUBLE'))}\n}}"
    return program(
        each(n, "pass<{}>(right);".format), "pass<0>(wrong);", before=wrapper
    )


@shape(".cpp", 26)
def doubling_type_names(n: int, rng: Random) -> str:
    """The full name of the last type has 2^n parts."""
    pairs = each(n, lambda k: f"using T{k + 1} = P<T{k}, T{k}>;")
    first = "template <class A, class B> struct P { long a; }; using T0 = int;"
    return program(f"T{n} deep{{}};", both(wrong="&deep"), before=lines(first, pairs))


@shape(".cpp", 40)
def doubling_function_types(n: int, rng: Random) -> str:
    aliases = each(n, lambda k: f"using F{k + 1} = void (*)(F{k}, F{k});")
    declared = lines("using F0 = void (*)();", aliases, f"F{n} deep;")
    return program("deep(nullptr, nullptr);", both("MPI_DOUBLE"), before=declared)


@shape(".cpp", 2000)
def fold_expression(n: int, rng: Random) -> str:
    each_one = (
        f"template <class T> void one(T *p) {{\n{fault(send('p', 'MPI_DOUBLE'))}\n}}"
    )
    fold = "template <class... T> void all(T *...p) { (one(p), ...); }"
    return program(f"all({'right, ' * n}wrong);", before=lines(each_one, fold))


@shape(".cpp", 1000)
def base_classes(n: int, rng: Random) -> str:
    first = "struct B0 { MPI_Datatype t = MPI_DOUBLE; long a = 0; };"
    chain = each(n, lambda k: f"struct B{k + 1} : B{k} {{ int m{k} = 0; }};")
    return program(f"B{n} b;", both("b.t", wrong="&b.a"), before=lines(first, chain))


@shape(".cpp", 16)
def diamonds(n: int, rng: Random) -> str:
    def level(k: int) -> str:
        return (
            f"struct L{k} : virtual D{k} {{}}; struct R{k} : virtual D{k} {{}};"
            f" struct D{k + 1} : L{k}, R{k} {{}};"
        )

    first = "struct D0 { long a = 0; };"
    return program(f"D{n} d;", both(wrong="&d.a"), before=lines(first, each(n, level)))


@shape(".cpp", 2000)
def overriders(n: int, rng: Random) -> str:
    call = send("right", "MPI_DOUBLE")
    base = "struct B { virtual void f() = 0; }; B &choose();"
    classes = each(
        n, lambda k: f"struct D{k} : B {{ void f() override {{ {call} }} }};"
    )
    return program("choose().f();", both(), before=lines(base, classes))


@shape(".cpp", 1500)
def destructors(n: int, rng: Random) -> str:
    guard = "struct G { int a = 0; ~G() { input(a); } };"
    guards = each(n, lambda k: f"G g{k}; if (input({k})) return {k};")
    return program(guards, both(), before=guard)


@shape(".cpp", 2000)
def owned_datatypes(n: int, rng: Random) -> str:
    owner = """struct O { MPI_Datatype t;
O(int n) { MPI_Type_contiguous(n, MPI_DOUBLE, &t); MPI_Type_commit(&t); }
~O() { MPI_Type_free(&t); } };"""
    uses = each(n, lambda k: f"O o{k}({k % 63 + 1}); {send('right', f'o{k}.t')}")
    return program(uses, both("o0.t"), before=owner)


@shape(".cpp", 100)
def nested_lambdas(n: int, rng: Random) -> str:
    return program("[&] {\n" * n + both(), "}();" * n)


@shape(".cpp", 2000)
def try_blocks(n: int, rng: Random) -> str:
    block = (
        f"try {{ if (input(x)) throw y; {send('right')} }} catch (int e) {{ x = e; }}"
    )
    return program(each(n, lambda k: block), both())


@shape(".cpp", 3000)
def method_chain(n: int, rng: Random) -> str:
    builder = (
        "struct S { MPI_Datatype t; S &with(MPI_Datatype u) { t = u; return *this; } };"
    )
    return program(f"t = S(){'.with(t)' * n}.t;", both(), before=builder)


@shape(".cpp", 3000)
def vectors(n: int, rng: Random) -> str:
    def one(k: int) -> str:
        return f"std::vector<double> v{k}({k + 1}); {send(f'v{k}.data()', count=k + 1)}"

    last = fault(send("v0.data()", count=2))
    return program(each(n, one), last, before="#include <vector>")


@shape(".cpp", 10000)
def push_backs(n: int, rng: Random) -> str:
    return program(
        "std::vector<long> v;",
        each(n, "v.push_back({});".format),
        send("v.data()", "MPI_LONG", n),
        both(wrong="v.data()"),
        before="#include <vector>",
    )


@shape(".cpp", 1)
def huge_objects(n: int, rng: Random) -> str:
    return program(
        "C *all = new C[1L << 40]; static C kept[1 << 24];",
        both("t", "&all[(1L << 40) - 1].a", "&kept[9].b"),
        before="struct C { double a; long b; C() : a(0), b(input(0)) {} };",
    )


@shape(".cpp", 100000)
def constant_evaluation(n: int, rng: Random) -> str:
    slow = f"constexpr int slow(int s) {{ for (int i = 0; i < {n}; i++) s ^= i; return s & 1; }}"
    return program(
        each(200, lambda k: send("right", count=f"slow({k})")), both(), before=slow
    )
