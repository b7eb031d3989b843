// A count above what one setter allocates, where the others are not understood.
// RUN: %check %s

#include <mpi.h>
#include <stdlib.h>

void *map_file(const char *path);

struct Image {
  double *pixels;
  int size, capacity;
};

void image_allocate(struct Image *image) {
  // note+1: "assuming that the memory that is allocated here keeps its size"
  image->pixels = malloc(image->size * sizeof(double));
  image->capacity = image->size;
}

void image_map(struct Image *image, const char *path) { image->pixels = map_file(path); }
void image_set_size(struct Image *image, int size) { image->size = size; }
void image_shape_like(struct Image *image, const struct Image *model) { image->size = model->size; }

void one_more_than_the_length(struct Image *image, MPI_Comm comm) {
  MPI_Bcast(image->pixels, image->size + 1, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
}

void the_length(struct Image *image, MPI_Comm comm) {
  MPI_Bcast(image->pixels, image->size, MPI_DOUBLE, 0, comm);
}

void room_is_checked(struct Image *image, MPI_Comm comm) {
  if (image->size < image->capacity)
    MPI_Bcast(image->pixels, image->size + 1, MPI_DOUBLE, 0, comm);
}

struct Offsets {
  int *starts;
  int rows;
};

void offsets_of_rows(struct Offsets *table) { table->starts = malloc(table->rows * sizeof(int)); }
void offsets_with_an_end(struct Offsets *table) { table->starts = malloc((table->rows + 1) * sizeof(int)); }

void fits_the_larger_block(struct Offsets *table, MPI_Comm comm) {
  MPI_Bcast(table->starts, table->rows + 1, MPI_INT, 0, comm);
}

void fits_neither(struct Offsets *table, MPI_Comm comm) {
  MPI_Bcast(table->starts, table->rows + 2, MPI_INT, 0, comm); // warn: buffer-overrun
}

struct Line {
  char *text;
  int length, capacity;
};

void line_allocate(struct Line *line) {
  line->text = malloc(line->length);
  line->capacity = line->length;
}

void line_set_length(struct Line *line, int length) { line->length = length; }

void text_with_its_end(struct Line *line, MPI_Comm comm) {
  MPI_Bcast(line->text, line->length + 1, MPI_CHAR, 0, comm);
}

struct List {
  long *keys;
  int length, capacity;
};

void list_open(struct List *list, int length) {
  list->length = list->capacity = length;
  list->keys = calloc(list->length, sizeof(long));
}

void list_reserve(struct List *list, int wanted) {
  list->keys = realloc(list->keys, wanted * sizeof(long));
  list->capacity = wanted;
}

void room_is_made_elsewhere(struct List *list, MPI_Comm comm) {
  MPI_Bcast(list->keys, list->length + 1, MPI_LONG, 0, comm);
}

struct Spline {
  double *knots;
  int length;
};

void spline_allocate(struct Spline *curve) {
  curve->knots = malloc((curve->length + 3) * sizeof(double));
  curve->knots++;
}

void pointer_is_moved_in(struct Spline *curve, MPI_Comm comm) {
  MPI_Bcast(curve->knots - 1, curve->length + 3, MPI_DOUBLE, 0, comm);
}
