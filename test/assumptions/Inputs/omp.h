// Not every installation of Clang has this header.
int omp_get_thread_num(void);
