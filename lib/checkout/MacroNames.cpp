#include "checkout/MacroNames.h"
#include "mpi/Predefined.h"
#include "mpi/Routines.h"
#include "support/Directives.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace mpitc;
using namespace mpitc::checkout;

bool checkout::isSystemHeader(StringRef Name) {
  static constexpr StringRef Stems[] = {
      "alloca",    "assert",    "complex",      "ctype",    "dirent",
      "dlfcn",     "endian",    "errno",        "fcntl",    "features",
      "fenv",      "float",     "inttypes",     "limits",   "locale",
      "math",      "mpi",       "omp",          "pthread",  "sched",
      "setjmp",    "signal",    "stdarg",       "stdbool",  "stddef",
      "stdint",    "stdio",     "stdlib",       "string",   "strings",
      "sys/mman",  "sys/param", "sys/resource", "sys/stat", "sys/time",
      "sys/times", "sys/types", "sys/wait",     "time",     "unistd",
      "wchar"};
  return Name == "version" ||
         (Name.consume_back(".h") && is_contained(Stems, Name));
}

static StringRef sizeOfType(StringRef Type) {
  static constexpr std::pair<StringRef, StringRef> Sizes[] = {
      {"CHAR", "1"},
      {"BOOL", "1"},
      {"SHORT", "__SIZEOF_SHORT__"},
      {"INT", "__SIZEOF_INT__"},
      {"UNSIGNED", "__SIZEOF_INT__"},
      {"LONG", "__SIZEOF_LONG__"},
      {"LONGLONG", "__SIZEOF_LONG_LONG__"},
      {"FLOAT", "__SIZEOF_FLOAT__"},
      {"DOUBLE", "__SIZEOF_DOUBLE__"},
      {"LONGDOUBLE", "__SIZEOF_LONG_DOUBLE__"},
      {"SIZET", "__SIZEOF_SIZE_T__"},
      {"SSIZET", "__SIZEOF_SIZE_T__"},
      {"PTRDIFFT", "__SIZEOF_PTRDIFF_T__"},
      {"VOIDP", "__SIZEOF_POINTER__"},
      {"VOIDPTR", "__SIZEOF_POINTER__"},
      {"CHARP", "__SIZEOF_POINTER__"},
      {"POINTER", "__SIZEOF_POINTER__"},
      {"INTPTRT", "__SIZEOF_POINTER__"},
      {"UINTPTRT", "__SIZEOF_POINTER__"},
      {"OFFT", "__SIZEOF_LONG__"},
      {"INT8T", "1"},
      {"UINT8T", "1"},
      {"INT16T", "2"},
      {"UINT16T", "2"},
      {"INT32T", "4"},
      {"UINT32T", "4"},
      {"INT64T", "8"},
      {"UINT64T", "8"},
      {"MPIAINT", "__SIZEOF_POINTER__"},
      {"MPIOFFSET", "8"},
      {"MPICOUNT", "8"}};
  if (!Type.consume_front("UNSIGNED_"))
    Type.consume_front("SIGNED_");
  Type.consume_back("_INT");
  const std::string Joined = join(split(Type, '_'), "");
  for (const auto &[Name, Size] : Sizes)
    if (Name == Joined)
      return Size;
  return {};
}

/// Whether the libraries of today have \p Name, which is in upper case.
static bool isInMpi(StringRef Name) {
  if (!mpi::successorOfRemovedConstant(Name).empty())
    return false;
  return mpi::findPredefined(Name) ||
         is_contained({"MPI2", "MPI3", "MPI_2", "MPI_3", "MPI_IN_PLACE",
                       "MPI_INIT_THREAD", "MPI_AINT", "MPI_OFFSET"},
                      Name) ||
         any_of(mpi::allRoutines(), [&](const mpi::Routine &Row) {
           // Not all have the large counts of MPI 4.
           return Name.equals_insensitive(Row.Name) &&
                  Row.Standing == mpi::Status::Current &&
                  !Name.ends_with("_C") && !Name.ends_with("_INIT") &&
                  !Name.contains("ISENDRECV");
         });
}

