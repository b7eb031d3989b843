# Functions of libraries that take a buffer with an MPI datatype. The arguments
# are the buffer, the count and the datatype; the effect is on the buffer.

# PnetCDF's flexible interface, in C and in Fortran 77.
- function: "{nc,nf}mpi_{put,iput,bput}_var{,_all}"
  effect: read
  arguments: [3, 4, 5]
- function: "{nc,nf}mpi_{get,iget}_var{,_all}"
  effect: write
  arguments: [3, 4, 5]
- function: "{nc,nf}mpi_{put,iput,bput}_var{1,d}{,_all}"
  effect: read
  arguments: [4, 5, 6]
- function: "{nc,nf}mpi_{get,iget}_var{1,d}{,_all}"
  effect: write
  arguments: [4, 5, 6]
- function: "{nc,nf}mpi_{put,iput,bput}_vara{,_all}"
  effect: read
  arguments: [5, 6, 7]
- function: "{nc,nf}mpi_{get,iget}_vara{,_all}"
  effect: write
  arguments: [5, 6, 7]
- function: "{nc,nf}mpi_{put,iput,bput}_var{s,n}{,_all}"
  effect: read
  arguments: [6, 7, 8]
- function: "{nc,nf}mpi_{get,iget}_var{s,n}{,_all}"
  effect: write
  arguments: [6, 7, 8]
- function: "{nc,nf}mpi_{put,iput,bput}_varm{,_all}"
  effect: read
  arguments: [7, 8, 9]
- function: "{nc,nf}mpi_{get,iget}_varm{,_all}"
  effect: write
  arguments: [7, 8, 9]

# PETSc's star forests, whose counts are those of the forest.
- {function: "PetscSF{Bcast,Reduce,Gather,Scatter}Begin", effect: read, arguments: [3, _, 2]}
- {function: "PetscSF{Bcast,Reduce,Gather,Scatter}Begin", effect: write, arguments: [4, _, 2]}
