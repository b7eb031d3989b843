#include "frontend/clang/driver/HeaderTexts.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace mpitc::frontend;

std::optional<ArrayRef<HeaderTexts::Directive>>
HeaderTexts::directivesOf(StringRef Path) {
  auto [Known, IsNew] = ByPath.try_emplace(Path);
  Scanned &Own = Known->second;
  if (IsNew) {
    const llvm::ErrorOr<StringRef> Text = Files.read(Path);
    Own.Failed = !Text || scanSourceForDependencyDirectives(*Text, Own.Tokens,
                                                            Own.Directives);
  }
  return Own.Failed ? std::nullopt : std::optional(ArrayRef(Own.Directives));
}

unsigned HeaderTexts::index(StringRef Path) {
  const auto [Known, IsNew] = Numbers.try_emplace(Path, Numbers.size());
  const unsigned Number = Known->second;
  const llvm::ErrorOr<StringRef> Text = IsNew ? Files.read(Path) : StringRef();
  if (!Text || Text->empty())
    return Number;
  LangOptions Language;
  Language.LineComment = true;
  Lexer Raw({}, Language, Text->begin(), Text->begin(), Text->end());
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      if (auto &Headers = ByName[Next.getRawIdentifier()];
          Headers.empty() || Headers.back() != Number)
        Headers.push_back(Number);
  return Number;
}

ArrayRef<unsigned> HeaderTexts::headersWith(StringRef Name) const {
  const auto Found = ByName.find(Name);
  return Found == ByName.end() ? ArrayRef<unsigned>() : ArrayRef(Found->second);
}
