// A polynomial hash of a sequence, modulo the prime 2^127 - 1. The hash of a
// concatenation or a repetition follows from those of its parts, so sequences
// far too long to write down can be compared. Different fingerprints prove
// that sequences differ; equal ones are wrong with a chance near length/2^127.

#ifndef MPITC_TYPEMAP_FINGERPRINT_H
#define MPITC_TYPEMAP_FINGERPRINT_H

#include <cstdint>

namespace mpitc::typemap {

class Fingerprint {
public:
  using Wide = __uint128_t;

  /// Of the empty sequence.
  Fingerprint() = default;
  /// Of a sequence of one.
  explicit Fingerprint(uint64_t Letter) : Hash(Letter), Shift(Base) {}

  Fingerprint then(const Fingerprint &Next) const {
    Fingerprint Both;
    Both.Hash = reduce(product(Hash, Next.Shift) + Next.Hash);
    Both.Shift = product(Shift, Next.Shift);
    return Both;
  }

  Fingerprint times(Wide Count) const {
    Fingerprint All;
    for (Fingerprint Power = *this; Count != 0; Count >>= 1) {
      if (Count & 1)
        All = All.then(Power);
      Power = Power.then(Power);
    }
    return All;
  }

  bool operator==(const Fingerprint &) const = default;

private:
  static constexpr Wide Prime = (Wide(1) << 127) - 1;
  /// Arbitrary, but fixed so that every run gives the same answers.
  static constexpr Wide Base =
      Wide(0x243f6a8885a308d3) << 64 | Wide(0x13198a2e03707344);

  static Wide reduce(Wide Value) {
    Value = (Value & Prime) + (Value >> 127);
    return Value >= Prime ? Value - Prime : Value;
  }

  /// Multiplies by 64-bit halves; 2^128 is 2 modulo the prime.
  static Wide product(Wide A, Wide B) {
    Wide LowA = uint64_t(A), HighA = A >> 64;
    Wide LowB = uint64_t(B), HighB = B >> 64;
    Wide Middle = LowA * HighB + HighA * LowB;
    Wide Low = reduce(reduce(LowA * LowB) + reduce(Middle << 64));
    return reduce(Low + reduce(2 * (HighA * HighB + (Middle >> 64))));
  }

  Wide Hash = 0;
  /// Base to the power of the length.
  Wide Shift = 1;
};

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_FINGERPRINT_H
