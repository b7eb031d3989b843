#include "frontend/flang/read/Imports.h"
#include "frontend/flang/lower/Bindings.h"
#include "frontend/flang/read/MpiModules.h"
#include "frontend/flang/translate/Sources.h"
#include "mpi/OtherRoutines.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::fortran;

void Imports::add(const Imports &More) {
  append_range(Modules, More.Modules);
  for (const auto &[Module, Names] : More.Only)
    Only[Module].insert(Names.begin(), Names.end());
  MpiProcedures.insert(More.MpiProcedures.begin(), More.MpiProcedures.end());
  MpiTypes.insert(More.MpiTypes.begin(), More.MpiTypes.end());
  OwnTypes.insert(More.OwnTypes.begin(), More.OwnTypes.end());
}

/// The module and the other names of a USE statement; none for any other. Fixed
/// form has lost its blanks, so `user = 1` begins as one does.
static SmallVector<StringRef, 8> namesUsedBy(StringRef Statement) {
  if (!Statement.consume_front("use"))
    return {};
  Statement = Statement.ltrim();
  if (Statement.starts_with(",") || Statement.starts_with("::"))
    Statement = Statement.split("::").second.ltrim();
  const SmallVector<StringRef, 8> Names = namesIn(Statement);
  if (Names.empty() || Names[0].begin() != Statement.begin())
    return {};
  const StringRef Rest = Statement.drop_front(Names[0].size()).trim();
  return Rest.empty() || Rest.starts_with(",") ? Names
                                               : SmallVector<StringRef, 8>();
}

static void noteDeclaration(StringRef Statement, Imports &Found) {
  const bool IsProcedure = Statement.consume_front("procedure");
  if (!IsProcedure && !Statement.consume_front("type"))
    return;
  const bool IsUse = Statement.ltrim().starts_with("(");
  if (!IsUse && Statement.contains("::"))
    Statement = Statement.split("::").second;
  const SmallVector<StringRef, 8> Names = namesIn(Statement);
  if (Names.empty() || !Names[0].starts_with("mpi_"))
    return;
  if (!IsProcedure)
    (IsUse ? Found.MpiTypes : Found.OwnTypes).insert(Names[0].str());
  else if (IsUse && isCallbackInterface(Names[0]))
    Found.MpiProcedures.insert(Names[0].str());
}

Imports fortran::importsOf(StringRef Cooked) {
  Imports Found;
  while (!Cooked.empty()) {
    StringRef Statement = Cooked.take_front(Cooked.find_first_of("\n;"));
    Cooked = Cooked.substr(Statement.size() + 1);
    Statement = Statement.ltrim(" 0123456789");
    noteDeclaration(Statement, Found);
    if (Statement.consume_front("submodule") &&
        Statement.ltrim().starts_with("(") && !Statement.contains('='))
      for (const StringRef Ancestor : namesIn(Statement.split(')').first)) {
        Found.Modules.push_back(Ancestor.str());
        Found.Only[Ancestor.str()].insert(Imports::All);
      }
    const SmallVector<StringRef, 8> Names = namesUsedBy(Statement);
    if (Names.empty())
      continue;
    std::set<std::string> &Listed =
        Found.Only[Found.Modules.emplace_back(Names[0])];
    if (Names.size() < 2 || Names[1] != "only")
      Listed.insert(Imports::All);
    for (const StringRef Name : drop_begin(Names)) {
      Listed.emplace(Name);
      if (findMpiRoutine(Name) || mpi::findOtherRoutine(Name) ||
          (isMpiModule(Names[0]) && isUnlistedMpiName(Name)))
        Found.MpiProcedures.emplace(Name);
    }
  }
  if (is_contained(Found.Modules, "mpi_f08") &&
      !is_contained(Found.Modules, "mpi"))
    Found.MpiTypes.clear();
  return Found;
}
