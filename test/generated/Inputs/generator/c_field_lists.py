"""Collects a struct type's arrays in an object, by one call for each block."""

from .c_records import address_of, designator, type_name
from .datatypes import Constructor, Datatype, Offsets
from .plans import Plan
from .scalars import Language
from .text import Lines

IN_C = """struct {name} {{
  int used, lengths[32];
  MPI_Aint offsets[32];
  MPI_Datatype types[32];
}};
static inline void add_to_{name}(struct {name} *list, const void *record,
                                 const void *member, int length, MPI_Datatype type) {{
  MPI_Aint start, address;
  MPI_Get_address(record, &start);
  MPI_Get_address(member, &address);
  {width} base = start;
  list->lengths[list->used] = length;
  list->offsets[list->used] = {offset};
  list->types[list->used++] = type;
}}"""
IN_CXX = """template <class Record> struct {name} {{
  Record record;
  std::vector<int> lengths;
  std::vector<MPI_Aint> offsets;
  std::vector<MPI_Datatype> types;
  template <class Member, class Owner>
  {name} &add(Member Owner::*member, int length, MPI_Datatype type) {{
    MPI_Aint start, address;
    MPI_Get_address(&record, &start);
    MPI_Get_address(&(record.*member), &address);
    {width} base = start;
    lengths.push_back(length);
    offsets.push_back({offset});
    types.push_back(type);
    return *this;
  }}
}};"""


def suits(plan: Plan, datatype: Datatype) -> bool:
    by_address = datatype.offsets in (Offsets.IN_PLACE, Offsets.ABSOLUTE)
    is_struct = datatype.constructor is Constructor.STRUCT
    return by_address and is_struct and not plan.from_bottom


class FieldList:
    """Stands in for c_arrays.Arrays."""

    def __init__(self, plan: Plan, datatype: Datatype, types: list[str]) -> None:
        self._plan = plan
        self._datatype = datatype
        self._name = f"{datatype.name}_fields@"
        self._entries = [
            (block.path, f"{1 if block.wrapper else block.count}, {element}")
            for block, element in zip(datatype.blocks, types)
        ]
        self._member_pointers = plan.language is Language.CXX and not any(
            "." in designator(block.path) for block in datatype.blocks
        )

    @property
    def definition(self) -> str:
        absolute = self._datatype.offsets is Offsets.ABSOLUTE
        return (IN_CXX if self._member_pointers else IN_C).format(
            name=self._name,
            width="int" if self._datatype.narrow_base else "MPI_Aint",
            offset="address" if absolute else "address - base",
        )

    @property
    def arguments(self) -> str:
        count, data = "list.used", ""
        if self._member_pointers:
            count, data = "(int)list.types.size()", ".data()"
        arrays = [f"list.{name}{data}" for name in ("lengths", "offsets", "types")]
        return ", ".join([count + " + 1" * self._datatype.extra_entries, *arrays])

    def statements(self) -> Lines:
        record = type_name(self._plan, self._datatype.record)
        if self._member_pointers:
            calls = (
                f".add(&{record}::{designator(path)}, {rest})"
                for path, rest in self._entries
            )
            return [f"{self._name}<{record}> list;", f"list{''.join(calls)};"]
        lines = [f"{record} sample;", f"struct {self._name} list;", "list.used = 0;"]
        for path, rest in self._entries:
            member = address_of(self._plan, "sample", path)
            lines.append(f"add_to_{self._name}(&list, &sample, {member}, {rest});")
        return lines

    def release(self) -> Lines:
        return []
