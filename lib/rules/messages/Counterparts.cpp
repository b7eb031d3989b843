#include "rules/messages/Counterparts.h"
#include "llvm/ADT/StringExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using llvm::StringRef;

/// Nothing if \p Name lacks the \p Verb.
static std::optional<std::string> without(StringRef Verb, StringRef Name) {
  const size_t At = Name.rfind_insensitive(Verb);
  if (At == StringRef::npos)
    return std::nullopt;
  return Name.take_front(At).lower() + Name.substr(At + Verb.size()).lower();
}

bool rules::haveMirroredNames(const ir::Function &Writer,
                              const ir::Function &Reader) {
  static constexpr std::pair<StringRef, StringRef> Verbs[] = {
      {"send", "recv"},
      {"send", "receive"},
      {"pack", "unpack"},
      {"serialize", "deserialize"}};
  return llvm::any_of(Verbs, [&](const auto &Pair) {
    const std::optional<std::string> Stem = without(Pair.first, Writer.Name);
    return Stem && Stem == without(Pair.second, Reader.Name);
  });
}

static bool beginsWord(StringRef Text, size_t At) {
  return At == 0 || !llvm::isAlpha(Text[At - 1]) ||
         (llvm::isUpper(Text[At]) && llvm::isLower(Text[At - 1]));
}

/// Whether \p B is \p A with \p To for each \p From that the two differ in.
static bool differBy(StringRef A, StringRef B, StringRef From, StringRef To) {
  bool Differ = false;
  size_t At = 0;
  while (At < A.size()) {
    const StringRef Rest = A.substr(At);
    // A mere letter is a prefix, as in `scount`.
    const bool IsWord =
        From.size() > 1 ||
        (beginsWord(A, At) && Rest.take_while([](char C) {
                                    return llvm::isAlpha(C) || C == '_';
                                  }).size() > 2);
    if (IsWord && Rest.starts_with_insensitive(From) &&
        B.consume_front_insensitive(To)) {
      At += From.size();
      Differ = true;
    } else if (!B.consume_front_insensitive(A.substr(At++, 1))) {
      return false;
    }
  }
  return Differ && B.empty();
}

bool rules::areMirrored(StringRef Sent, StringRef Taken) {
  static constexpr std::pair<StringRef, StringRef> Words[] = {
      {"send", "recv"}, {"send", "receive"}, {"snd", "rcv"}, {"out", "in"},
      {"src", "dest"},  {"src", "dst"},      {"s", "r"}};
  // An answer goes back with the counts exchanged.
  return llvm::any_of(Words, [&](const auto &Pair) {
    return differBy(Sent, Taken, Pair.first, Pair.second) ||
           differBy(Sent, Taken, Pair.second, Pair.first);
  });
}

bool rules::asksForLength(const ir::Function &F) {
  return llvm::any_of(F.Calls, [](const ir::Call &C) {
    return C.Routine && (C.Routine->Kind == mpi::Action::CountReceived ||
                         C.Routine->Kind == mpi::Action::Probe);
  });
}

/// Whether the function of \p Receive sends something that the function of
/// \p Send receives, by a tag of its own.
static bool isAnswered(const End &Send, const End &Receive,
                       const Traffic &All) {
  return llvm::any_of(All.Sends, [&](const End &Back) {
    return Back.In == Receive.In && Back.Tag.known() &&
           Back.Tag.known() != Send.Tag.known() &&
           llvm::any_of(All.Receives, [&](const End &Each) {
             return Each.In == Send.In && mayTake(Each, Back) &&
                    Each.Tag.known() == Back.Tag.known() && Each.Peer.known();
           });
  });
}

/// Only a worker names a fixed rank, and its root does not name that one.
static bool areRootAndWorker(const End &Send, const End &Receive,
                             const Traffic &All) {
  const std::optional<int64_t> To = Send.Peer.known(),
                               From = Receive.Peer.known();
  // Either of the two may receive from any source.
  if (From && From < 0)
    return To >= 0 && Send.In != Receive.In && isAnswered(Send, Receive, All);
  return To != From;
}

/// Whether some function of their file calls one and then the other, as for a
/// request and its reply.
static bool runInTurn(const ir::Function &First, const ir::Function &Second,
                      Reporter &Out) {
  return llvm::any_of(First.Owner->Functions, [&](const ir::Function &F) {
    auto CallOf = [&](const ir::Function &Wanted) {
      return llvm::find_if(F.Calls, [&](const ir::Call &C) {
        return C.Kind == ir::Call::Form::Direct &&
               F.Owner->Callees[C.Callee].Linked == &Wanted;
      });
    };
    const auto A = CallOf(First), B = CallOf(Second);
    return A != F.Calls.end() && B != F.Calls.end() &&
           !Out.written(F).areExclusive(*A, *B);
  });
}

bool rules::areCounterparts(const End &Send, const End &Receive,
                            const Traffic &All, Reporter &Out) {
  if (!Send.CommText.equals_insensitive(Receive.CommText) ||
      (Send.Peer.known() && Send.Peer.known() == Receive.Peer.known()))
    return false;
  if (Send.In != Receive.In)
    return (haveMirroredNames(*Send.In, *Receive.In) &&
            !Send.PeerText.equals_insensitive(Receive.PeerText) &&
            !runInTurn(*Send.In, *Receive.In, Out)) ||
           areRootAndWorker(Send, Receive, All);
  if (Out.written(*Send.In).areExclusive(*Send.Site, *Receive.Site))
    return areRootAndWorker(Send, Receive, All);
  return Send.Announced && Send.Announced->Count.IsEntry && Receive.Announced &&
         Receive.Announced->Count.IsEntry &&
         (Send.Site->Routine->Asynchronous ||
          Receive.Site->Routine->Asynchronous);
}

bool rules::goTheWayOfOthers(const End &Send, const End &Receive,
                             const Traffic &All) {
  auto IsBeside = [](const End &Other, const End &Own) {
    return Other.In == Own.In && Other.Site != Own.Site &&
           Other.PeerText == Own.PeerText && Other.TagText == Own.TagText &&
           Other.CommText == Own.CommText;
  };
  return Send.In == Receive.In && Send.PeerText != Receive.PeerText &&
         Send.CommText == Receive.CommText &&
         llvm::any_of(All.Sends, [&](const End &From) {
           return IsBeside(From, Send) &&
                  llvm::any_of(All.Receives, [&](const End &To) {
                    return IsBeside(To, Receive) && mayTake(To, From) &&
                           From.Count.readsAs(To.Count);
                  });
         });
}

bool rules::callsOutOfSight(const ir::Function &F, Reporter &Out) {
  return llvm::any_of(F.Calls, [&](const ir::Call &C) {
    return C.Kind == ir::Call::Form::Direct &&
           Out.Facts.Whole->search().isOutOfSight(&F.Owner->Callees[C.Callee]);
  });
}
