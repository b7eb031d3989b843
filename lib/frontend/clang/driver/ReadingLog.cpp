#include "frontend/clang/driver/ReadingLog.h"
#include "support/Paths.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

namespace {

class ReadingLog : public PPCallbacks {
public:
  ReadingLog(ParseWatcher &Parse, ir::Reading &Into)
      : Parse(Parse), Sources(Parse.preprocessor().getSourceManager()),
        Into(Into) {}

  bool FileNotFound(StringRef Name) override {
    if (!llvm::is_contained(Into.AbsentHeaders, Name))
      Into.AbsentHeaders.emplace_back(Name);
    if (!Parse.lacksHeader())
      defineLimits(Parse.preprocessor());
    Parse.noteAbsentHeader();
    return true;
  }
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    const OptionalFileEntryRef Ref = Sources.getFileEntryRefForID(File);
    if (Reason != LexedFileChangeReason::EnterFile || !Ref ||
        SrcMgr::isSystem(Kind) || isInMemory(Ref->getName()))
      return;
    Positions[File] = Into.Passes.size();
    Into.Passes.push_back(
        {Sources.getFileManager().getCanonicalName(*Ref).str()});
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    if (const auto Found = Positions.find(File); Found != Positions.end())
      Into.Passes[Found->second].Skipped.push_back(
          {Begin, Sources.getFileOffset(Range.getEnd())});
  }

private:
  ParseWatcher &Parse;
  const SourceManager &Sources;
  ir::Reading &Into;
  llvm::DenseMap<FileID, size_t> Positions;
};

} // namespace

void mpitc::frontend::defineLimits(Preprocessor &PP) {
  static constexpr StringRef Text = R"(
#if __has_include(<limits.h>)
#include <float.h>
#include <limits.h>
#endif
#ifndef SIZE_MAX
#define SIZE_MAX __SIZE_MAX__
#define UINTPTR_MAX __UINTPTR_MAX__
#define INT32_MAX __INT32_MAX__
#define INT64_MAX __INT64_MAX__
#define UINT32_MAX __UINT32_MAX__
#define UINT64_MAX __UINT64_MAX__
#endif
)";
  const SourceManager &Sources = PP.getSourceManager();
  if (const PreprocessorLexer *Includer = PP.getCurrentFileLexer();
      Includer && !Sources.isInSystemHeader(
                      Sources.getLocForStartOfFile(Includer->getFileID())))
    PP.EnterSourceFile(PP.getSourceManager().createFileID(
                           llvm::MemoryBufferRef(Text, "<limits>"),
                           SrcMgr::C_System, 0, 0,
                           Sources.getLocForStartOfFile(Includer->getFileID())),
                       nullptr, {});
}

void mpitc::frontend::logReading(ParseWatcher &Parse, ir::Reading &Into) {
  Parse.preprocessor().addPPCallbacks(
      std::make_unique<ReadingLog>(Parse, Into));
}
