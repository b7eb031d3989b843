// The tokens of a text in all its branches, without a preprocessor.

#ifndef MPITC_CHECKOUT_RAWTOKENS_H
#define MPITC_CHECKOUT_RAWTOKENS_H

#include "clang/Lex/Lexer.h"

namespace mpitc::checkout {

class RawTokens {
public:
  /// \p Text must be followed by a zero byte.
  explicit RawTokens(llvm::StringRef Text, size_t From = 0)
      : Text(Text),
        Raw({}, options(), Text.begin(), Text.begin() + From, Text.end()) {
    advance();
  }

  void advance() { Raw.LexFromRawLexer(Next); }
  /// Goes on at \p Offset, which counts as the start of a line.
  void seek(uint32_t Offset) {
    Raw.seek(Offset, /*IsAtStartOfLine=*/true);
    advance();
  }
  bool atEnd() const { return Next.is(clang::tok::eof); }
  bool beginsLine() const { return Next.isAtStartOfLine() || atEnd(); }
  bool beginsDirective() const { return is(clang::tok::hash) && beginsLine(); }
  bool is(clang::tok::TokenKind Kind) const { return Next.is(Kind); }
  bool followsSpace() const { return Next.hasLeadingSpace(); }
  uint32_t offset() const {
    return Raw.getBufferLocation() - Text.begin() - Next.getLength();
  }
  llvm::StringRef spelling() const {
    return Text.substr(offset(), Next.getLength()).ltrim("\\\r\n");
  }
  /// Empty unless it is an identifier or a keyword.
  llvm::StringRef name() const {
    return is(clang::tok::raw_identifier) ? spelling() : "";
  }

private:
  static const clang::LangOptions &options() {
    static const clang::LangOptions Latest = [] {
      clang::LangOptions Options;
      std::vector<std::string> Includes;
      clang::LangOptions::setLangDefaults(Options, clang::Language::CXX, {},
                                          Includes,
                                          clang::LangStandard::lang_gnucxx23);
      return Options;
    }();
    return Latest;
  }

  const llvm::StringRef Text;
  clang::Lexer Raw;
  clang::Token Next;
};

} // namespace mpitc::checkout

#endif // MPITC_CHECKOUT_RAWTOKENS_H
