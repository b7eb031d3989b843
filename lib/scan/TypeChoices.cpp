#include "scan/TypeChoices.h"
#include "checkout/FortranText.h"
#include "mpi/Predefined.h"
#include "support/FortranFlags.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;
using namespace mpitc::scan;

/// No buffer is a container, or a pointer to a function.
static bool mayBeData(const Alias &Declared) {
  return is_contained(Declared.Meaning, "complex") ||
         standsForFortranType(Declared.Name, Declared.Meaning) ||
         !(is_contained(Declared.Meaning, "<") ||
           (!Declared.IsDatatype && is_contained(Declared.Meaning, "(")));
}

/// Each pair of declarations that give one name two meanings.
static void
forEachRivalry(const SourceText &File,
               function_ref<void(const Alias &Own, const Alias &Rival)> Visit) {
  // More of one name are those of different classes or functions.
  constexpr size_t MostOfOneName = 32;
  if (File.Branches.empty())
    return;
  MapVector<StringRef, SmallVector<const Alias *, 2>> ByName;
  for (const Alias &Each : File.Aliases)
    if (mayBeData(Each))
      ByName[Each.Name].push_back(&Each);
  for (const auto &All : make_second_range(ByName))
    for (const Alias *Own : ArrayRef(All).take_front(MostOfOneName))
      for (const Alias *Rival : ArrayRef(All).take_front(MostOfOneName))
        if (Rival->In && Own->In != Rival->In &&
            Own->Meaning != Rival->Meaning &&
            (!(Own->IsVariable || Rival->IsVariable) ||
             (Own->In && &Own->In->first() == &Rival->In->first())))
          Visit(*Own, *Rival);
}

std::vector<TypeChoice> scan::findTypeChoices(const SourceText &File,
                                              const Trace &Unit) {
  std::vector<TypeChoice> Found;
  forEachRivalry(File, [&](const Alias &Own, const Alias &Rival) {
    if (Unit.takes(Own.In) && !Unit.takes(Rival.In))
      Found.push_back({Own.Name, Own.IsDatatype, Rival.In, &File});
  });
  for (const Directive &Each : File.Directives)
    if (Each.definesDefault() && !Each.Value.empty() &&
        isTypeValue(Each.Value.front()) && Unit.takes(Each.In))
      Found.push_back(
          {Each.Name, Each.Value.front().starts_with("MPI_"), nullptr, &File});
  return Found;
}

bool scan::isTypeValue(StringRef Value) {
  return namesScalar(Value.split(' ').first) || mpi::findPredefined(Value) ||
         standsForFortranType("", Value.take_while(isAlpha));
}

bool scan::isKindValue(StringRef Value) {
  return is_contained(
      {"4", "8", "16", "real32", "real64", "real128", "int32", "int64"}, Value);
}

std::vector<StringRef> scan::findDifferences(const SourceText &A,
                                             const SourceText &B) {
  StringMap<std::set<Tokens>> Meanings;
  for (const Alias &Each : A.Aliases)
    Meanings[Each.Name].insert(Each.Meaning);
  std::vector<StringRef> Names;
  for (const Alias &Each : B.Aliases)
    if (const auto Found = Meanings.find(Each.Name);
        Found != Meanings.end() && !Found->second.contains(Each.Meaning))
      Names.push_back(Each.Name);
  return Names;
}

StringSet<> scan::findDecidingMacros(const Checkout &Project) {
  StringSet<> Names, InFortranTypes;
  for (const SourceText *File : Project.sources())
    for (const Alias &Each :
         File->IsFortran ? ArrayRef(File->Aliases) : ArrayRef<Alias>())
      InFortranTypes.insert(Each.Meaning.begin(), Each.Meaning.end());
  for (const SourceText *File : Project.sources())
    forEachRivalry(*File, [&](const Alias &, const Alias &Rival) {
      for (const StringRef Name : Rival.In->macros())
        Names.insert(Name);
    });
  for (const auto &[Name, Offers] : Project.hints().Offers)
    if (changesKinds(Name) || any_of(Offers, [&](const Offer &Each) {
          return Each.Value && (isTypeValue(*Each.Value) ||
                                (isKindValue(*Each.Value) &&
                                 InFortranTypes.contains(Name.lower())));
        }))
      Names.insert(Name);
  return Names;
}
