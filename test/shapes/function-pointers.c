// RUN: %check --default-only %s
// A call through a global or a member is tried with each function stored there.
#include <mpi.h>
#include <stddef.h>

typedef void sharer(void *values, int n);

static void share_doubles(void *values, int n) { MPI_Bcast(values, n, MPI_DOUBLE, 0, MPI_COMM_WORLD); }
static void share_floats(void *values, int n) { MPI_Bcast(values, n, MPI_FLOAT, 0, MPI_COMM_WORLD); }
static void send_doubles(void *values, int n) { MPI_Send(values, n, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD); }
static void ssend_doubles(void *values, int n) { MPI_Ssend(values, n, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD); }
static void bsend_doubles(void *values, int n) { MPI_Bsend(values, n, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD); }
static void rsend_doubles(void *values, int n) { MPI_Rsend(values, n, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD); }
static void do_nothing(void *values, int n) {}

static sharer *share;

void start_parallel(void) { share = share_doubles; }
void start_serial(void) { share = do_nothing; }
void stop(void) { share = NULL; }

void in_a_global(double *wide, float *narrow) {
  share(wide, 2);
  // note+1: "reaches an implementation that uses MPI"
  share(narrow, 2); // warn: buffer-type
}

void known_target(float *narrow) {
  start_serial();
  share(narrow, 2);
}

struct link {
  int peer;
  sharer *share;
};

void open_wide(struct link *link) { link->share = share_doubles; }
void open_narrow(struct link *link) { link->share = share_floats; }

// The caller may know which it is, so one function that fits is enough.
void in_a_member(struct link *link, double *wide, float *narrow, short *neither) {
  link->share(wide, 2);
  link->share(narrow, 2);
  link->share(neither, 2); // warn: buffer-type "by MPI_DOUBLE" warn: buffer-type "by MPI_FLOAT"
}

static const struct mode {
  const char *name;
  sharer *send;
} modes[] = {{"standard", send_doubles}, {"synchronous", ssend_doubles}};

void in_a_table(int mode) {
  double corners[4] = {0};
  modes[mode].send(corners, 4);
  modes[mode].send(corners, 5); // warn: buffer-overrun
}

static sharer *const four[] = {send_doubles, ssend_doubles, bsend_doubles, rsend_doubles};
static sharer *const five[] = {send_doubles, ssend_doubles, bsend_doubles, rsend_doubles, share_doubles};

void as_many_as_are_tried(int mode, float *narrow) {
  four[mode](narrow, 2); // warn: buffer-type
}

// A known miss: the budget is four.
void too_many_to_try(int mode, float *narrow) { five[mode](narrow, 2); }

static sharer *hook;

void start_with(sharer *any) { hook = any ? any : share_doubles; }

// The hook may be any function.
void set_from_a_parameter(float *narrow) { hook(narrow, 2); }

static sharer *const by_kind[] = {share_doubles, do_nothing};

// The entry without MPI may be the one for floats.
void table_with_other_functions(int kind, float *narrow) { by_kind[kind](narrow, 2); }

static void share_one_double(void *values) { MPI_Bcast(values, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD); }
static void (*replaceable)(void *) = share_one_double;
void replace(void (*any)(void *)) { replaceable = any; }
void after_a_plain_setter(float *narrow) { replaceable(narrow); }
