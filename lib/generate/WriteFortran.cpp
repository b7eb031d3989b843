// Writes one module. Fortran has no static assertion, so each check chooses the
// kind of a constant, and gives -1 if it fails. Nested types are reached
// through a sample of the outer one, as their own names may be private.

#include "generate/Refusals.h"
#include "generate/Writers.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::generate;
using fortran::Component;
using fortran::DerivedType;
using layout::Kind;

namespace {

struct Intrinsic {
  layout::Kind Kind;
  StringRef Name;
  /// A literal that a component of the type accepts.
  StringRef Zero;
  /// A function that takes no other type, and keeps the kind.
  StringRef Witness;
  /// By kind.
  std::vector<std::pair<int, StringRef>> Datatypes;
};

class Writer {
public:
  explicit Writer(const DerivedType &Root)
      : Root(Root), Refused(Root.Name, "component") {}
  Expected<std::string> write();

private:
  /// Builds \p T, of which \p Sample is an object, and returns its number.
  unsigned add(const DerivedType &T, const std::string &Sample,
               const std::string &Path);
  /// Empty if \p C is refused.
  std::string datatypeOf(const Component &C, const std::string &Sample,
                         const std::string &Path);
  /// Declares a constant of the \p Value, and returns its name.
  std::string require(StringRef What, ArrayRef<std::string> Conditions,
                      const Twine &Value);

  const DerivedType &Root;
  Refusals Refused;
  DenseMap<const DerivedType *, unsigned> Numbers;
  unsigned Built = 0, Constants = 0, MostBlocks = 0;
  std::string Imports, Checks, Body;
};

} // namespace

static const Intrinsic *intrinsicOf(const Component &C) {
  static const Intrinsic All[] = {
      {Kind::Signed,
       "integer",
       "0",
       "not",
       {{1, "MPI_INTEGER1"},
        {2, "MPI_INTEGER2"},
        {4, "MPI_INTEGER"},
        {8, "MPI_INTEGER8"}}},
      {Kind::Real,
       "real",
       "0",
       "epsilon",
       {{4, "MPI_REAL"}, {8, "MPI_DOUBLE_PRECISION"}, {16, "MPI_REAL16"}}},
      {Kind::Complex,
       "complex",
       "0",
       "conjg",
       {{4, "MPI_COMPLEX"}, {8, "MPI_DOUBLE_COMPLEX"}, {16, "MPI_COMPLEX32"}}},
      {Kind::Bool,
       "logical",
       ".false.",
       ".not. ",
       {{1, "MPI_C_BOOL"}, {4, "MPI_LOGICAL"}}},
      {Kind::Char, "character", "''", "adjustl", {{1, "MPI_CHARACTER"}}}};
  const Intrinsic *Found =
      find_if(All, [&](const Intrinsic &I) { return I.Kind == C.Category; });
  return Found == std::end(All) ? nullptr : Found;
}

static uint64_t countOf(const Component &C) {
  uint64_t Count = C.Length;
  for (const Component::Dimension &D : C.Dimensions)
    Count = SaturatingMultiply<uint64_t>(Count, D.Extent);
  return Count;
}

static bool holdsData(const DerivedType &T);

static bool holdsData(const Component &C) {
  return countOf(C) && (C.Category != Kind::Record || holdsData(*C.Record));
}

static bool holdsData(const DerivedType &T) {
  return T.HasParameters ||
         any_of(T.Components, [](const Component &C) { return holdsData(C); });
}

static std::string listOf(const Component &C,
                          int64_t Component::Dimension::*Part) {
  return join(map_range(C.Dimensions,
                        [&](const auto &D) { return std::to_string(D.*Part); }),
              ", ");
}

