#include "rules/Fixes.h"
#include "mpi/CTypes.h"
#include "rules/Wording.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::CallFact;
using llvm::StringRef;
using mpi::Role;

static const mpi::Predefined *predefinedForFortran(const layout::Type &Scalar) {
  static constexpr std::pair<StringRef, StringRef> Usual[] = {
      {"real(8)", "DOUBLE_PRECISION"}, {"complex(8)", "DOUBLE_COMPLEX"}};
  for (const auto &[Type, Name] : Usual)
    if (Scalar.Canonical == Type)
      return mpi::findPredefined(("MPI_" + Name).str());
  const auto [Name, Kind] = StringRef(Scalar.Canonical).split('(');
  // The names for LOGICAL's kinds are too new to be in every library.
  if (Name == "logical" && !Kind.empty())
    return nullptr;
  return mpi::findPredefined("MPI_" + Name.upper() +
                             (Kind.empty() ? "" : std::to_string(Scalar.Size)));
}

const mpi::Predefined *rules::predefinedFor(const layout::Type &Scalar) {
  if (Scalar.isFortran())
    return Scalar.Canonical == "real(10)" || Scalar.Canonical == "complex(10)"
               ? nullptr
               : predefinedForFortran(Scalar);
  StringRef Alias = Scalar.Name;
  Alias.consume_front("std::");
  const mpi::Predefined *Named = mpi::predefinedForTypedef(Alias);
  return Named ? Named : mpi::predefinedForBuiltin(Scalar.Canonical);
}

const ir::Literal *rules::spellingOfElement(const flow::Datatype &Type) {
  for (const flow::Datatype *Inner = &Type; Inner && Inner->Built;) {
    const flow::Argument *Old = Inner->Built->find(Role::OldType);
    Inner = Old ? Old->datatype() : nullptr;
    if (Inner && Inner->Named)
      return Old->Spelled;
  }
  return nullptr;
}

static std::optional<Fix> replaceSpan(const CallFact &Call, ir::Span Old,
                                      const std::string &New) {
  if (!Old.isEditable())
    return std::nullopt;
  // A template's own text serves its other instantiations too.
  for (const flow::Activation *A = Call.In; A; A = A->Caller)
    if (A->Of->IsInstantiation &&
        llvm::any_of(A->Of->Literals, [&](const ir::Literal &L) {
          return L.Written.key() == Old.key();
        }))
      return std::nullopt;
  return Fix{"use " + New, false, {{Old, New}}};
}

std::optional<Fix> rules::replace(const CallFact &Call, const ir::Literal *Old,
                                  const std::string &New) {
  return Old ? replaceSpan(Call, Old->Written, New) : std::nullopt;
}

std::optional<Fix> rules::replaceType(const CallFact &Call,
                                      const ir::Literal *Old,
                                      const layout::Type &Scalar) {
  // A helper that maps kinds to types, or a global, is right for other uses.
  bool IsOwn = false;
  for (const flow::Activation *A = Call.In; A && Old; A = A->Caller)
    IsOwn |= llvm::any_of(A->Of->Literals,
                          [&](const ir::Literal &L) { return &L == Old; });
  const mpi::Predefined *Right = predefinedFor(Scalar);
  return Right && IsOwn ? replace(Call, Old, Right->Name.str()) : std::nullopt;
}

std::optional<Fix> rules::replaceArgument(const CallFact &Call, int Position,
                                          const std::string &New) {
  if (Call.In->Of->IsInstantiation)
    return std::nullopt;
  return replaceSpan(Call, Call.Site->Arguments[Position].Written, New);
}

std::string rules::parenthesise(StringRef Expression) {
  const bool IsSimple = llvm::all_of(Expression, [](char C) {
    return llvm::isAlnum(C) || StringRef("_.").contains(C);
  });
  return IsSimple ? Expression.str() : "(" + Expression.str() + ")";
}

std::string rules::dereference(StringRef Pointer) {
  // `&a + 1` is not the address of `a + 1`.
  if (Pointer.starts_with("&") && !Pointer.rsplit(']').second.contains('+') &&
      (Pointer.contains(']') || !Pointer.contains('+')))
    return Pointer.drop_front().trim().str();
  return "*" + parenthesise(Pointer);
}

bool rules::isNameable(const layout::Type &Type) {
  return !Type.isFortran() && !StringRef(Type.Name).contains('(');
}

std::optional<ir::Edit>
rules::afterConstructor(const CallFact &Built,
                        llvm::ArrayRef<std::string> Statements) {
  const ir::Surroundings &Around = Built.Site->Around;
  const int Output = Built.routine().find(Role::NewType);
  if (Output == mpi::Absent || !Around.IsAlone ||
      !Around.Statement.isEditable() ||
      !Built.Site->Arguments[Output].Written.isEditable())
    return std::nullopt;
  const std::string &Pointer = Built.Site->Arguments[Output].Text;
  std::string Text;
  for (StringRef Statement : Statements) {
    Text += Around.LineBreak;
    while (!Statement.empty()) {
      if (Statement.consume_front("{0}")) {
        Text += Pointer;
      } else if (Statement.consume_front("{1}")) {
        Text += dereference(Pointer);
      } else {
        Text += Statement.front();
        Statement = Statement.drop_front();
      }
    }
  }
  return ir::Edit{Around.Statement.end(), Text};
}

std::vector<std::string> rules::resizeStatements(StringRef Lower,
                                                 StringRef Extent) {
  // A block of its own, as C++ lets no goto pass a declaration with a value.
  return {"{", "  MPI_Datatype unresized = {1};",
          ("  MPI_Type_create_resized(unresized, " + Lower + ", " + Extent +
           ", {0});")
              .str(),
          "  MPI_Type_free(&unresized);", "}"};
}
