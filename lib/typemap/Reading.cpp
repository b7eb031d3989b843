#include "typemap/Reading.h"

namespace mpitc::typemap {

void moveBounds(Reading &Type, Number Low, Number High) {
  auto [Lower, Upper, TrueLower, TrueUpper] = Type.Limits;
  Type.Limits = {add(Lower, Low), add(Upper, High), add(TrueLower, Low),
                 add(TrueUpper, High)};
  Type.Unpadded = add(Type.Unpadded, High);
}

void widenTrueBounds(Reading &Type, Number Lower, Number Upper) {
  Type.Limits.TrueLower = minimum(Type.Limits.TrueLower, Lower);
  Type.Limits.TrueUpper = maximum(Type.Limits.TrueUpper, Upper);
}

Reading resize(Reading Old, Number Lower, Number Extent) {
  Old.Limits.Lower = Lower;
  Old.Limits.Upper = Old.Unpadded = add(Lower, Extent);
  Old.LowerMarked = Old.UpperMarked = true;
  Old.Opaque = false;
  return Old;
}

} // namespace mpitc::typemap