/// What holds of \p Whole as long as it is declared as \p C is.
static std::vector<std::string> conditionsOf(const Component &C,
                                             const std::string &Whole) {
  std::vector<std::string> All{
      formatv("size(shape({0})) == {1}", Whole, C.Dimensions.size())};
  if (!C.Dimensions.empty())
    All.push_back(formatv("all(shape({0}) == [{1}])", Whole,
                          listOf(C, &Component::Dimension::Extent)));
  if (C.Record && !C.Dimensions.empty() && countOf(C))
    All.push_back(formatv("all(lbound({0}) == [{1}])", Whole,
                          listOf(C, &Component::Dimension::Lower)));
  if (const Intrinsic *Type = intrinsicOf(C))
    All.push_back(
        formatv("kind({0}({1})) == {2}", Type->Witness, Whole, C.Kind));
  if (C.Category == Kind::Char)
    All.push_back(formatv("len({0}) == {1}", Whole, C.Length));
  return All;
}

/// The first element of \p Whole, if that is an array of records.
static std::string firstOf(const Component &C, const std::string &Whole) {
  return C.Record && !C.Dimensions.empty()
             ? Whole + "(" + listOf(C, &Component::Dimension::Lower) + ")"
             : Whole;
}

/// What begins the \p Object of type \p T, which may be null. It stands in for
/// a record, since mpi_f08 takes none that has bound procedures.
static std::string startOf(const DerivedType *T, const std::string &Object) {
  if (T)
    for (const Component &C : T->Components)
      if (holdsData(C))
        return startOf(C.Record, firstOf(C, Object + "%" + C.Name));
  return Object;
}

std::string Writer::require(StringRef What, ArrayRef<std::string> Conditions,
                            const Twine &Value) {
  const std::string Name = formatv("n{0}", ++Constants);
  Checks += formatv("    integer(merge(kind(0), -1, & ! {0} has changed\n"
                    "      {1})), parameter :: {2} = {3}\n",
                    What, join(Conditions, " .and. "), Name, Value.str());
  return Name;
}

std::string Writer::datatypeOf(const Component &C, const std::string &Sample,
                               const std::string &Path) {
  const Intrinsic *Type = intrinsicOf(C);
  if (C.IsPrivate) {
    Refused.add(Path, Refusals::Private);
  } else if (C.Category == Kind::Pointer) {
    Refused.add(Path, Refusals::Pointer);
  } else if (C.Category == Kind::Owner) {
    Refused.add(Path, "is allocatable, so its data lies outside the record");
  } else if (C.Record && C.Record->Module == "mpitc_handles") {
    Refused.add(Path, Refusals::Handle);
  } else if (C.Record) {
    if (holdsData(C))
      return formatv("built({0})", add(*C.Record, Sample, Path));
  } else if (!Type) {
    Refused.add(Path, "has a type for which MPI has no datatype");
  } else {
    for (const auto &[KindValue, Datatype] : Type->Datatypes)
      if (KindValue == C.Kind)
        return countOf(C) ? Datatype.str() : "";
    Refused.addUntyped(Path,
                       formatv("{0}(kind={1})", Type->Name, C.Kind).str());
  }
  return {};
}

unsigned Writer::add(const DerivedType &T, const std::string &Sample,
                     const std::string &Path) {
  if (const unsigned Known = Numbers.lookup(&T))
    return Known;
  if (T.HasParameters)
    Refused.add(Path, "has type parameters, so its layout is not fixed");

  std::vector<std::string> Values;
  std::string Blocks;
  unsigned Count = 0;
  for (const Component &C : T.Components) {
    const std::string Whole = Sample + "%" + C.Name,
                      Inner = Path + (Path.empty() ? "" : "%") + C.Name,
                      Datatype = datatypeOf(C, firstOf(C, Whole), Inner);
    Values.push_back(intrinsicOf(C) ? intrinsicOf(C)->Zero.str() : Whole);
    if (Datatype.empty())
      continue;
    Refused.checkCount(Inner, countOf(C));
    Blocks += formatv("    call MPI_Get_address({0}, offsets({1}))\n"
                      "    lengths({1}) = {2}\n    block_types({1}) = {3}\n",
                      startOf(C.Record, firstOf(C, Whole)), ++Count,
                      require(T.Name + "%" + C.Name, conditionsOf(C, Whole),
                              Twine(countOf(C))),
                      Datatype);
  }

  const unsigned Number = Numbers[&T] = ++Built;
  std::vector<std::string> Conditions{
      formatv("storage_size({0}, MPI_ADDRESS_KIND) / 8 == {1}_MPI_ADDRESS_KIND",
              Sample, T.Size)};
  // The constructor misses a new component even if that fits into padding.
  const bool Constructs = !T.IsPrivate && !T.IsOverloaded;
  if (Constructs || &T == &Root)
    Imports += formatv("    use {0}, only: record{1} => {2}\n", T.Module,
                       Number, T.Name);
  if (Constructs)
    Conditions.push_back(
        formatv("storage_size(record{0}({1}), MPI_ADDRESS_KIND) > 0", Number,
                join(Values, ", ")));
  MostBlocks = std::max(MostBlocks, Count);
  Body += formatv(R"(
    ! type({0})
{2}    base_address = offsets(1)
    do i = 1, {3}
      offsets(i) = MPI_Aint_diff(offsets(i), base_address)
    end do
    call MPI_Type_create_struct({3}, lengths, offsets, block_types, struct_type)
    call MPI_Type_create_resized(struct_type, 0_MPI_ADDRESS_KIND, storage_size({1}, MPI_ADDRESS_KIND) / 8, built({4}))
    call MPI_Type_free(struct_type)
)",
                  T.Name, Sample, Blocks,
                  require(T.Name, Conditions, Twine(Count)), Number);
  return Number;
}

