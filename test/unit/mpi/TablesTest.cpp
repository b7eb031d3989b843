// What the tables say beyond the declarations in mpi.h.

#include "mpi/Predefined.h"
#include "mpi/Routines.h"
#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

using namespace mpitc::mpi;
using llvm::StringRef;

static std::pair<int64_t, int64_t> storageOf(StringRef Name,
                                             const Target &Machine = {}) {
  Storage Stored = findPredefined(Name)->storage(Machine);
  return {Stored.Size, Stored.Align};
}

static Validity validityOf(StringRef Op, StringRef Type) {
  return validity(*findOperation(Op), *findPredefined(Type));
}

/// The names of each side's buffer, count, displacements and type.
static std::string sidesOf(StringRef Name) {
  const Routine &R = *findRoutine(Name);
  std::string Text;
  for (const Side &S : R.Sides) {
    for (int At : {S.Buffer, S.Count, S.Displacements, S.Type})
      if (At != Absent)
        Text += R.Parameters[At].Name.str() + " ";
    Text += std::string(S.Reads ? "r" : "") + (S.Writes ? "w" : "") + ";";
  }
  return Text;
}

TEST(Predefined, SynonymsShareARow) {
  EXPECT_EQ(findPredefined("MPI_LONG_LONG_INT")->Name, "MPI_LONG_LONG");
  EXPECT_EQ(findPredefined("MPI_C_COMPLEX")->Name, "MPI_C_FLOAT_COMPLEX");
  EXPECT_EQ(findPredefined("MPI_SUM"), nullptr);
  for (const Predefined &Type : allPredefined())
    EXPECT_EQ(findPredefined(Type.Name), &Type) << Type.Name.str();
}

TEST(Predefined, OnlyPairsHaveMembers) {
  for (const Predefined &Type : allPredefined()) {
    EXPECT_EQ(Type.pairValue() != nullptr, Type.Means == Meaning::Pair);
    EXPECT_EQ(Type.pairIndex() != nullptr, Type.Means == Meaning::Pair);
  }
  EXPECT_EQ(findPredefined("MPI_2REAL")->pairIndex()->Name, "MPI_REAL");
}

TEST(Predefined, StorageFollowsTheTarget) {
  using Pair = std::pair<int64_t, int64_t>;
  EXPECT_EQ(storageOf("MPI_SHORT_INT"), Pair(8, 4));
  EXPECT_EQ(storageOf("MPI_LONG_DOUBLE_INT"), Pair(32, 16));
  EXPECT_EQ(storageOf("MPI_COMPLEX16"), Pair(16, 8));
  EXPECT_EQ(storageOf("MPI_UB"), Pair(0, 1));

  const Target I386{.Long = {4, 4},
                    .LongLong = {8, 4},
                    .Double = {8, 4},
                    .LongDouble = {12, 4},
                    .Pointer = {4, 4}};
  EXPECT_EQ(storageOf("MPI_AINT", I386), Pair(4, 4));
  EXPECT_EQ(storageOf("MPI_INT64_T", I386), Pair(8, 4));
  EXPECT_EQ(storageOf("MPI_DOUBLE_INT", I386), Pair(12, 4));
  EXPECT_EQ(storageOf("MPI_C_LONG_DOUBLE_COMPLEX", I386), Pair(24, 4));
}

TEST(Operations, DefinedByTheStandard) {
  for (auto [Op, Type] : {std::pair{"MPI_MAX", "MPI_AINT"},
                          {"MPI_SUM", "MPI_COMPLEX"},
                          {"MPI_LAND", "MPI_UINT8_T"},
                          {"MPI_LOR", "MPI_CXX_BOOL"},
                          {"MPI_BXOR", "MPI_BYTE"},
                          {"MPI_MINLOC", "MPI_2REAL"},
                          {"MPI_REPLACE", "MPI_WCHAR"}})
    EXPECT_EQ(validityOf(Op, Type), Validity::Defined) << Op << " " << Type;
}

TEST(Operations, ToleratedByBothLibraries) {
  for (auto [Op, Type] : {std::pair{"MPI_SUM", "MPI_CHAR"},
                          {"MPI_MIN", "MPI_CHAR"},
                          {"MPI_LOR", "MPI_CHAR"},
                          {"MPI_BAND", "MPI_CHARACTER"},
                          {"MPI_LAND", "MPI_OFFSET"},
                          {"MPI_LAND", "MPI_INTEGER8"}})
    EXPECT_EQ(validityOf(Op, Type), Validity::Tolerated) << Op << " " << Type;
}

TEST(Operations, RefusedByALibrary) {
  for (auto [Op, Type] : {std::pair{"MPI_LXOR", "MPI_FLOAT"},
                          {"MPI_PROD", "MPI_C_BOOL"},
                          {"MPI_SUM", "MPI_BYTE"},
                          {"MPI_SUM", "MPI_WCHAR"},
                          {"MPI_SUM", "MPI_2INT"},
                          {"MPI_LAND", "MPI_INTEGER"},
                          {"MPI_MAX", "MPI_C_COMPLEX"},
                          {"MPI_MAXLOC", "MPI_CHAR"},
                          {"MPI_MAXLOC", "MPI_2COMPLEX"},
                          {"MPI_OP_NULL", "MPI_INT"}})
    EXPECT_EQ(validityOf(Op, Type), Validity::Undefined) << Op << " " << Type;
}

