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
  auto Add = [&](StringRef Path, ArrayRef<Range> Ranges, bool IsRead) {
    const ErrorOr<StringRef> Text = Files.read(Path);
    if (!Text || Ranges.empty())
      return;
    const checkout::CallFinder Calls(Path, *Text);
    for (const auto [Begin, End] : Ranges)
      for (const checkout::CallSite &Site : Calls.find(Wrappers, Begin, End))
        Found.push_back(
            {Path, Site, IsRead ? std::optional(Begin) : std::nullopt});
  };
  for (const auto &[Path, Ranges] : Skipped)
    Add(Path, Ranges, /*IsRead=*/true);
  for (const StringRef Path : Others)
    if (!hasRead(Path))
      Add(Path, Range{0, UINT32_MAX}, /*IsRead=*/false);
  std::ranges::sort(Found, {}, [](const SkippedCall &Call) {
    return std::pair(Call.Path, Call.Site.Offset);
  });
  return Found;
}
