#include "rules/common/Trust.h"
#include "llvm/ADT/STLExtras.h"

using namespace mpitc;
using namespace mpitc::rules;
using flow::Origin;
using flow::Path;

static bool contains(Path Taken, const flow::Decision &Wanted) {
  for (; Taken; Taken = Taken->Earlier)
    if (Taken->says(Wanted))
      return true;
  return false;
}

bool rules::choosesMore(Path Taken, Path Other) {
  for (; Taken; Taken = Taken->Earlier)
    if (!Taken->EntersLoop && !contains(Other, *Taken))
      return true;
  return false;
}

bool rules::turnsOffLast(Path Taken, Path Other) {
  Path Last = Taken;
  while (Last && Last->EntersLoop)
    Last = Last->Earlier;
  return Last && flow::decides(Other, *Last->Subject) &&
         !contains(Other, *Last);
}

bool rules::dependsOnMore(Path Taken, Origin Free) {
  for (; Taken; Taken = Taken->Earlier)
    if (!Taken->EntersLoop && Taken->Subject->From > Free)
      return true;
  return false;
}

std::optional<bool> rules::partsFreely(Path Bad, Path Good, Origin Free) {
  bool Parts = false, SharesLater = false;
  for (Path D = Bad; D; D = D->Earlier) {
    if (D->EntersLoop)
      continue;
    if (contains(Good, *D)) {
      SharesLater |= D->Subject->From > Origin::Input;
      continue;
    }
    // A guard that comes after the choice may well be tied to it.
    if (D->Subject->From > Free || (SharesLater && Free != Origin::Opaque))
      return false;
    Parts = true;
  }
  for (Path D = Good; D; D = D->Earlier)
    if (!D->EntersLoop && !contains(Bad, *D)) {
      if (!Parts && D->Subject->From > Free)
        return false;
      Parts = true;
    }
  return Parts ? std::optional(true) : std::nullopt;
}

bool rules::isTrusted(Path Bad, llvm::ArrayRef<Path> Good, Origin Free) {
  bool Doubted = false;
  for (Path Other : Good) {
    const std::optional<bool> Freely = partsFreely(Bad, Other, Free);
    if (Freely == true)
      return true;
    Doubted |= Freely.has_value();
  }
  return !Doubted;
}

bool rules::hangsOnOneChoice(Path Bad, llvm::ArrayRef<Path> Good) {
  const flow::Decision *Last = Bad;
  while (Last && (Last->EntersLoop || !llvm::all_of(Good, [&](Path Other) {
                    return flow::exclude(Bad, Other, *Last->Subject);
                  }))) {
    // A guard that comes after the choice may well be tied to it.
    if (!Last->EntersLoop && Last->Subject->From > Origin::Input &&
        llvm::all_of(Good, [&](Path Other) { return contains(Other, *Last); }))
      return false;
    Last = Last->Earlier;
  }
  if (!Last || Last->InSharedCode)
    return false;
  // What is left after a chain of cases is often no case at all.
  unsigned Cases = 0;
  for (Path D = Bad; D; D = D->Earlier)
    Cases += D->Subject == Last->Subject && D->Excluded;
  return Cases < 2 || flow::rangeOf(*Last->Subject, Bad).single();
}
