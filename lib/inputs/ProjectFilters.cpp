#include "inputs/ProjectFilters.h"
#include "frontend/clang/Suppressions.h"
#include "support/Encoding.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::inputs;
using diagnostics::Finding;

/// The files of the scan, in the form in which clang-tidy reads their comments.
struct ProjectFilters::Comments {
  explicit Comments(FileStore &Files) : Files(Files) {}
  SourceLocation locate(ir::Span Where);

  FileStore &Files;
  IgnoringDiagConsumer Ignored;
  compat::Diagnostics Reported{Ignored};
  FileManager Manager{{}, llvm::makeIntrusiveRefCnt<FileView>(Files, "/")};
  SourceManager Sources{Reported.engine(), Manager};
  mpitc::frontend::NoLintComments NoLint{Sources};
  llvm::StringMap<FileID> Ids;
};

SourceLocation ProjectFilters::Comments::locate(ir::Span Where) {
  const auto [Known, IsNew] = Ids.try_emplace(Where.File->Path);
  if (const OptionalFileEntryRef File =
          IsNew ? Manager.getOptionalFileRef(Where.File->Path) : std::nullopt) {
    // To clang-tidy this would be one line, and one NOLINT would hide it all.
    if (const auto Text = Files.read(File->getName());
        Text && hasOnlyCarriageReturns(*Text))
      Sources.overrideFileContents(
          *File, llvm::MemoryBuffer::getMemBufferCopy(
                     llvm::join(llvm::split(*Text, '\r'), "\n")));
    Known->second = Sources.createFileID(*File, {}, SrcMgr::C_User);
  }
  return Known->second.isValid()
             ? Sources.getComposedLoc(Known->second, Where.Offset)
             : SourceLocation();
}

ProjectFilters::ProjectFilters(ArrayRef<ir::Unit *> Units, Settings &Configured,
                               const Exclusions &Excluded, FileStore &Files)
    : Configured(Configured), Excluded(Excluded),
      Texts(std::make_unique<Comments>(Files)) {
  for (const ir::Unit *U : Units)
    for (const ir::SourceFile &File : U->Files)
      Owners[&File] = U;
}

ProjectFilters::~ProjectFilters() = default;

bool ProjectFilters::isEnabled(const Finding &Found) {
  return Configured.isEnabled(checkName(Found.Check, Found.Severity),
                              sourceOf(Found));
}

void ProjectFilters::dropExcluded(diagnostics::Results &Checked) {
  auto IsExcluded = [&](const auto &Item) { return isExcluded(Item.Where); };
  llvm::erase_if(Checked.Calls, IsExcluded);
  llvm::erase_if(Checked.Types, IsExcluded);
}

std::vector<Finding> ProjectFilters::select(std::vector<Finding> All) {
  std::vector<Finding> Shown = selectFindings(std::move(All), *this);
  for (Finding &Found : Shown)
    Found.IsError = Configured.isError(checkName(Found.Check, Found.Severity),
                                       sourceOf(Found));
  return Shown;
}

bool ProjectFilters::isExcluded(ir::Span Place) {
  return Place.File && Excluded.covers(Place.File->Path);
}

bool ProjectFilters::isInView(ir::Span Place, const Finding &Found) {
  return Place.File->Path == sourceOf(Found) ||
         Configured.showsHeader(Place.File->Path, Place.File->IsSystem,
                                sourceOf(Found));
}

bool ProjectFilters::hasNoLint(ir::Span Place, StringRef Check) {
  const bool IsSilenced = Texts->NoLint.silence(Texts->locate(Place), Check);
  for (const tooling::Diagnostic &Mistake :
       std::exchange(Texts->NoLint.Mistakes, {}))
    if (!isExcluded(Place))
      Configured.addProblem(Mistake.Message.FilePath + ": " +
                            Mistake.Message.Message);
  return IsSilenced;
}
