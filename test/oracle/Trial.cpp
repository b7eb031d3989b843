#include "Trial.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::ArrayRef;
using llvm::formatv;

namespace mpitc::oracle {

/// The position of the first byte that was not taken as expected.
static std::optional<size_t> firstAstray(ArrayRef<int64_t> Expected,
                                         ArrayRef<int64_t> Seen) {
  auto [Left, Right] =
      std::ranges::mismatch(Expected, Seen, [](int64_t Wanted, int64_t Taken) {
        return Wanted == Model::AnyOffset || Wanted == Taken;
      });
  if (Left == Expected.end() && Right == Seen.end())
    return std::nullopt;
  return Left - Expected.begin();
}

Trial::Trial(const Recipe &Steps)
    : Steps(Steps), Types(Steps), Expected(Types.predict(subject::dialect())),
      Seen(subject::observe(Steps)) {
  if (Seen.Failed != Failure::None)
    Differences.push_back(Seen.Failed == Failure::Crash ? Difference::Crash
                                                        : Difference::Refusal);
  if (!Seen.Limits.Lower)
    return;
  const typemap::Bounds &Wanted = Expected.Limits, &Got = Seen.Limits;
  if (Expected.Size != Seen.Size)
    Differences.push_back(Difference::Size);
  if (Wanted.Lower != Got.Lower || Wanted.Upper != Got.Upper)
    Differences.push_back(Difference::Bounds);
  if (Wanted.TrueLower != Got.TrueLower || Wanted.TrueUpper != Got.TrueUpper)
    Differences.push_back(Difference::TrueBounds);
  if (Seen.Failed == Failure::None &&
      !std::ranges::equal(Expected.Taken, Seen.Taken, std::not_fn(firstAstray)))
    Differences.push_back(Difference::Bytes);
}

static std::string show(const Observation &Type) {
  auto Show = [](typemap::Number N) { return N ? std::to_string(*N) : "?"; };
  auto [Lower, Upper, TrueLower, TrueUpper] = Type.Limits;
  return formatv("size {0}, bounds {1} to {2}, true bounds {3} to {4}",
                 Type.Size, Show(Lower), Show(Upper), Show(TrueLower),
                 Show(TrueUpper));
}

void Trial::print(llvm::raw_ostream &Out) const {
  oracle::print(Steps, Out);
  Out << "  expected: " << show(Expected) << "\n  seen:     " << show(Seen)
      << '\n';
  if (Seen.Failed != Failure::None) {
    Out << (Seen.Failed == Failure::Crash ? "  and a crash\n"
                                          : "  and an error\n");
    return;
  }
  for (auto [Count, Wanted, Taken] :
       llvm::zip_equal(PackCounts, Expected.Taken, Seen.Taken))
    if (std::optional<size_t> At = firstAstray(Wanted, Taken)) {
      auto From = [&](ArrayRef<int64_t> Offsets) {
        Offsets = Offsets.drop_front(*At).take_front(4);
        return llvm::make_range(Offsets.begin(), Offsets.end());
      };
      Out << formatv("  packing {0}, from byte {1}: expected offsets [{2}], "
                     "seen [{3}]\n",
                     Count, *At, From(Wanted), From(Taken));
      return;
    }
}

} // namespace mpitc::oracle
