// Compares type signatures, the flat sequences of basic types that a send and
// its receive must share, without expanding them.

#ifndef MPITC_TYPEMAP_SIGNATURE_H
#define MPITC_TYPEMAP_SIGNATURE_H

#include "typemap/Typemap.h"

namespace mpitc::typemap {

/// Count copies of a type. An unknown count, here or inside the type, stands
/// for at least one copy.
struct Message {
  Number Count;
  const Typemap *Type = nullptr;
};

struct Comparison {
  enum class Outcome : uint8_t {
    /// Also the outcome where either side holds MPI_PACKED.
    Unknown,
    Equal,
    /// The first message is a proper prefix of the second.
    Shorter,
    /// The second is a proper prefix of the first.
    Longer,
    /// The element at Position is First in one and Second in the other.
    Different,
  };
  Outcome Kind = Outcome::Unknown;
  int64_t Position = 0;
  const mpi::Predefined *First = nullptr, *Second = nullptr;
};

/// Elements match by name: MPI_LONG differs from MPI_INT64_T.
Comparison compareSignatures(Message A, Message B);

/// How many basic elements a message holds; a pair counts as two.
Number countElements(Message M);

} // namespace mpitc::typemap

#endif // MPITC_TYPEMAP_SIGNATURE_H
