#include "frontend/clang/driver/LeadingDirectives.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace mpitc::frontend;

LeadingDirectives::LeadingDirectives(StringRef Source,
                                     const LangOptions &Language) {
  Lexer Raw({}, Language, Source.begin(), Source.begin(), Source.end());
  for (Token Next;;) {
    Raw.LexFromRawLexer(Next);
    End = Raw.getCurrentBufferOffset() - Next.getLength();
    if (Next.is(tok::eof) || (Next.isAtStartOfLine() && Next.isNot(tok::hash)))
      return;
    if (Next.isAtStartOfLine() || Next.hasLeadingSpace())
      Text += Next.isAtStartOfLine() ? '\n' : ' ';
    Text += Source.substr(End, Next.getLength());
  }
}
