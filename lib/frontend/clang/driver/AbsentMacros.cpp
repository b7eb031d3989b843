#include "frontend/clang/driver/AbsentMacros.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace mpitc::frontend;

namespace {

enum class Use : uint8_t {
  Other,
  /// It stands for an attribute or a qualifier, which the analysis can spare.
  Decorates,
  /// With its arguments, it is the head of a function.
  HeadsBody,
};

class UseFinder {
public:
  UseFinder(const TokenLog &Log, const SourceManager &Sources)
      : Log(Log), Sources(Sources) {}
  /// Of the name at \p At, which may lie outside of all code and classes.
  Use classify(size_t At, bool IsOutermost) const;

private:
  template <typename... Kinds> bool is(size_t At, Kinds... Wanted) const {
    return ((Log.kindAt(At) == Wanted) || ...);
  }
  bool isBuiltinType(size_t At) const {
    return is(At, tok::kw_void, tok::kw_int, tok::kw_double, tok::kw_float,
              tok::kw_bool, tok::kw_char, tok::kw_auto);
  }
  bool beginsFunction(size_t At) const;
  bool mayStandForMembers(size_t At) const;

  const TokenLog &Log;
  const SourceManager &Sources;
};

} // namespace

static bool looksLikeMacro(const IdentifierInfo *Name) {
  return Name && Name->getLength() > 3 &&
         llvm::none_of(Name->getName(), llvm::isLower) &&
         !Name->getName().contains("PACK") &&
         !Name->getName().contains("ALIGN");
}

/// Whether a whole result type begins at \p At, and a function's name follows.
bool UseFinder::beginsFunction(size_t At) const {
  // `RESULT CALL f()` does not tell which of the two is the type.
  if (looksLikeMacro(Log.nameAt(At)))
    return false;
  unsigned Words = 0;
  for (int Depth = 0;; ++At) {
    if (is(At, tok::kw_operator))
      return Words > 0;
    if (is(At, tok::eof, tok::semi, tok::l_brace, tok::r_brace, tok::equal,
           tok::l_paren))
      return is(At, tok::l_paren) && is(At - 1, tok::identifier) && Words > 1;
    Depth += int(is(At, tok::less)) - int(is(At, tok::greater)) -
             (2 * int(is(At, tok::greatergreater)));
    Words += Depth == 0 && !is(At - 1, tok::coloncolon) &&
             (isBuiltinType(At) ||
              is(At, tok::identifier, tok::kw_long, tok::kw_unsigned));
  }
}

/// On a line of its own, a macro may as well declare something.
bool UseFinder::mayStandForMembers(size_t At) const {
  const StringRef Name = Log.nameAt(At)->getName();
  return Sources.getExpansionLineNumber(Log.tokens()[At].Where) !=
             Sources.getExpansionLineNumber(Log.tokens()[At + 1].Where) &&
         llvm::none_of(
             std::array{"API", "DEVICE", "EXPORT", "FUNCTION", "INLINE"},
             [&](StringRef Word) { return Name.contains(Word); });
}

Use UseFinder::classify(size_t At, bool IsOutermost) const {
  if (is(At + 1, tok::l_paren)) {
    const auto Ends = IsOutermost && is(At - 1, tok::eof, tok::semi,
                                        tok::l_brace, tok::r_brace)
                          ? Log.argumentEnds(At)
                          : SmallVector<size_t, 8>();
    // Old C may leave out the result type, and Clang reads that by itself.
    return !Ends.empty() && is(Ends.back() + 1, tok::l_brace) &&
                   std::any_of(&Log.tokens()[At], &Log.tokens()[Ends.back()],
                               [](const TokenLog::Entry &Each) {
                                 return Each.Kind == tok::string_literal ||
                                        Each.Kind == tok::numeric_constant;
                               })
               ? Use::HeadsBody
               : Use::Other;
  }
  // No type has such a name, so it may also stand before a constructor.
  if (const StringRef Name = Log.nameAt(At)->getName();
      Name.contains("INLINE") || Name.contains("HOST_DEVICE"))
    return is(At + 1, tok::identifier, tok::tilde) || beginsFunction(At + 1)
               ? Use::Decorates
               : Use::Other;
  const bool Decorates =
      is(At - 1, tok::kw_class, tok::kw_struct)
          ? is(At + 1, tok::identifier) &&
                is(At + 2, tok::colon, tok::l_brace, tok::identifier)
      : is(At - 1, tok::star) ? is(At + 1, tok::identifier)
      : isBuiltinType(At - 1)
          ? is(At + 1, tok::identifier) && is(At + 2, tok::l_paren)
          : beginsFunction(At + 1) && !mayStandForMembers(At);
  return Decorates ? Use::Decorates : Use::Other;
}

std::string mpitc::frontend::defineAbsentMacros(const TokenLog &Log,
                                                const SourceManager &Sources) {
  const UseFinder Finder(Log, Sources);
  llvm::MapVector<const IdentifierInfo *, Use> Uses;
  // The braces that are open, apart from those of namespaces and linkages.
  unsigned Depth = 0;
  bool OpensNamespace = false;
  for (const auto [At, Each] : llvm::enumerate(Log.tokens())) {
    if (Each.Kind == tok::l_brace)
      Depth += !OpensNamespace && Log.kindAt(At - 2) != tok::kw_extern;
    else if (Each.Kind == tok::r_brace)
      Depth -= Depth > 0;
    OpensNamespace =
        Each.Kind == tok::kw_namespace ||
        (OpensNamespace && (Each.Name || Each.Kind == tok::coloncolon));
    if (!looksLikeMacro(Each.Name))
      continue;
    // One use of another kind shows the name to be something else.
    const Use Here = Finder.classify(At, Depth == 0);
    if (Use &Known = Uses.try_emplace(Each.Name, Here).first->second;
        Known != Here)
      Known = Use::Other;
  }

  std::string Text;
  for (const auto &[Name, Kind] : Uses)
    if (Kind == Use::Decorates)
      Text += llvm::formatv("#define {0}\n", Name->getName());
    else if (Kind == Use::HeadsBody)
      Text += llvm::formatv("#define {0}(...) {0}_AT({0}_, __COUNTER__)\n"
                            "#define {0}_AT(A, B) {0}_JOIN(A, B)\n"
                            "#define {0}_JOIN(A, B) static void A##B(void)\n",
                            Name->getName());
  return Text;
}
