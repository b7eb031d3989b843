// Random recipes. Numbers are small and often meet exactly, because the
// libraries' special cases lie at 0, at 1, and where blocks touch.

#ifndef MPITC_TEST_ORACLE_GENERATOR_H
#define MPITC_TEST_ORACLE_GENERATOR_H

#include "Recipe.h"

namespace mpitc::oracle {

/// The subject's predefined types that are markers, or those that are not.
std::vector<const mpi::Predefined *> offered(bool Markers);

/// A derived type that MPI allows, made of the types that the subject offers.
Recipe generate(uint64_t Seed);

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_GENERATOR_H
