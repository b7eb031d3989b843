// What decides whether a handle is valid, and who must free it.
// RUN: %check %s

#include <mpi.h>

static int combiner_of(MPI_Datatype type) {
  int integers, addresses, types, combiner;
  MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
  return combiner;
}

static MPI_Datatype element_of_run(MPI_Datatype element) {
  int length;
  MPI_Aint no_address;
  MPI_Datatype run, inner;
  MPI_Type_contiguous(7, element, &run);
  MPI_Type_get_contents(run, 1, 0, 1, &length, &no_address, &inner);
  MPI_Type_free(&run);
  return inner;
}

void predefined_part_is_spared(void) {
  MPI_Datatype inner = element_of_run(MPI_SHORT);
  if (combiner_of(inner) != MPI_COMBINER_NAMED)
    MPI_Type_free(&inner);
}

void predefined_part_is_freed(void) {
  MPI_Datatype inner = element_of_run(MPI_SHORT);
  if (combiner_of(inner) == MPI_COMBINER_NAMED)
    MPI_Type_free(&inner); // warn: invalid-handle
}

void derived_type_is_freed(void) {
  MPI_Datatype run;
  MPI_Type_contiguous(7, MPI_SHORT, &run);
  if (combiner_of(run) != MPI_COMBINER_NAMED)
    MPI_Type_free(&run);
}

void derived_type_is_spared(void) {
  MPI_Datatype run;
  MPI_Type_contiguous(7, MPI_SHORT, &run); // warn: leak
  if (combiner_of(run) == MPI_COMBINER_NAMED)
    MPI_Type_free(&run);
}

void keep_all(int count, ...);

void handed_to_a_variadic_function(void) {
  MPI_Datatype run;
  MPI_Type_contiguous(7, MPI_SHORT, &run);
  keep_all(1, run);
}

void only_its_size_is_handed_on(void) {
  int bytes;
  MPI_Datatype run;
  MPI_Type_contiguous(7, MPI_SHORT, &run); // warn: leak
  MPI_Type_size(run, &bytes);
  keep_all(1, bytes);
}

void kept_as_the_value_of_an_attribute(MPI_Comm comm, int key) {
  MPI_Datatype run;
  MPI_Type_contiguous(7, MPI_SHORT, &run);
  MPI_Comm_set_attr(comm, key, (void *)(MPI_Aint)run);
}

void only_given_an_attribute(int key, void *value) {
  MPI_Datatype run;
  MPI_Type_contiguous(7, MPI_SHORT, &run); // warn: leak
  MPI_Type_set_attr(run, key, value);
}

int is_due(int step);

void built_once_under_a_flag(short *samples, int steps) {
  MPI_Datatype run;
  int is_built = 0;
  for (int step = 0; step < steps; ++step) {
    if (!is_due(step))
      continue;
    if (!is_built) {
      MPI_Type_contiguous(7, MPI_SHORT, &run);
      MPI_Type_commit(&run);
      is_built = 1;
    }
    MPI_Bcast(samples, 1, run, 0, MPI_COMM_WORLD);
  }
  if (is_built)
    MPI_Type_free(&run);
}

void flag_is_never_set(short *samples, int steps) {
  MPI_Datatype run;
  int is_built = 0;
  for (int step = 0; step < steps; ++step) {
    if (!is_built) {
      MPI_Type_contiguous(7, MPI_SHORT, &run); // warn: leak
      MPI_Type_commit(&run);
    }
    MPI_Bcast(samples, 1, run, 0, MPI_COMM_WORLD);
  }
  if (is_built)
    MPI_Type_free(&run);
}
