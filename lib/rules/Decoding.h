// Spells out a datatype as MPI_Type_get_envelope and MPI_Type_get_contents
// would, with `?` for what is not known.

#ifndef MPITC_RULES_DECODING_H
#define MPITC_RULES_DECODING_H

#include "flow/Facts.h"

namespace mpitc::rules {

struct DecodedType {
  /// Of the constructor.
  ir::Span Where;
  std::string Name;
  /// The constructor tree, indented, each line with its line end.
  std::string Tree;
};

/// \p Built must be a constructor.
DecodedType decode(const flow::CallFact &Built);

} // namespace mpitc::rules

#endif // MPITC_RULES_DECODING_H