/// Continues the long lines of \p Text, at a blank if there is one.
static std::string fold(StringRef Text) {
  constexpr size_t Width = 88;
  std::string Folded;
  for (StringRef Line : split(Text.rtrim(), '\n')) {
    while (Line.size() > Width && !Line.contains('!')) {
      const size_t Blank = Line.rfind(' ', Width);
      const bool AtBlank = Blank != StringRef::npos && Blank > Width / 4;
      Folded += Line.take_front(AtBlank ? Blank : Width);
      Folded += AtBlank ? " &\n      " : "&\n      &";
      Line = Line.drop_front(AtBlank ? Blank + 1 : Width);
    }
    Folded += Line.str() + '\n';
  }
  return Folded;
}

Expected<std::string> Writer::write() {
  if (Root.IsPrivate)
    Refused.add("", Refusals::Private);
  else if (Root.IsAbstract)
    Refused.add("", "is abstract; name a type that extends it");
  else if (!holdsData(Root))
    Refused.add("", Refusals::Empty);
  else
    add(Root, "one_record", "");
  if (Error Failed = Refused.asError())
    return Failed;

  Body += '\n';
  for (unsigned Inner = 1; Inner < Built; ++Inner)
    Body += formatv("    call MPI_Type_free(built({0}))\n", Inner);
  // No variable may be named like a module that is used, such as `types`.
  // A name has at most 63 characters.
  const StringRef Stem = StringRef(Root.Name).take_front(50);
  return fold(
      formatv(R"(! Generated by mpi-typecheck --generate from the module {0}.

module {1}_datatype_mod
  use mpi_f08
  implicit none
  private
  public :: {1}_datatype

  ! Gives a committed datatype, which the caller frees: as a type(MPI_Datatype),
  ! or as the integer of the module mpi and of mpif.h.
  interface {1}_datatype
    module procedure build_handle, build_integer
  end interface

contains

  subroutine build_handle(new_type)
{2}    type(MPI_Datatype), intent(out) :: new_type
    type(record{3}), save, target :: one_record
    type(MPI_Datatype) :: block_types({4}), built({3}), struct_type
    integer(MPI_ADDRESS_KIND) :: offsets({4}), base_address
    integer :: lengths({4}), i

    ! If one of these does not compile, generate the datatype again.
{5}{6}    new_type = built({3})
    call MPI_Type_commit(new_type)
  end subroutine

  subroutine build_integer(handle)
    integer, intent(out) :: handle
    type(MPI_Datatype) :: new_type
    call build_handle(new_type)
    handle = new_type%MPI_VAL
  end subroutine

end module
)",
              Root.Module, Stem, Imports, Built, MostBlocks, Checks, Body)
          .str());
}

Expected<std::string> generate::writeFortran(const DerivedType &Root) {
  return Writer(Root).write();
}
