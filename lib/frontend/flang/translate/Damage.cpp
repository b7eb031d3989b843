#include "frontend/flang/translate/Damage.h"
#include "flang/Semantics/tools.h"
#include "frontend/flang/translate/Translator.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::fortran;
using llvm::StringRef;

static const semantics::Scope &scopeOfNames(const semantics::Symbol &S) {
  return S.owner().IsDerivedType() ? S.owner().parent() : S.owner();
}

bool Damage::mentionsDamaged(StringRef Text, const Scope &In) {
  return !isIntact() && llvm::any_of(namesIn(Text), [&](StringRef Name) {
    const Symbol *Named = In.FindSymbol({Name.data(), Name.size()});
    return Named && !semantics::IsProcedure(*Named) && isDamaged(*Named);
  });
}

/// Takes the intrinsic type that \p Statement begins with, and its kind.
static StringRef takeType(StringRef &Statement) {
  const StringRef Whole = Statement;
  if (llvm::none_of(
          std::array{"integer", "real", "complex", "logical", "doubleprecision",
                     "double precision"},
          [&](StringRef Type) { return Statement.consume_front(Type); }))
    return {};
  Statement = Statement.ltrim(" *0123456789");
  for (int Depth = 0;
       Statement.starts_with("(") || (Depth > 0 && !Statement.empty());) {
    Depth += (Statement[0] == '(') - (Statement[0] == ')');
    Statement = Statement.drop_front();
  }
  return Whole.drop_back(Statement.size());
}

/// What \p Statement lists, if it gives types, shapes or values to names.
static StringRef listOf(StringRef Statement) {
  if (Statement.consume_front("parameter"))
    return Statement.ltrim().drop_front().drop_back(Statement.ends_with(")"));
  if (takeType(Statement).empty() &&
      llvm::none_of(
          std::array{"common", "dimension", "target"},
          [&](StringRef Word) { return Statement.consume_front(Word); }))
    return {};
  return Statement.contains("::") ? Statement.split("::").second : Statement;
}

llvm::ArrayRef<StringRef> Damage::declarationsOf(const Symbol &S) {
  const auto [Entry, IsNew] = Declarations.try_emplace(&S.owner());
  auto &ByName = Entry->second;
  if (IsNew) {
    llvm::SmallVector<StringRef, 0> All;
    llvm::SplitString(textOf(S.owner().sourceRange()), All, "\n;");
    for (StringRef Statement : All) {
      Statement = Statement.ltrim(" 0123456789").rtrim();
      if (Statement == "contains")
        break;
      const StringRef List = listOf(Statement);
      // It is an assignment to a name such as `real_part`.
      if (List.empty() ||
          (!Statement.starts_with("parameter") && !Statement.contains("::") &&
           splitList(List).size() == 1 &&
           List.rsplit(')').second.contains('=')))
        continue;
      for (const StringRef Item : splitList(List))
        for (const StringRef Name :
             namesIn(Item.take_front(Item.find_first_of("(="))))
          ByName[Name].push_back(Statement);
    }
  }
  return ByName[textOf(S.name())];
}

bool Damage::damages(StringRef Statement, const Symbol &S) {
  // What a statement declares besides is no part of this declaration.
  const StringRef List = listOf(Statement);
  const Scope &In = scopeOfNames(S);
  auto Damages = [&](StringRef Text) {
    return llvm::any_of(namesIn(Text), [&](StringRef Name) {
      const Symbol *Named = In.FindSymbol({Name.data(), Name.size()});
      return Named && !semantics::IsProcedure(*Named) &&
             (!List.empty() || Named->test(Symbol::Flag::Implicit) ||
              Places.statementAt(Named->name().begin()).begin() !=
                  Statement.begin()) &&
             isDamaged(*Named);
    });
  };
  if (List.empty())
    return Damages(Statement);
  return Damages(Statement.take_front(List.begin() - Statement.begin())) ||
         llvm::any_of(splitList(List), [&](StringRef Item) {
           const StringRef Names = Item.take_front(Item.find_first_of("(="));
           return llvm::is_contained(namesIn(Names), textOf(S.name())) &&
                  Damages(Item.drop_front(Names.size()));
         });
}

bool Damage::mayLackDeclaration(const Scope &In) {
  if (!IsIncomplete || HasUnmarkedLoss || In.IsTopLevel())
    return IsIncomplete;
  // An external procedure sees nothing of the others in its file.
  const Scope &Unit = semantics::GetTopLevelUnitContaining(In);
  const auto [Entry, IsNew] = IncompleteUnits.try_emplace(&Unit);
  if (IsNew) {
    const StringRef Text = textOf(Unit.sourceRange());
    llvm::SmallVector<StringRef, 0> All;
    llvm::SplitString(Text, All, "\n;");
    Entry->second = Unit.kind() != Scope::Kind::Subprogram ||
                    Text.contains(LostText) ||
                    llvm::any_of(All, [](StringRef Statement) {
                      return Statement.ltrim(" 0123456789").starts_with("use");
                    });
  }
  return Entry->second;
}

bool Damage::isDamaged(const Symbol &Any) {
  const Symbol &S = Any.GetUltimate();
  if (const auto [Entry, IsNew] = Known.try_emplace(&S, false); !IsNew)
    return Entry->second;
  auto Damages = [&](StringRef Statement) {
    return Statements.contains(Statement.begin()) || damages(Statement, S);
  };
  const bool IsType = S.has<semantics::DerivedTypeDetails>();
  const bool Result =
      Context.HasError(S) || S.has<semantics::UnknownDetails>() ||
      S.has<semantics::UseErrorDetails>() ||
      (S.test(Symbol::Flag::Implicit) && mayLackDeclaration(S.owner())) ||
      (!isIntact() && (IsType || S.has<semantics::ObjectEntityDetails>()) &&
       (LostNames.contains(textOf(S.name())) ||
        (IsType && S.scope() &&
         textOf(S.scope()->sourceRange()).contains(LostText)) ||
        (!S.test(Symbol::Flag::Implicit) &&
         Damages(Places.statementAt(S.name().begin()))) ||
        llvm::any_of(llvm::to_vector(declarationsOf(S)),
                     [&](StringRef Other) { return damages(Other, S); })));
  return Known[&S] = Result;
}

bool Damage::lacksOnlyShape(const Symbol &S) {
  if (S.Rank() == 0 || !S.has<semantics::ObjectEntityDetails>() ||
      S.test(Symbol::Flag::Implicit) || LostNames.contains(textOf(S.name())))
    return false;
  const Scope &In = scopeOfNames(S);
  auto IsKnown = [&](StringRef Name) {
    const Symbol *Named = In.FindSymbol({Name.data(), Name.size()});
    return Name == "kind" ||
           (Named && semantics::IsNamedConstant(*Named) && !isDamaged(*Named));
  };
  unsigned Known = 0, Unknown = 0;
  for (StringRef Statement : llvm::to_vector(declarationsOf(S)))
    if (const StringRef Type = takeType(Statement); !Type.empty())
      ++(llvm::all_of(namesIn(Type.split('(').second), IsKnown) ? Known
                                                                : Unknown);
  return Known == 1 && Unknown == 0;
}
