// Spells out a datatype as MPI_Type_get_envelope and MPI_Type_get_contents
// would, with `?` for what is not known.

#ifndef MPITC_RULES_DECODING_H
#define MPITC_RULES_DECODING_H

#include "diagnostics/Results.h"
#include "flow/domain/Facts.h"

namespace mpitc::rules {

/// \p Built must be a constructor.
diagnostics::DecodedType decode(const flow::CallFact &Built);

/// The datatypes that the calls of \p Facts are given or build, less those
/// that a call names by MPI's own constant.
std::vector<diagnostics::HandleUse> listHandles(const flow::Trace &Facts);

} // namespace mpitc::rules

#endif // MPITC_RULES_DECODING_H
