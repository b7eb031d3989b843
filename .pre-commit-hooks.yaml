# Both hooks scan the whole project: a change to a header, or to the file that
# builds a datatype, can break a call in a file that has not changed.
- id: mpi-typecheck
  name: mpi-typecheck
  description: Checks MPI datatypes with the installed mpi-typecheck.
  language: system
  entry: mpi-typecheck
  files: &sources '(?i)\.(c|cc|cp|cpp|cxx|c\+\+|cu|hip|cuh|tpp|txx|tcc|ipp|inl|icc|h|hh|hpp|hxx|h\+\+|inc|fh|f|for|ftn|fpp|f77|f90|f95|f03|f08)$'
  pass_filenames: false

- id: mpi-typecheck-build
  name: mpi-typecheck
  description: Builds mpi-typecheck the first time, then checks MPI datatypes.
  language: script
  entry: tools/run.sh
  files: *sources
  pass_filenames: false
