// Buffers in globals and members, which one function allocates and another
// sends.
// RUN: %check --default-only %s

#include <mpi.h>
#include <stdlib.h>

void log_step(void);
void enlarge(double **buffer);

int cell_count, species_count;
double *density, *fractions, **rates, **separate_rows;

void allocate_globals(void) {
  density = malloc(cell_count * sizeof *density); // note: "allocated here"
  log_step();
  fractions = calloc(cell_count * species_count, sizeof *fractions);
}

void release_globals(void) {
  free(density);
  density = NULL;
}

void share_globals(MPI_Comm comm) {
  MPI_Bcast(density, cell_count, MPI_DOUBLE, 0, comm);
  MPI_Bcast(fractions, species_count * cell_count, MPI_DOUBLE, 0, comm);
  MPI_Bcast(fractions, cell_count, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(density, cell_count + 1, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(density, 3 * cell_count, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(&fractions[1], cell_count * species_count, MPI_DOUBLE, 0, comm);
}

void allocate_tables(void) {
  rates = malloc(cell_count * sizeof *rates);
  rates[0] = malloc(cell_count * species_count * sizeof **rates);
  for (int row = 1; row < cell_count; ++row)
    rates[row] = rates[row - 1] + species_count;
  separate_rows = malloc(cell_count * sizeof *separate_rows);
  for (int row = 0; row < cell_count; ++row)
    separate_rows[row] = malloc(species_count * sizeof **separate_rows);
}

void share_tables(int row, MPI_Comm comm) {
  const int all = cell_count * species_count;
  MPI_Bcast(rates[0], all, MPI_DOUBLE, 0, comm);
  MPI_Bcast(rates[row], species_count + 1, MPI_DOUBLE, 0, comm);
  MPI_Bcast(rates[0], all + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  MPI_Bcast(separate_rows[row], species_count, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(separate_rows[row], species_count + 1, MPI_DOUBLE, 0, comm);
}

struct Field {
  int length, padded;
  double *values, *halo;
};

void init_field(struct Field *field, int length) {
  field->values = malloc(length * sizeof(double));
  field->halo = malloc((length + 2) * sizeof(double));
  field->length = length;
  field->padded = length + 2;
}

void share_field(const struct Field *field, MPI_Comm comm) {
  MPI_Bcast(field->values, field->length, MPI_DOUBLE, 0, comm);
  MPI_Bcast(field->halo, field->length + 2, MPI_DOUBLE, 0, comm);
  MPI_Bcast(field->halo, field->padded, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(field->values, field->padded, MPI_DOUBLE, 0, comm);
  // warn+1: buffer-overrun
  MPI_Bcast(field->halo, field->length + 3, MPI_DOUBLE, 0, comm);
}

void share_with_the_length_of_another(const struct Field *field,
                                      const struct Field *other,
                                      MPI_Comm comm) {
  MPI_Bcast(field->values, other->length + 1, MPI_DOUBLE, 0, comm);
}

int bin_count;
int *histogram;

void allocate_histogram(int is_fine) {
  bin_count = is_fine ? 256 : 16;
  histogram = calloc(bin_count, sizeof *histogram);
}

void share_histogram(MPI_Comm comm) {
  MPI_Bcast(histogram, bin_count, MPI_INT, 0, comm);
  MPI_Bcast(histogram, bin_count + 1, MPI_INT, 0, comm); // warn: buffer-overrun
}

double *now, *next;

void allocate_levels(void) {
  now = malloc(cell_count * sizeof *now);
  next = malloc(cell_count * sizeof *next);
}

void advance(void) {
  double *old = now;
  now = next;
  next = old;
}

void share_level(MPI_Comm comm) {
  MPI_Bcast(now, cell_count, MPI_DOUBLE, 0, comm);
  MPI_Bcast(now, cell_count + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

// None of the rest has one formula for its size.

struct Unsure {
  int scalars, pairs, waiting, inner;
  double *either, *borrowed, *grown, *paired, *queue, *ghosts;
};

void init_unsure(struct Unsure *u, int count) {
  u->scalars = u->waiting = count;
  u->either = malloc(u->scalars * sizeof(double));
  u->borrowed = malloc(u->scalars * sizeof(double));
  u->grown = malloc(u->scalars * sizeof(double));
  enlarge(&u->grown);
}

void init_as_vectors(struct Unsure *u) {
  u->either = malloc(3 * u->scalars * sizeof(double));
}

void borrow(struct Unsure *u, double *memory) { u->borrowed = memory; }

void init_pairs(struct Unsure *u, int count, int pairs) {
  u->pairs = count;
  u->paired = malloc(u->pairs * sizeof(double));
  u->pairs = pairs;
}

void init_queue(struct Unsure *u) {
  u->queue = malloc(u->waiting * sizeof(double));
}

void take_from_queue(struct Unsure *u) { --u->waiting; }

void init_ghosts(struct Unsure *u) {
  u->ghosts = malloc(u->inner * sizeof(double));
}

void share_unsure(struct Unsure *u, int inner, MPI_Comm comm) {
  MPI_Bcast(u->either, 3 * u->scalars, MPI_DOUBLE, 0, comm);
  MPI_Bcast(u->borrowed, 2 * u->scalars, MPI_DOUBLE, 0, comm);
  MPI_Bcast(u->grown, 2 * u->scalars, MPI_DOUBLE, 0, comm);
  MPI_Bcast(u->paired, 2 * u->pairs, MPI_DOUBLE, 0, comm);
  MPI_Bcast(u->queue, u->waiting + 1, MPI_DOUBLE, 0, comm);
  u->inner = inner;
  MPI_Bcast(u->ghosts, u->inner + 2, MPI_DOUBLE, 0, comm);
}

struct faces {
  int nx, ny;
  double *along_x, *along_y;
};

void make_faces(struct faces *all, int nx, int ny) {
  all->nx = nx;
  all->ny = ny;
  all->along_x = calloc(nx, sizeof(double));
  all->along_y = calloc(ny, sizeof(double));
}

void send_face_of_an_axis(struct faces *all, int axis, MPI_Comm comm) {
  double *face = all->along_x;
  int length = all->nx;
  if (axis) {
    face = all->along_y;
    length = all->ny;
  }
  MPI_Send(face, length, MPI_DOUBLE, 0, 0, comm);
  MPI_Send(face, length + 1, MPI_DOUBLE, 0, 1, comm); // warn: buffer-overrun
}
