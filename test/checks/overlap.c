// RUN: %check %s
#include <mpi.h>

void stride_shorter_than_block(double *rows, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype band;
  MPI_Type_vector(4, 8, 6, MPI_DOUBLE, &band);
  MPI_Type_commit(&band);
  MPI_Recv(rows, 1, band, peer, tag, comm, MPI_STATUS_IGNORE); // warn: overlap
  MPI_Type_free(&band);
}

void byte_stride_given_in_elements(char *raw, int peer, int tag, MPI_Comm comm, MPI_Request *request) {
  MPI_Datatype rows;
  MPI_Type_create_hvector(4, 16 * sizeof(double), 32, MPI_BYTE, &rows);
  MPI_Type_commit(&rows);
  MPI_Irecv(raw, 1, rows, peer, tag, comm, request); // warn: overlap
  MPI_Type_free(&rows);
}

void ghost_listed_twice(float *nodes, MPI_Comm comm) {
  int ghosts[5] = {3, 11, 7, 3, 12};
  MPI_Datatype type;
  MPI_Type_create_indexed_block(5, 1, ghosts, MPI_FLOAT, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(nodes, 1, type, 0, comm); // warn: overlap
  MPI_Type_free(&type);
}

void copies_overlap(int *cells, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype triple, sliding;
  MPI_Type_contiguous(3, MPI_INT, &triple);
  MPI_Type_create_resized(triple, 0, sizeof(int), &sliding);
  MPI_Type_commit(&sliding);
  MPI_Recv(cells, 2, sliding, peer, tag, comm, MPI_STATUS_IGNORE); // warn: overlap
  MPI_Type_free(&sliding);
  MPI_Type_free(&triple);
}

void one_column_too_many(double *matrix, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype column, narrow;
  MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  MPI_Type_create_resized(column, 0, sizeof(double), &narrow);
  MPI_Type_commit(&narrow);
  MPI_Recv(matrix, 5, narrow, peer, tag, comm, MPI_STATUS_IGNORE); // warn: overlap
  MPI_Type_free(&narrow);
  MPI_Type_free(&column);
}

void unpacked_with_zero_stride(const char *packed, int size, double *out, MPI_Comm comm) {
  int position = 0;
  MPI_Datatype repeated;
  MPI_Type_vector(3, 1, 0, MPI_DOUBLE, &repeated);
  MPI_Type_commit(&repeated);
  MPI_Unpack(packed, size, &position, out, 1, repeated, comm); // warn: overlap
  MPI_Type_free(&repeated);
}

void accumulate_target_repeats(const int *votes, int target, MPI_Win win) {
  int bins[4] = {0, 2, 2, 5};
  MPI_Datatype histogram;
  MPI_Type_create_indexed_block(4, 1, bins, MPI_INT, &histogram);
  MPI_Type_commit(&histogram);
  MPI_Accumulate(votes, 4, MPI_INT, target, 0, 1, histogram, MPI_SUM, win); // warn: overlap
  MPI_Type_free(&histogram);
}

void file_read_into_overlapping_blocks(MPI_File file, short *samples) {
  int lengths[2] = {10, 10}, starts[2] = {0, 9};
  MPI_Datatype frames;
  MPI_Type_indexed(2, lengths, starts, MPI_SHORT, &frames);
  MPI_Type_commit(&frames);
  MPI_File_read_all(file, samples, 1, frames, MPI_STATUS_IGNORE); // warn: overlap
  MPI_Type_free(&frames);
}

void gathered_blocks_collide(const double *mine, double *all, MPI_Comm comm) {
  int counts[2] = {4, 4}, starts[2] = {0, 3};
  MPI_Gatherv(mine, 4, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, 0, comm); // warn: overlap
}

void huge_vector(float *volume, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype lines;
  MPI_Type_vector(1000000000, 2, 1, MPI_FLOAT, &lines);
  MPI_Type_commit(&lines);
  MPI_Recv(volume, 1, lines, peer, tag, comm, MPI_STATUS_IGNORE); // warn: overlap
  MPI_Type_free(&lines);
}

// A send may read a byte twice.
void sliding_windows_sent(const double *signal, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype windows;
  MPI_Type_vector(4, 8, 6, MPI_DOUBLE, &windows);
  MPI_Type_commit(&windows);
  MPI_Send(signal, 1, windows, peer, tag, comm);
  MPI_Type_free(&windows);
}

// The columns interleave without sharing a byte.
void transposed_on_receipt(double *matrix, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype column, narrow;
  MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
  MPI_Type_create_resized(column, 0, sizeof(double), &narrow);
  MPI_Type_commit(&narrow);
  MPI_Recv(matrix, 4, narrow, peer, tag, comm, MPI_STATUS_IGNORE);
  MPI_Type_free(&narrow);
  MPI_Type_free(&column);
}

// The blocks are out of order and touch, and the empty one has no bytes.
void unordered_blocks(int *cells, MPI_Comm comm) {
  int lengths[4] = {2, 4, 0, 2}, starts[4] = {6, 0, 1, 4};
  MPI_Datatype shuffled;
  MPI_Type_indexed(4, lengths, starts, MPI_INT, &shuffled);
  MPI_Type_commit(&shuffled);
  MPI_Bcast(cells, 1, shuffled, 0, comm);
  MPI_Type_free(&shuffled);
}

// With one copy the extent does not matter.
void zero_extent_once(int *cells, int peer, int tag, MPI_Comm comm) {
  MPI_Datatype triple, flat;
  MPI_Type_contiguous(3, MPI_INT, &triple);
  MPI_Type_create_resized(triple, 0, 0, &flat);
  MPI_Type_commit(&flat);
  MPI_Recv(cells, 1, flat, peer, tag, comm, MPI_STATUS_IGNORE);
  MPI_Type_free(&flat);
  MPI_Type_free(&triple);
}

// A get only reads its target.
void remote_cell_read_twice(int *values, int target, MPI_Win win) {
  int cells[4] = {0, 2, 2, 5};
  MPI_Datatype lookup;
  MPI_Type_create_indexed_block(4, 1, cells, MPI_INT, &lookup);
  MPI_Type_commit(&lookup);
  MPI_Get(values, 4, MPI_INT, target, 0, 1, lookup, win);
  MPI_Type_free(&lookup);
}

// The stride is not known.
void stride_from_caller(double *rows, int stride, MPI_Comm comm) {
  MPI_Datatype band;
  MPI_Type_vector(4, 8, stride, MPI_DOUBLE, &band);
  MPI_Type_commit(&band);
  MPI_Bcast(rows, 1, band, 0, comm);
  MPI_Type_free(&band);
}

// A negative stride fills the row backwards, each element once.
void reversed_on_receipt(int peer, int tag, MPI_Comm comm) {
  double row[6];
  MPI_Datatype backwards;
  MPI_Type_vector(6, 1, -1, MPI_DOUBLE, &backwards);
  MPI_Type_commit(&backwards);
  MPI_Recv(&row[5], 1, backwards, peer, tag, comm, MPI_STATUS_IGNORE);
  MPI_Type_free(&backwards);
}

// Each rank's block starts where the last one ended.
void gathered_blocks_touch(const double *mine, double *all, MPI_Comm comm) {
  int counts[2] = {4, 4}, starts[2] = {0, 4};
  MPI_Gatherv(mine, 4, MPI_DOUBLE, all, counts, starts, MPI_DOUBLE, 0, comm);
}

void blocks_at_addresses(double *values, MPI_Comm comm) {
  MPI_Datatype types[2];
  MPI_Aint at[2];
  MPI_Get_address(values + 2, &at[0]);
  MPI_Get_address(values, &at[1]);
  MPI_Type_create_hindexed_block(2, 2, at, MPI_DOUBLE, &types[0]);
  MPI_Type_create_hindexed_block(2, 3, at, MPI_DOUBLE, &types[1]);
  MPI_Type_commit(&types[0]);
  MPI_Type_commit(&types[1]);
  MPI_Bcast(MPI_BOTTOM, 1, types[0], 0, comm);
  MPI_Send(MPI_BOTTOM, 1, types[1], 1, 0, comm);
  MPI_Bcast(MPI_BOTTOM, 1, types[1], 0, comm); // warn: overlap "block 0 of"
  MPI_Type_free(&types[0]);
  MPI_Type_free(&types[1]);
}
