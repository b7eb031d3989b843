# What the functions of system headers do. docs/models.md gives the form.

- {function: malloc, effect: allocate, arguments: [1]}
- {function: alloca, effect: allocate, arguments: [1]}
- {function: valloc, effect: allocate, arguments: [1]}
- {function: aligned_alloc, effect: allocate, arguments: [2]}
- {function: memalign, effect: allocate, arguments: [2]}
- {function: posix_memalign, effect: allocate, arguments: [3], into: 1}
- {function: MPI_Alloc_mem, effect: allocate, arguments: [1], into: 3}
- {function: calloc, effect: allocate-zeroed, arguments: [1, 2]}
- {function: realloc, effect: reallocate, arguments: [1, 2]}
- {function: free, effect: free, arguments: [1]}
- {function: MPI_Free_mem, effect: free, arguments: [1]}

- {function: memcpy, effect: copy, arguments: [1, 2, 3]}
- {function: memmove, effect: copy, arguments: [1, 2, 3]}
- {function: memset, effect: set, arguments: [1, 2, 3]}
- {function: bzero, effect: zero, arguments: [1, 2]}

# These stand for the __builtin_ forms too.
- {function: addressof, effect: identity, arguments: [1]}
- {function: assume_aligned, effect: identity, arguments: [1]}
- {function: expect, effect: identity, arguments: [1]}
- {function: launder, effect: identity, arguments: [1]}

# A handle is the same datatype in either language.
- {function: MPI_Type_f2c, effect: identity, arguments: [1]}
- {function: MPI_Type_c2f, effect: identity, arguments: [1]}

# They leave the command line as free as it was.
- {function: MPI_Init, effect: succeed}
- {function: MPI_Init_thread, effect: succeed, into: 4}

# Programs raise a signal in order to end.
- {function: raise, effect: never-return}

- {function: getenv, effect: same-result}
- {function: geteuid, effect: same-result}
- {function: getpid, effect: same-result}
- {function: getuid, effect: same-result}
- {function: omp_get_max_threads, effect: same-result}
- {function: omp_get_num_procs, effect: same-result}
- {function: omp_get_num_threads, effect: same-result}
- {function: omp_get_thread_num, effect: same-result}
- {function: omp_in_parallel, effect: same-result}
