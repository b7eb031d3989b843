#include "project/PreprocessorLimits.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::project;

// Each takes a few seconds. Libraries that compute with the preprocessor
// need much more than other code does.

/// For one use of a macro in a file: those within it, and what comes of them.
static constexpr unsigned MostExpansions = 10'000'000, MostTokens = 3'000'000;
static constexpr unsigned MostIncludes = 500'000;

namespace {

class Counter : public PPCallbacks {
public:
  Counter(const Compiler &Clang, const Preprocessor &PP)
      : Clang(Clang), PP(PP) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Name.getLocation().isFileID()) {
      Use = Name.getLocation();
      Expansions = 0;
      TokensBefore = PP.getTokenCount();
    } else if (++Expansions > MostExpansions) {
      exceed(Use, "this macro expands more macros", MostExpansions);
    } else if (PP.getTokenCount() - TokensBefore > MostTokens) {
      exceed(Use, "this macro expands to more tokens", MostTokens);
    }
  }
  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation From) override {
    if (Reason == LexedFileChangeReason::EnterFile && ++Includes > MostIncludes)
      exceed(From, "more files are included", MostIncludes);
  }

private:
  void exceed(SourceLocation Where, StringRef What, unsigned Limit) {
    Clang.abandon(Where,
                  llvm::formatv("{0} than the limit of {1:N}", What, Limit));
  }

  const Compiler &Clang;
  const Preprocessor &PP;
  SourceLocation Use;
  unsigned Expansions = 0, TokensBefore = 0, Includes = 0;
};

} // namespace

void project::limitPreprocessor(const Compiler &Clang, Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Counter>(Clang, PP));
}
