#include "frontend/clang/driver/MacroUses.h"

using namespace clang;
using namespace mpitc::frontend;

/// Much code sets these for old compilers. C++11 has made the switches of
/// <stdint.h> meaningless, and has a name for the current function.
static bool isObsoleteSwitch(StringRef Macro) {
  return Macro == "__STDC_LIMIT_MACROS" || Macro == "__STDC_CONSTANT_MACROS" ||
         Macro == "__STDC_FORMAT_MACROS" || Macro == "__func__";
}

/// Programs define these in case the library does not. Whose definition holds
/// changes no type and no integer.
static bool isCommonFallback(StringRef Macro) {
  static constexpr StringRef Names[] = {
      "DBL_EPSILON", "DBL_MAX",  "DBL_MIN", "FLT_EPSILON", "FLT_MAX", "FLT_MIN",
      "MAXDOUBLE",   "MAXFLOAT", "M_E",     "M_LN10",      "M_LN2",   "M_PI",
      "M_PI_2",      "M_PI_4",   "M_SQRT2", "NULL"};
  return llvm::is_contained(Names, Macro);
}

static void addOnce(SmallVectorImpl<unsigned> &List, unsigned Item) {
  if (List.empty() || List.back() != Item)
    List.push_back(Item);
}

MacroUses::Macro &MacroUses::macroOf(const IdentifierInfo &Name) {
  if (!Name.getFETokenInfo())
    const_cast<IdentifierInfo &>(Name).setFETokenInfo(&Macros.emplace_back());
  return *static_cast<Macro *>(Name.getFETokenInfo());
}

bool MacroUses::isExempt(const IdentifierInfo &Name) const {
  return isCommonFallback(Name.getName()) ||
         (PP.getLangOpts().CPlusPlus11 && isObsoleteSwitch(Name.getName()));
}

void MacroUses::mention(const IdentifierInfo &Name, unsigned By) {
  Macro &Known = macroOf(Name);
  if (!Known.Users.empty() && Known.Users.back() == By)
    return;
  Known.Users.push_back(By);
  // A header that asks for any of the system's will mostly get such a macro
  // from there. If not, its errors show that.
  if (Known.SetIn || (Known.Setter && (All[*Known.Setter].LacksHeader ||
                                       !SystemIncluders.contains(By))))
    addOnce(All[By].Reads, *Known.Setter);
}

void MacroUses::expand(const IdentifierInfo &Name, unsigned By) {
  mention(Name, By);
  if (Name.isStr("__COUNTER__"))
    addOnce(All[By].Reads, std::exchange(LastCounter, By).value_or(By));
  // These depend on the way from the main file.
  else if (Name.isStr("__INCLUDE_LEVEL__") || Name.isStr("__BASE_FILE__"))
    addOnce(All[By].Reads, 0);
}

bool MacroUses::test(const IdentifierInfo &Name, unsigned By,
                     llvm::SmallPtrSetImpl<const IdentifierInfo *> &Seen) {
  if (!Seen.insert(&Name).second)
    return true;
  mention(Name, By);
  const Macro Known = macroOf(Name);
  if (Known.Setter)
    addOnce(All[By].Reads, *Known.Setter);
  // No callback tells of a name in a condition that is not a macro. The system
  // only pastes suffixes to numbers.
  const MacroInfo *Definition = PP.getMacroInfo(&Name);
  return !Definition ||
         llvm::all_of(Definition->tokens(), [&](const Token &Each) {
           return Each.is(tok::identifier)
                      ? test(*Each.getIdentifierInfo(), By, Seen)
                      : Each.isNot(tok::hashhash) || !Known.SetIn;
         });
}

bool MacroUses::test(const IdentifierInfo &Name, unsigned By) {
  llvm::SmallPtrSet<const IdentifierInfo *, 8> Seen;
  return test(Name, By, Seen);
}

void MacroUses::set(const Token &Written, bool IsDefault, unsigned By) {
  const IdentifierInfo &Name = *Written.getIdentifierInfo();
  if (isExempt(Name))
    return;
  const SourceManager &Sources = PP.getSourceManager();
  const auto [File, Offset] =
      Sources.getDecomposedSpellingLoc(Written.getLocation());
  const char *Text = Sources.getBufferData(File).data();
  Macro &Known = macroOf(Name);
  // A further pass over a file leaves the macro as the first one did.
  if (!Places.insert(Text + Offset).second && Known.SetIn == Text)
    return mention(Name, By);
  for (const unsigned User : std::exchange(Known.Users, {}))
    if (User != By || !(IsDefault || Known.Setter == By))
      addOnce(All[By].Overwrites, User);
  if (Known.Setter && Known.Setter != By)
    addOnce(All[By].Overwrites, *Known.Setter);
  Known = {By, Text};
  OwnSettings.push_back({&Name, By, unsigned(All.size())});
}

void MacroUses::setInSystem(const IdentifierInfo &Name, unsigned By) {
  Macro &Known = macroOf(Name);
  if ((Known.Setter && !Known.SetIn) || isExempt(Name))
    return;
  if (!Known.Users.empty())
    LateMacros.emplace_back(Name.getName());
  for (const unsigned User : std::exchange(Known.Users, {}))
    FirstWriters.try_emplace(User, By);
  Known = {By};
}

void MacroUses::finish(const HeaderTexts &Texts) {
  llvm::DenseMap<unsigned, unsigned> FirstReaders;
  for (const auto [Name, By, Next] : OwnSettings)
    for (const unsigned File : Texts.headersWith(Name->getName())) {
      const auto Found = SystemFiles.find(File);
      if (Found == SystemFiles.end())
        continue;
      if (const unsigned Reader = Found->second; Reader < Next) {
        addOnce(All[By].Overwrites, Reader);
      } else {
        unsigned &First = FirstReaders.try_emplace(By, Reader).first->second;
        First = std::min(First, Reader);
      }
    }
  // Any later one would read that file, if it came first.
  for (const unsigned Later : SystemInclusions) {
    for (const auto [Setter, First] : FirstReaders)
      if (Later >= First)
        All[Later].Reads.push_back(Setter);
    for (const auto [User, First] : FirstWriters)
      if (Later >= First)
        All[Later].Overwrites.push_back(User);
  }
}
