// RUN: %check --default-only %s
// Calls and look-ups whose target is chosen at run time.
#include <map>
#include <mpi.h>
#include <string>

struct Link {
  virtual void sum(void *Values, int N) = 0;
  virtual void share(void *Values, int N) = 0;
  virtual void send(void *Values, int N) = 0;
};
struct Serial : Link {
  void sum(void *, int) override {}
  void share(void *, int) override {}
  void send(void *, int) override {}
};
struct Blocking : Link {
  void sum(void *Values, int N) override {
    MPI_Allreduce(MPI_IN_PLACE, Values, N, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  void share(void *Values, int N) override {
    MPI_Bcast(Values, N, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  }
  void send(void *Values, int N) override {
    MPI_Send(Values, N, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  }
};
struct Narrow : Blocking {
  void share(void *Values, int N) override {
    MPI_Bcast(Values, N, MPI_FLOAT, 0, MPI_COMM_WORLD);
  }
};

void oneTargetUsesMpi(Link &Peers, float *Narrow, double *Wide) {
  Peers.sum(Wide, 2);
  Peers.sum(Narrow, 2); // warn: buffer-type
}

// The caller may know the class, so one target that fits is enough.
void severalTargets(Link &Peers, float *Narrow, double *Wide, short *Neither) {
  Peers.share(Wide, 2);
  Peers.share(Narrow, 2);
  Peers.share(Neither, 2); // warn: buffer-type "by MPI_DOUBLE" warn: buffer-type "by MPI_FLOAT"
}

struct Storage {
  virtual void *raw() = 0;
};
struct Flags : Storage {
  int Values[4] = {};
  void *raw() override { return Values; }
};

void accessor() {
  Flags Own;
  Storage &Any = Own;
  MPI_Bcast(Any.raw(), 4, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Bcast(Any.raw(), 2, MPI_DOUBLE, 0, MPI_COMM_WORLD); // warn: buffer-type
}

static void shareNamed(void *Value, const std::string &Name) {
  MPI_Bcast(Value, 1, Name == "long" ? MPI_LONG : MPI_INT, 0, MPI_COMM_WORLD);
}

void chosenByName(int *Value, const std::string &Given) {
  shareNamed(Value, "int");
  shareNamed(Value, Given);
  shareNamed(Value, "long"); // warn: buffer-type
}

struct Option {
  void *Value;
  bool IsReal;
};
double Step, End;
const std::map<int, Option> Options{{1, {&Step, true}}, {2, {&End, false}}};

static void shareOption(int Key) {
  if (const Option &Found = Options.at(Key); Found.IsReal)
    MPI_Bcast(static_cast<double *>(Found.Value), 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  else
    MPI_Bcast(static_cast<int *>(Found.Value), 1, MPI_INT, 0, MPI_COMM_WORLD); // warn: buffer-type "'double'"
}

void taggedInATable() {
  shareOption(1);
  shareOption(2);
}

static void shareDoubles(void *Values, int N) {
  MPI_Bcast(Values, N, MPI_DOUBLE, 0, MPI_COMM_WORLD);
}

class Channel {
public:
  explicit Channel(void (*Any)(void *, int))
      : Share(shareDoubles), Hook(Any ? Any : shareDoubles) {}
  void publish(float *Narrow, double *Wide);

private:
  void (*Share)(void *, int);
  void (*Hook)(void *, int);
};

Channel *openChannel(void (*Any)(void *, int)) { return new Channel(Any); }

// Only the hook may be any function.
void Channel::publish(float *Narrow, double *Wide) {
  Share(Wide, 2);
  Share(Narrow, 2); // warn: buffer-type
  Hook(Narrow, 2);
}
