#include "flow/prove/Prover.h"
#include "Routine.h"
#include "flow/summaries/Analysis.h"
#include "gtest/gtest.h"

using namespace mpitc;
using namespace mpitc::flow;
using ir::Operator;
using ir::Register;
using test::Routine;
using enum Assumption::Form;
using Kinds = std::vector<Assumption::Form>;

/// Sends a count that is negative if \p Choice holds, and only if \p Guard
/// does. Returns what the proof of that assumes, or nothing if it does not
/// hold.
static std::optional<Kinds> proveNegative(Routine &F, Register Choice,
                                          Register Guard) {
  const Register Count = F.B.newRegister();
  F.B.move(Count, F.number(1));
  F.B.choose(Choice, [&] { F.B.move(Count, F.number(-1)); });
  F.B.choose(Guard, [&] {
    F.call("MPI_Send", {F.array(F.Int, 1), Count, F.handle("MPI_INT")});
  });
  auto Fails = [](const CallFact &Call) {
    return Call.known(mpi::Role::Count) == -1;
  };
  std::optional<Kinds> Assumed;
  const ir::Program Whole = F.finish();
  Analysis(Whole).runAll([&](const Trace &Facts) {
    for (const CallFact *Call : Facts.Calls) {
      if (!Fails(*Call))
        continue;
      const Proof Result =
          Prover(Facts).prove({.Call = Call, .Holder = Call->In}, Fails);
      if (Result.Answer != Proof::Form::Holds)
        continue;
      Assumed.emplace();
      for (const Assumption &Each : Result.Assumed)
        Assumed->push_back(Each.Kind);
    }
  });
  return Assumed;
}

TEST(Prover, AFaultOnEveryPathAssumesNothing) {
  Routine F(1);
  EXPECT_EQ(proveNegative(F, F.number(1), F.Parameters[0]), Kinds());
}

TEST(Prover, OneUnknownMayGoEitherWay) {
  Routine F(1);
  EXPECT_EQ(proveNegative(F, F.Parameters[0], F.number(1)), Kinds{BranchTaken});
}

TEST(Prover, TwoUnknownsMayBeRelated) {
  Routine F(2);
  EXPECT_EQ(proveNegative(F, F.Parameters[0], F.Parameters[1]),
            (Kinds{UnrelatedConditions, BranchTaken}));
}

TEST(Prover, TheRankIsFree) {
  Routine F;
  EXPECT_EQ(proveNegative(F, F.rank(), F.number(1)), Kinds{FreeInput});
}

TEST(Prover, NoRankIsBothOddAndEven) {
  Routine F;
  const Register Rank = F.rank();
  const Register Even = F.B.binary(
      Operator::Equal, F.B.binary(Operator::Remainder, Rank, F.number(2)),
      F.number(0));
  EXPECT_FALSE(
      proveNegative(F, Even, F.B.binary(Operator::And, Rank, F.number(1))));
}

TEST(Prover, AWidenedLoopIsNoEvidence) {
  Routine F;
  const Register Done = F.B.newRegister();
  F.B.move(Done, F.number(0));
  F.B.repeat(F.number(1000), [&](Register) {
    F.B.move(Done, F.B.binary(Operator::Add, Done, F.number(1)));
  });
  EXPECT_EQ(proveNegative(F,
                          F.B.binary(Operator::NotEqual, Done, F.number(1000)),
                          F.number(1)),
            Kinds{Widened});
}