TEST(Operations, CompareAndSwapTakesNoFloatingType) {
  EXPECT_TRUE(isComparable(*findPredefined("MPI_COUNT")));
  EXPECT_TRUE(isComparable(*findPredefined("MPI_BYTE")));
  EXPECT_FALSE(isComparable(*findPredefined("MPI_DOUBLE")));
}

TEST(Routines, AreFoundByEitherPrefix) {
  for (const Routine &R : allRoutines()) {
    EXPECT_EQ(findRoutine(R.Name), &R) << R.Name;
    EXPECT_EQ(findRoutine("P" + R.Name), &R) << R.Name;
  }
  for (const char *Name : {"", "P", "Send", "PPMPI_Send", "MPI_Barrier"})
    EXPECT_EQ(findRoutine(Name), nullptr) << Name;
}

TEST(Routines, SidesNameTheirArguments) {
  EXPECT_EQ(sidesOf("MPI_Igatherv_c"), "sendbuf sendcount sendtype r;"
                                       "recvbuf recvcounts displs recvtype w;");
  EXPECT_EQ(sidesOf("MPI_Alltoallw"),
            "sendbuf sendcounts sdispls sendtypes r;"
            "recvbuf recvcounts rdispls recvtypes w;");
  EXPECT_EQ(sidesOf("MPI_Allreduce_init"),
            "sendbuf count datatype r;recvbuf count datatype w;");
  EXPECT_EQ(sidesOf("MPI_Isendrecv_replace"), "buf count datatype rw;");
  EXPECT_EQ(sidesOf("MPI_Unpack"),
            "inbuf insize r;outbuf outcount datatype w;");
  EXPECT_EQ(sidesOf("MPI_Rget"), "origin_addr origin_count origin_datatype w;"
                                 "target_count target_datatype r;");
  EXPECT_EQ(sidesOf("MPI_Fetch_and_op"),
            "origin_addr datatype r;result_addr datatype w;datatype rw;");
}

TEST(Routines, EveryBufferHasASideThatUsesItAsDeclared) {
  for (const Routine &R : allRoutines())
    for (auto [At, P] : llvm::enumerate(R.Parameters)) {
      if (P.Plays != Role::Buffer)
        continue;
      const Side *S = llvm::find_if(R.Sides, [&](const Side &Candidate) {
        return Candidate.Buffer == static_cast<int>(At);
      });
      ASSERT_NE(S, R.Sides.end()) << R.Name;
      EXPECT_EQ(S->Reads, P.Passed != Passing::Out) << R.Name;
      EXPECT_EQ(S->Writes, P.Passed != Passing::In) << R.Name;
    }
}

TEST(Routines, KnowWhichSidesAreIgnored) {
  const auto &Scatter = findRoutine("MPI_Iscatter")->Sides;
  EXPECT_TRUE(Scatter[0].RootOnly);
  EXPECT_EQ(Scatter[0].Repeats, Blocks::PerRank);
  EXPECT_EQ(Scatter[0].WithInPlace, InPlace::Forbidden);
  EXPECT_EQ(Scatter[1].WithInPlace, InPlace::IgnoredAtRoot);
  EXPECT_EQ(findRoutine("MPI_Alltoall")->Sides[0].WithInPlace,
            InPlace::Ignored);
  EXPECT_EQ(findRoutine("MPI_Neighbor_alltoall")->Sides[0].WithInPlace,
            InPlace::Forbidden);
  EXPECT_TRUE(findRoutine("MPI_Get_accumulate")->Sides[0].IgnoredByNoOp);
}

TEST(Routines, FormsDifferInTiming) {
  auto Timing = [](StringRef Name) {
    return std::pair(findRoutine(Name)->Asynchronous,
                     findRoutine(Name)->Persistent);
  };
  EXPECT_EQ(Timing("MPI_Send_c"), std::pair(false, false));
  for (const char *Name : {"MPI_Issend", "MPI_Put", "MPI_File_read_all_begin"})
    EXPECT_EQ(Timing(Name), std::pair(true, false)) << Name;
  for (const char *Name : {"MPI_Bcast_init_c", "MPI_Precv_init"})
    EXPECT_EQ(Timing(Name), std::pair(true, true)) << Name;
}

TEST(Routines, LargeFormsMayShiftPositions) {
  EXPECT_EQ(findRoutine("MPI_Type_get_contents")->find(Role::ContentTypes), 6);
  EXPECT_EQ(findRoutine("MPI_Type_get_contents_c")->find(Role::ContentTypes),
            8);
  EXPECT_EQ(findRoutine("MPI_Send")->find(Role::Root), Absent);
}

TEST(Routines, OutputHandlesAreNotTaken) {
  EXPECT_TRUE(findRoutine("MPI_Type_free")->takesDatatype());
  EXPECT_FALSE(findRoutine("MPI_File_get_view")->takesDatatype());
}

TEST(Routines, OldNamesHaveCurrentSuccessors) {
  for (const Routine &R : allRoutines()) {
    ASSERT_EQ(R.Successor.empty(), R.Standing == Status::Current) << R.Name;
    if (R.Successor.empty())
      continue;
    const Routine *Next = findRoutine(R.Successor);
    ASSERT_NE(Next, nullptr) << R.Name;
    EXPECT_EQ(Next->Standing, Status::Current) << R.Name;
    EXPECT_EQ(Next->Kind, R.Kind) << R.Name;
  }
  EXPECT_EQ(successorOfRemovedConstant("MPI_UB"), "MPI_Type_create_resized");
  EXPECT_EQ(successorOfRemovedConstant("MPI_INT"), "");
}
