"""Asks Clang whether a call is compiled, and what its buffers are."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import analysers
from project import Project, Unit
from routines import LAST_BUFFER
from source import Call, Source
from wrappers import Wrappers

ERROR = re.compile(r"^(?:.*?: )?(?:fatal )?error: .*", re.MULTILINE)

# In the language of clang-query.
_MATCHERS = {
    "Variable": "declRefExpr(to(varDecl(unless(hasType(referenceType())))))",
    "Object": "anyOf(memberExpr(), Variable)",
    "Array": "expr(Object, hasType(hasCanonicalType(constantArrayType())))",
    "Partial": "classTemplatePartialSpecializationDecl()",
    "Primary": "cxxRecordDecl(unless(classTemplateSpecializationDecl()), "
    "hasAncestor(classTemplateDecl()))",
    "Method": "cxxMethodDecl(ofClass(anyOf(Primary, Partial, hasAncestor(Partial))))",
    "Pattern": "anyOf(hasAncestor(functionTemplateDecl()), forCallable(Method))",
    "Compiled": "anyOf(isInTemplateInstantiation(), unless(Pattern))",
}


def _argument_matcher(position: int) -> str:
    def bound(name: str) -> str:
        return f'hasType(hasCanonicalType(qualType().bind("{name}{position}")))'

    array = f"ignoringParenImpCasts(expr(Array, {bound('object')}))"
    element = f"arraySubscriptExpr(hasBase({array}))"
    operand = (
        f"anyOf(expr(Object, {bound('object')}), {element}, "
        f"arraySubscriptExpr(hasBase(ignoringParenImpCasts({element}))))"
    )
    declared = (
        f'anyOf({array}, binaryOperator(hasOperatorName("+"), hasLHS({array})), '
        f'unaryOperator(hasOperatorName("&"), '
        f"hasUnaryOperand(ignoringParens(expr({operand})))))"
    )
    argument = f"ignoringParenCasts(expr({bound('type')}, optionally({declared})))"
    return f"optionally(hasArgument({position}, {argument}))"


def _queries(wrappers: Wrappers) -> list[str]:
    routine = 'declRefExpr(to(functionDecl(matchesName("^::MPI_"))))'
    if names := ", ".join(sorted({f'"{w.heading.name}"' for w in wrappers})):
        wrapper = f"functionDecl(hasAnyName({names}))"
        routine = (
            f"expr(anyOf({routine}, declRefExpr(to({wrapper})), "
            f"memberExpr(member({wrapper}))))"
        )
    return [
        "set bind-root false",
        "enable output print",
        *(f"let {name} {matcher}" for name, matcher in _MATCHERS.items()),
        f'let Routine {routine}.bind("routine")',
        "match callExpr(callee(expr(ignoringParenImpCasts(Routine))), Compiled, "
        + ", ".join(map(_argument_matcher, _positions(wrappers)))
        + ")",
    ]


def _positions(wrappers: Wrappers) -> range:
    lasts = [slot.last for wrapper in wrappers for slot in wrapper.slots]
    return range(max([LAST_BUFFER, *lasts]) + 1)


@dataclass
class Argument:
    """An argument, over all instantiations of its call."""

    elements: set[str] = field(default_factory=set)  # The types that it points to.
    # How many of them the variable or member holds, if the argument names one.
    declared_length: int | None = None


@dataclass(frozen=True)
class CompiledCall:
    unit: Unit
    arguments: dict[int, Argument]  # Empty for Fortran, or if Clang misses the call.


def find_compiled(
    project: Project, source: Source, call: Call, wrappers: Wrappers
) -> CompiledCall | None:
    line = source.line(call.span.start)
    place = (source.path, line, call.routine)
    for unit in sorted(
        project.readers[source.path], key=lambda u: u.file != source.path
    ):
        if source.is_fortran:
            # A bare scan is to look into every branch.
            if (
                project.is_bare
                or not source.branches(call.span.start)
                or (source.path, line) in _preprocessed_lines(project, unit)
            ):
                return CompiledCall(unit, {})
        elif arguments := _calls(project, unit, wrappers).get(place):
            return CompiledCall(unit, arguments)
        elif project.is_bare and source.code.startswith("MPI_", call.span.start):
            return CompiledCall(unit, {})
    return None


@cache
def _calls(
    project: Project, unit: Unit, wrappers: Wrappers
) -> dict[tuple[Path, int, str], dict[int, Argument]]:
    argv = [
        str(analysers.LLVM_BIN / "clang-query"),
        f"-p={project.database}",
        "--extra-arg=-w",
    ]
    argv += [f"-c={query}" for query in _queries(wrappers)]
    output = project.remembered(unit, [*argv, str(unit.file)])
    if not re.search(r"(?m)^\d+ match(es)?\.$", output) and not ERROR.search(output):
        raise RuntimeError(f"clang-query gave no answer for {unit.file}:\n{output}")
    calls: dict[tuple[Path, int, str], dict[int, Argument]] = {}
    if ERROR.search(output) and not project.is_bare:
        project.uncompilable.add(unit.file)
        return calls
    for match in output.split("\nMatch #")[1:]:
        [(file, line)] = re.findall(
            r'(?m)^(.+?):(\d+):\d+: note: "routine" binds', match
        )
        bound = dict(re.findall(r'(?m)^Binding for "(\w+)":\n(.*)', match))
        # A wrapper may be spelled as in this->Base::send<int>.
        spelled = bound["routine"]
        while (bare := re.sub(r"<[^<>]*>", "", spelled)) != spelled:
            spelled = bare
        name = re.split(r"\W", spelled.strip())[-1]
        place = ((unit.directory / file).resolve(), int(line), name.lower())
        arguments = calls.setdefault(place, defaultdict(Argument))
        for position in _positions(wrappers):
            argument = arguments[position]
            if spelling := bound.get(f"type{position}"):
                spelling = re.sub(
                    r"\b(const|volatile|_*restrict)\b|\[.*?\]|\(\*\)", "", spelling
                )
                argument.elements.add(spelling.strip().removesuffix("*").strip())
            if declared := bound.get(f"object{position}"):
                length = math.prod(map(int, re.findall(r"\[(\d+)\]", declared)))
                argument.declared_length = max(length, argument.declared_length or 0)
    return calls


@cache
def _preprocessed_lines(project: Project, unit: Unit) -> set[tuple[Path, int]]:
    """The lines of a Fortran unit that the preprocessor keeps."""
    argv = [str(analysers.LLVM_BIN / "clang"), "-E", "-traditional-cpp", "-xc", "-w"]
    argv += ["-D__GFORTRAN__", *(w for w in unit.arguments if w[:2] in ("-D", "-U"))]
    argv += [f"-I{folder}" for folder in unit.include_folders]
    kept, file, line = set(), unit.file, 1
    for text in project.remembered(unit, [*argv, str(unit.file)]).split("\n"):
        if marker := re.match(r'# (\d+) "(.*)"', text):
            file, line = Path(marker[2]), int(marker[1])
            continue
        if text.strip():
            kept.add((file, line))
        line += 1
    return kept
