// RUN: %check %s
#include <mpi.h>

void unsorted_global_indices(MPI_File file) {
  int owned[4] = {12, 3, 7, 20};
  MPI_Datatype nodes;
  MPI_Type_create_indexed_block(4, 1, owned, MPI_DOUBLE, &nodes);
  MPI_Type_commit(&nodes);
  MPI_File_set_view(file, 0, MPI_DOUBLE, nodes, "native", MPI_INFO_NULL); // warn: file-view
  MPI_Type_free(&nodes);
}

void image_flipped_by_the_view(MPI_File file) {
  MPI_Datatype bottom_up;
  MPI_Type_vector(480, 640, -640, MPI_FLOAT, &bottom_up);
  MPI_Type_commit(&bottom_up);
  MPI_File_set_view(file, 479 * 640 * 4, MPI_FLOAT, bottom_up, "native", MPI_INFO_NULL); // warn: file-view
  MPI_Type_free(&bottom_up);
}

void ghost_before_the_start(MPI_File file) {
  int lengths[2] = {1, 8}, starts[2] = {-1, 0};
  MPI_Datatype slice;
  MPI_Type_indexed(2, lengths, starts, MPI_INT, &slice);
  MPI_Type_commit(&slice);
  MPI_File_set_view(file, 64, MPI_INT, slice, "native", MPI_INFO_NULL); // warn: file-view
  MPI_Type_free(&slice);
}

void overlap_in_writable_file(const char *path, MPI_Comm comm) {
  int cells[3] = {0, 4, 4};
  MPI_File file;
  MPI_Datatype picked;
  MPI_Type_create_indexed_block(3, 1, cells, MPI_INT, &picked);
  MPI_Type_commit(&picked);
  MPI_File_open(comm, path, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPI_File_set_view(file, 0, MPI_INT, picked, "native", MPI_INFO_NULL); // warn: file-view
  MPI_File_close(&file);
  MPI_Type_free(&picked);
}

void file_type_is_not_whole_etypes(MPI_File file) {
  MPI_Datatype stripes;
  MPI_Type_vector(4, 3, 8, MPI_FLOAT, &stripes);
  MPI_Type_commit(&stripes);
  MPI_File_set_view(file, 0, MPI_DOUBLE, stripes, "native", MPI_INFO_NULL); // warn: file-view
  MPI_Type_free(&stripes);
}

void hole_is_half_an_etype(MPI_File file) {
  MPI_Datatype records;
  MPI_Type_create_hvector(10, 4, 4 * sizeof(double) + sizeof(int), MPI_DOUBLE, &records);
  MPI_Type_commit(&records);
  MPI_File_set_view(file, 0, MPI_DOUBLE, records, "native", MPI_INFO_NULL); // warn: file-view
  MPI_Type_free(&records);
}

void access_is_not_whole_etypes(const char *path, const int *ids, MPI_Comm comm) {
  MPI_File file;
  MPI_File_open(comm, path, MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_set_view(file, 0, MPI_DOUBLE, MPI_DOUBLE, "native", MPI_INFO_NULL);
  MPI_File_write_all(file, ids, 3, MPI_INT, MPI_STATUS_IGNORE); // warn: file-view
  MPI_File_close(&file);
}

// A subarray always runs forwards.
void tile_of_global_array(MPI_File file, int row, int column, const double *tile) {
  int sizes[2] = {64, 64}, subsizes[2] = {16, 16}, starts[2] = {16 * row, 16 * column};
  MPI_Datatype mine;
  MPI_Type_create_subarray(2, sizes, subsizes, starts, MPI_ORDER_C, MPI_DOUBLE, &mine);
  MPI_Type_commit(&mine);
  MPI_File_set_view(file, 0, MPI_DOUBLE, mine, "native", MPI_INFO_NULL);
  MPI_File_write_all(file, tile, 256, MPI_DOUBLE, MPI_STATUS_IGNORE);
  MPI_Type_free(&mine);
}

// A file that is only read may show an element twice.
void overlap_in_read_only_file(const char *path, MPI_Comm comm) {
  int cells[3] = {0, 4, 4};
  MPI_File file;
  MPI_Datatype picked;
  MPI_Type_create_indexed_block(3, 1, cells, MPI_INT, &picked);
  MPI_Type_commit(&picked);
  MPI_File_open(comm, path, MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  MPI_File_set_view(file, 0, MPI_INT, picked, "native", MPI_INFO_NULL);
  MPI_File_close(&file);
  MPI_Type_free(&picked);
}

// An etype of MPI_BYTE matches any access.
void byte_view(MPI_File file, const int *header, const double *body) {
  MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
  MPI_File_write(file, header, 3, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_write(file, body, 100, MPI_DOUBLE, MPI_STATUS_IGNORE);
}

// The second view replaces the first, and may start at any byte.
void view_changes_between_writes(MPI_File file, const int *header, const double *body) {
  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
  MPI_File_write(file, header, 3, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_set_view(file, 3 * sizeof(int), MPI_DOUBLE, MPI_DOUBLE, "native", MPI_INFO_NULL);
  MPI_File_write(file, body, 100, MPI_DOUBLE, MPI_STATUS_IGNORE);
}

// Only the file type must be ordered, not the type that describes memory.
void unsorted_in_memory(MPI_File file, const double *nodes) {
  int order[4] = {2, 0, 3, 1};
  MPI_Datatype permuted;
  MPI_Type_create_indexed_block(4, 1, order, MPI_DOUBLE, &permuted);
  MPI_Type_commit(&permuted);
  MPI_File_set_view(file, 0, MPI_DOUBLE, MPI_DOUBLE, "native", MPI_INFO_NULL);
  MPI_File_write_all(file, nodes, 1, permuted, MPI_STATUS_IGNORE);
  MPI_Type_free(&permuted);
}

// The file type is whole points with holes of whole points.
void derived_etype(MPI_File file, float *xyz) {
  MPI_Datatype point, every_fourth;
  MPI_Type_contiguous(3, MPI_FLOAT, &point);
  MPI_Type_vector(10, 1, 4, point, &every_fourth);
  MPI_Type_commit(&point);
  MPI_Type_commit(&every_fourth);
  MPI_File_set_view(file, 0, point, every_fourth, "native", MPI_INFO_NULL);
  MPI_File_read_all(file, xyz, 30, MPI_FLOAT, MPI_STATUS_IGNORE);
  MPI_Type_free(&every_fourth);
  MPI_Type_free(&point);
}

// The order of the indices is not known.
void indices_from_caller(MPI_File file, int n, const int *owned) {
  MPI_Datatype nodes;
  MPI_Type_create_indexed_block(n, 1, owned, MPI_DOUBLE, &nodes);
  MPI_Type_commit(&nodes);
  MPI_File_set_view(file, 0, MPI_DOUBLE, nodes, "native", MPI_INFO_NULL);
  MPI_Type_free(&nodes);
}
