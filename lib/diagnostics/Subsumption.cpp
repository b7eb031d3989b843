#include "diagnostics/Subsumption.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::diagnostics;
using enum Check;
using Form = Topic::Form;

template <typename... Checks> static constexpr uint32_t setOf(Checks... Each) {
  return ((1U << llvm::to_underlying(Each)) | ...);
}

namespace {
struct Row {
  uint32_t Explainers;
  /// The mildest level at which they explain.
  Level From;
  uint32_t Explained;
  /// The gravest level that is explained.
  Level UpTo;
  Form Shared;
};
} // namespace

constexpr uint32_t WrongElements =
    setOf(BufferType, ForeignType, LayoutMismatch, PointerMember);
constexpr uint32_t EveryCheck = ~0U;
constexpr Level Default = Level::Default, Strict = Level::Strict;

static constexpr Row Rows[] = {
    // Sizes mean little while the elements are wrong.
    {WrongElements | setOf(ExtentMismatch), Default, setOf(BufferOverrun),
     Default, Form::Memory},
    {setOf(ExtentMismatch), Strict, setOf(BufferOverrun), Strict, Form::Stride},
    {setOf(BufferType), Default, setOf(BufferOverrun), Default, Form::Call},
    {WrongElements | setOf(ExtentMismatch, BufferOverrun), Default,
     setOf(ByteCount), Default, Form::Side},
    {setOf(BufferOverrun), Default, setOf(ByteCount), Default, Form::Call},
    // A stride that leaves its array needs no comparison with the rows.
    {setOf(BufferOverrun), Default, setOf(ExtentMismatch), Default, Form::Side},
    // An address that is followed is worse than one that is only sent.
    {setOf(PointerMember), Default, setOf(PointerMember), Strict,
     Form::Address},
    // What lies in the wrong place may well lie there twice.
    {WrongElements | setOf(AbsoluteAddress, BufferOverrun), Default,
     setOf(Overlap), Default, Form::Side},
    {setOf(ExtentMismatch), Strict, setOf(Overlap), Default, Form::Stride},
    {setOf(BufferOverrun), Strict, setOf(Overlap), Default, Form::Call},
    // The end that does not fit its own buffer is the wrong one.
    {setOf(BufferType, LayoutMismatch, ExtentMismatch), Default,
     setOf(Packing, StatusType, UserOperation, WindowType), Default,
     Form::Call},
    {setOf(BufferType, LayoutMismatch), Default, setOf(SignatureMismatch),
     Default, Form::Call},
    {setOf(BufferType), Strict, setOf(SignatureMismatch), Strict, Form::Call},
    // Calls that are paired by their text may be known to be wrong already.
    {setOf(BufferType, LayoutMismatch, SignatureMismatch), Default,
     setOf(Packing, SignatureMismatch), Default, Form::Site},
    // A type that is built wrongly is wrong wherever it is used.
    {WrongElements, Default, EveryCheck, Default, Form::Blocks},
    {WrongElements, Strict, WrongElements, Strict, Form::Blocks},
};

void Explanations::add(const Finding &Found) {
  for (const Topic &T : Found.About) {
    Known &Own = ByTopic[{T.Kind, T.Key}];
    Own.ByAny |= setOf(Found.Check);
    Own.ByDefault |= Found.Severity == Default ? setOf(Found.Check) : 0;
    Own.FirstOrder = std::min(Own.FirstOrder, T.Order);
  }
}

bool Explanations::explain(const Finding &Found) const {
  return llvm::any_of(Found.RestsOn, [&](const Topic &T) {
    const Known Others = ByTopic.lookup({T.Kind, T.Key});
    if (T.Kind == Form::Slip)
      return Others.FirstOrder < T.Order;
    return llvm::any_of(Rows, [&](const Row &R) {
      return R.Shared == T.Kind && (R.Explained & setOf(Found.Check)) &&
             R.UpTo <= Found.Severity &&
             (R.Explainers &
              (R.From == Default ? Others.ByDefault : Others.ByAny));
    });
  });
}
