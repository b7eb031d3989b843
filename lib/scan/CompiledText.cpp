#include "scan/CompiledText.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::scan;
using Range = ir::Reading::Range;

static std::vector<Range> intersect(ArrayRef<Range> A, ArrayRef<Range> B) {
  std::vector<Range> Both;
  while (!A.empty() && !B.empty()) {
    const Range Common{std::max(A[0].Begin, B[0].Begin),
                       std::min(A[0].End, B[0].End)};
    if (Common.Begin < Common.End)
      Both.push_back(Common);
    ArrayRef<Range> &Earlier = A[0].End < B[0].End ? A : B;
    Earlier = Earlier.drop_front();
  }
  return Both;
}

void CompiledText::add(const ir::Unit &Parsed) {
  for (const ir::Reading::Pass &Each : Parsed.Read.Passes)
    if (const auto Known = Skipped.find(Each.Path); Known != Skipped.end())
      Known->second = intersect(Known->second, Each.Skipped);
    else
      Skipped[Each.Path] = Each.Skipped;
}

bool CompiledText::covers(ir::Span Place) const {
  const auto Known = Skipped.find(std::get<StringRef>(Place.key()));
  return Known != Skipped.end() && none_of(Known->second, [&](Range Each) {
           return Each.Begin <= Place.Offset && Place.Offset < Each.End;
         });
}

std::vector<SkippedCall> CompiledText::skippedCalls(ArrayRef<StringRef> Others,
                                                    const StringSet<> &Wrappers,
                                                    FileStore &Files) const {
  std::vector<SkippedCall> Found;
  auto Add = [&](StringRef Path, std::optional<Range> Within) {
    if (const ErrorOr<StringRef> Text = Files.read(Path))
      for (const checkout::CallSite &Site :
           checkout::findCalls(*Text, Wrappers, Within ? Within->Begin : 0,
                               Within ? Within->End : Text->size()))
        Found.push_back(
            {Path, Site, Within ? std::optional(Within->Begin) : std::nullopt});
  };
  for (const auto &[Path, Ranges] : Skipped)
    for (const Range Each : Ranges)
      Add(Path, Each);
  for (const StringRef Path : Others)
    if (!hasRead(Path))
      Add(Path, std::nullopt);
  std::ranges::sort(Found, {}, [](const SkippedCall &Call) {
    return std::pair(Call.Path, Call.Site.Offset);
  });
  return Found;
}
