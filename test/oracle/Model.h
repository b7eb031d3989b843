// What lib/typemap says of a recipe.

#ifndef MPITC_TEST_ORACLE_MODEL_H
#define MPITC_TEST_ORACLE_MODEL_H

#include "Subject.h"

namespace mpitc::oracle {

class Model {
public:
  explicit Model(const Recipe &Steps = {});

  /// Adds \p Next, unless MPI forbids its arguments or it exceeds MaxSize or
  /// MaxBound. The model is whole while no step has been refused.
  bool add(const Step &Next);
  bool isWhole() const { return Whole; }

  const typemap::Typemap &operator[](unsigned At) const { return *Types[At]; }
  const typemap::Typemap &last() const { return *Types.back(); }

  /// Of the last step. A byte that need not be copied is AnyOffset.
  Observation predict(typemap::Dialect D) const;
  static constexpr int64_t AnyOffset = INT64_MIN;

private:
  const typemap::Typemap *construct(const Step &Next);

  typemap::Factory Make{mpi::Target()};
  std::vector<const typemap::Typemap *> Types;
  bool Whole = true;
};

} // namespace mpitc::oracle

#endif // MPITC_TEST_ORACLE_MODEL_H
