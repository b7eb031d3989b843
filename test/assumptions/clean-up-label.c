// The clean-up tests a setting again, which unknown code seems to have changed.
// RUN: %check %s

#include <mpi.h>

struct Settings {
  int method, sets;
};
int open_set(int set), write_set(int set), close_set(int set);

void write_sets(const struct Settings *settings, int is_quiet) {
  MPI_Datatype block;
  if (settings->method == 1) {
    MPI_Type_contiguous(4, MPI_INT, &block);
    MPI_Type_commit(&block);
  }
  for (int set = 0; set < settings->sets; ++set) {
    if (open_set(set) < 0 && !is_quiet)
      goto done;
    while (write_set(set))
      if (close_set(set) < 0)
        goto done;
  }
done:
  if (settings->method == 1)
    MPI_Type_free(&block);
}

void never_built(const struct Settings *settings) {
  MPI_Datatype block;
  for (int set = 0; set < settings->sets; ++set)
    if (open_set(set) < 0)
      goto done;
done:
  if (settings->method == 1)
    MPI_Type_free(&block); // warn: invalid-handle
}