StringRef checkout::probedValue(StringRef Name) {
  for (const StringRef Mark : {"SIZEOF_", "SIZE_OF_"})
    if (Name.contains(Mark) && !Name.starts_with("__"))
      return sizeOfType(Name.split(Mark).second);
  if (Name == "STDC_HEADERS" || Name == "TIME_WITH_SYS_TIME")
    return "1";
  StringRef Feature = Name.split("HAVE_").second;
  if (Feature.empty())
    Feature = Name.split("HAS_").second;
  Feature.consume_front("DECL_");
  if (Feature.starts_with("MPI"))
    return isInMpi(Feature) ? "1" : "";
  if (Feature.consume_back("_H")) {
    const StringRef Folder = Feature.consume_front("SYS_") ? "sys/" : "";
    const std::string Header = Folder.str() + Feature.lower() + ".h";
    // Projects have their own of these as often as they test for the system's.
    return (isSystemHeader(Header) && Header != "omp.h") ||
                   is_contained({"getopt.h", "malloc.h", "memory.h"}, Header)
               ? "1"
               : "";
  }
  static constexpr StringRef Functions[] = {
      "GETTIMEOFDAY",   "MEMCPY",     "MEMMOVE",  "MEMSET",
      "POSIX_MEMALIGN", "SNPRINTF",   "STRCHR",   "STRDUP",
      "STRERROR",       "STRCASECMP", "VSNPRINTF"};
  // Without these, old code defines keywords away.
  static constexpr StringRef OfCxx[] = {"EXPLICIT",   "IOSTREAM",  "MUTABLE",
                                        "NAMESPACES", "SSTREAM",   "STD",
                                        "STL",        "TEMPLATES", "TYPENAME"};
  return is_contained(Functions, Feature) || is_contained(OfCxx, Feature) ||
                 !sizeOfType(Feature).empty()
             ? "1"
             : "";
}

bool checkout::describesMachine(StringRef Name) {
  static const Regex Known(
      "^_*(WIN(32|64|DOWS)?|MSC_VER|MSVC|CYGWIN|MINGW.*|APPLE|DARWIN|MAC_?OS.*|"
      "LINUX|UNIX|AIX|IRIX.*|SGI|SUN(OS)?|SOLARIS|HPUX|CRAY.*|UNICOS|T3[DE]|"
      "IBM|RS6000|SX|VMS|ALPHA|OSF1?|WORDS_BIGENDIAN|(BIG|LITTLE)_ENDIAN|"
      "BYTE_ORDER|GFORTRAN|INTEL_(LLVM_)?COMPILER|PGI|NVCOMPILER|FLANG|NAGFOR|"
      "XLF|"
      "DOXYGEN.*|SWIG|cplusplus|OPEN_MPI|OMPI_.*|MPICH.*|MVAPICH.*|"
      "I_MPI.*|MSMPI.*|LAM_MPI|MPI_(SUB)?VERSION|MPI_IN_PLACE|MPI_COMM_WORLD|"
      "(U?(INT|LONG|LLONG|SHRT|CHAR)|SIZE|U?INTPTR|PTRDIFF)_(MAX|MIN|BIT))_*$|"
      "SIZE_?OF_|(64_?BIT|ILP64|INT(EGER)?_?(8|64)|I8).*MPI|MPI.*(ILP64|_I8)",
      Regex::IgnoreCase);
  return Known.match(Name) || !probedValue(Name).empty() ||
         testsMpiVersion(Name) || mpi::findPredefined(Name) ||
         mpi::findRoutine(Name);
}

static SmallVector<StringRef, 4> partsOf(StringRef Name) {
  SmallVector<StringRef, 4> Parts;
  SplitString(Name, Parts, "_");
  return Parts;
}

bool checkout::suggestsMpi(StringRef Name) {
  static const Regex Against(
      "(^|_)(NO|NOT|NON|NOMPI|WITHOUT|DISABLED?|STUBS?|FAKE|DUMMY|SERIAL|"
      "SEQ|GPU|CUDA|HIP|DEBUG|TEST|OMP|OPENMP|SKIP|INCLUDED)(_|$)|MPIUNI",
      Regex::IgnoreCase);
  // The letters of MPI are also in COMPILER and AMPI.
  static const Regex For("(^|_|USE|HAVE|WITH)MPI|PARALLEL|(^|_)PARA?(_|$)",
                         Regex::IgnoreCase);
  return For.match(Name) && !Against.match(Name) && !describesMachine(Name);
}

bool checkout::isMpiSwitch(StringRef Name) {
  const std::string Upper = Name.upper();
  SmallVector<StringRef, 4> Parts = partsOf(Upper);
  erase_if(Parts, [](StringRef Part) {
    return is_contained({"USE", "USING", "WITH", "HAVE", "HAS", "ENABLE",
                         "ENABLED", "DO", "BUILD", "SUPPORT", "ON", "H", "LIB"},
                        Part);
  });
  // A project's own prefix comes first.
  if (Parts.size() == 2 && StringRef(Upper).ltrim('_').starts_with(Parts[0]))
    Parts.erase(Parts.begin());
  return Parts.size() == 1 &&
         is_contained({"MPI", "USEMPI", "LIBMPI"}, Parts[0]) &&
         suggestsMpi(Name);
}
