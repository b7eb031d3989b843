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

void mpitc::frontend::logReading(ParseWatcher &Parse, ir::Reading &Into) {
  Parse.preprocessor().addPPCallbacks(
      std::make_unique<ReadingLog>(Parse, Into));
}
