#include "rules/common/Dialects.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using typemap::Dialect;

std::optional<Verdict>
rules::weighDialects(const typemap::Typemap &Type,
                     llvm::function_ref<bool(Dialect)> IsWrong) {
  if (Type.Portable)
    return IsWrong(Dialect::Standard) ? std::optional(Verdict()) : std::nullopt;
  static constexpr llvm::StringLiteral Names[] = {"by the standard",
                                                  "in Open MPI", "in MPICH"};
  Verdict Result;
  llvm::SmallVector<llvm::StringRef, 3> Wrong;
  for (const Dialect In : typemap::AllDialects)
    if (IsWrong(In)) {
      Result.In = Wrong.empty() ? In : Result.In;
      Wrong.push_back(Names[static_cast<size_t>(In)]);
    }
  if (Wrong.empty())
    return std::nullopt;
  if (Wrong.size() < typemap::AllDialects.size())
    return Verdict{Level::Strict, Result.In,
                   ", " + llvm::join(Wrong, " and ") + " only"};
  return Result;
}
