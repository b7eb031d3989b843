// Characters that the code treats as a string travel as characters.
// RUN: %check %s

#include <mpi.h>
#include <string>

void packName(const std::string &name, char *packed, int size, int *position, MPI_Comm comm) {
  const int length = name.size();
  MPI_Pack(name.c_str(), length, MPI_CHAR, packed, size, position, comm);
  MPI_Pack((void *)name.c_str(), length, MPI_SHORT, packed, size, position, comm); // warn: buffer-type
}

void sendSerialised(const std::string &bytes, MPI_Comm comm) {
  MPI_Send(bytes.c_str(), bytes.size() / sizeof(double), MPI_DOUBLE, 1, 0, comm);
}

void unpackName(char *packed, int size, int *position, int length, MPI_Comm comm) {
  char *name = new char[length + 1];
  MPI_Unpack(packed, size, position, name, length, MPI_SHORT, comm); // warn: buffer-type
  name[length] = '\0';
  delete[] name;
}

int receiveNumbers(char *storage, int n, int end, MPI_Comm comm) {
  storage[end] = '\0';
  MPI_Recv(storage, n, MPI_INT, 0, 1, comm, MPI_STATUS_IGNORE);
  return *(int *)storage;
}

char *receiveAttribute(bool isText, int n, MPI_Comm comm) {
  char *value = new char[n * sizeof(int) + 1];
  if (isText) {
    MPI_Recv(value, n, MPI_CHAR, 0, 2, comm, MPI_STATUS_IGNORE);
    value[n] = '\0';
  } else {
    MPI_Recv(value, n, MPI_INT, 0, 2, comm, MPI_STATUS_IGNORE);
  }
  return value;
}

void compareInWords(std::string version, unsigned long long *common, MPI_Comm comm) {
  version.resize(64);
  MPI_Allreduce(version.c_str(), common, 8, MPI_UNSIGNED_LONG_LONG, MPI_BAND, comm);
}
