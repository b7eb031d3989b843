// The methods of one class pack and unpack its strings alike, whatever their names.
// RUN: %check %s
#include <mpi.h>

struct Message {
  char *bytes;
  int size, at;
  void append(const char *text, int length);
  void pop(char *text);
};

void Message::append(const char *text, int length) {
  MPI_Pack(&length, 1, MPI_INT, bytes, size, &at, MPI_COMM_WORLD);
  MPI_Pack(text, length + 1, MPI_CHAR, bytes, size, &at, MPI_COMM_WORLD);
}

void Message::pop(char *text) {
  int n;
  MPI_Unpack(bytes, size, &at, &n, 1, MPI_INT, MPI_COMM_WORLD);
  MPI_Unpack(bytes, size, &at, text, n, MPI_CHAR, MPI_COMM_WORLD); // warn: packing
}

struct Reply {
  char *bytes;
  int size, at;
  void pop(char *text);
};

void Reply::pop(char *text) {
  int n;
  MPI_Unpack(bytes, size, &at, &n, 1, MPI_INT, MPI_COMM_WORLD);
  MPI_Unpack(bytes, size, &at, text, n, MPI_CHAR, MPI_COMM_WORLD);
}
