// A block has some bytes for each element, and a few more. A wider datatype
// overruns it for all but the shortest messages.
// RUN: %check %s

#include <cstdlib>
#include <mpi.h>
#include <string>
#include <vector>

void textAsNumbers(const std::string &text, MPI_Comm comm) {
  MPI_Send(text.c_str(), text.size(), MPI_SHORT, 0, 0, comm); // warn: buffer-type
}

void roomForHeader(int n, MPI_Comm comm) {
  void *block = malloc(4 * n + 64);
  MPI_Bcast(block, n, MPI_DOUBLE, 0, comm); // warn: buffer-overrun
  free(block);
}

void textAsText(const std::string &text, MPI_Comm comm) {
  MPI_Send(text.c_str(), text.size(), MPI_CHAR, 0, 1, comm);
}

void onlyWhileShort(int n, MPI_Comm comm) {
  void *block = malloc(4 * n + 64);
  if (n <= 16)
    MPI_Bcast(block, n, MPI_DOUBLE, 0, comm);
  free(block);
}

void onlyBelowLimit(int n, int limit, MPI_Comm comm) {
  void *block = malloc(4 * n + 64);
  if (n < limit)
    MPI_Bcast(block, n, MPI_DOUBLE, 0, comm);
  free(block);
}

void countTakenForBytes(int n, MPI_Comm comm) {
  std::vector<int> values(n / sizeof(int));
  MPI_Bcast(values.data(), n, MPI_INT, 0, comm); // warn: buffer-overrun
}

void wordsForBytes(int bytes, MPI_Comm comm) {
  std::vector<int> words(bytes / sizeof(int));
  MPI_Bcast(words.data(), bytes, MPI_BYTE, 0, comm);
}
