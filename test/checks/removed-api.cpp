// RUN: %check %s -std=c++17
// Removed routines in templates and members, and the C++ bindings.
#include <mpi.h>

template <typename T> MPI_Aint address_of(T &object) {
  MPI_Aint where;
  MPI_Address(&object, &where); // warn: removed-api
  return where;
}

// Two instantiations, one use.
MPI_Aint distance(int &first, double &second) { return address_of(second) - address_of(first); }

struct Layout {
  MPI_Datatype type;
  MPI_Aint extent() const {
    MPI_Aint result;
    ::MPI_Type_extent(type, &result); // warn: removed-api
    return result;
  }
};

#if defined(MPICH) || OMPI_BUILD_CXX_BINDINGS
void binding_constructor(MPI_Datatype *out) {
  *out = MPI::DOUBLE.Create_contiguous(3); // warn(cxx): removed-api
}

void binding_commit(MPI::Datatype &type) {
  type.Commit(); // warn(cxx): removed-api
}

MPI_Aint binding_address(double *u) {
  return MPI::Get_address(u); // warn(cxx): removed-api
}
#endif

namespace mesh {
struct Datatype {
  MPI_Datatype handle;
  void Commit() { MPI_Type_commit(&handle); }
};
} // namespace mesh

// The project's own class only looks like the binding.
void own_class(mesh::Datatype &type) { type.Commit(); }
