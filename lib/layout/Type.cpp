#include "layout/Type.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <limits>

using namespace mpitc;
using namespace mpitc::layout;

/// Far beyond any object, yet safe to add an offset to.
static constexpr int64_t Endless = std::numeric_limits<int64_t>::max() / 4;

const Type &Type::withoutArrays() const {
  const Type *Inner = this;
  while (Inner->Kind == Kind::Array)
    Inner = Inner->Element;
  return *Inner;
}

std::optional<int64_t> Type::descriptorOffset() const {
  return findLeaf(*this, [](const Type &Leaf) {
    return Leaf.isFortran() &&
           (Leaf.Kind == Kind::Owner ||
            (Leaf.Kind == Kind::Pointer && Leaf.Name != "type(c_ptr)"));
  });
}

bool layout::sameType(const Type &A, const Type &B) {
  return &A == &B || (A.Size == B.Size && A.Canonical == B.Canonical);
}

/// The last field that begins at or before \p Offset. A later member may sit in
/// the tail padding of a base, so the last one is the one that counts.
static const Field *fieldBefore(const Type &Record, int64_t Offset) {
  auto After = llvm::partition_point(
      Record.Fields, [&](const Field &F) { return F.Offset <= Offset; });
  return After == Record.Fields.begin() ? nullptr : &*std::prev(After);
}

Leaf layout::leafAt(const Type &Whole, int64_t Offset) {
  Leaf Found;
  const Type *Current = &Whole;
  int64_t Begin = 0;
  const bool PastEnd = Whole.hasSize() && Offset >= Whole.Size;
  const std::optional<int64_t> Open = openArrayOffset(Whole);
  const bool InOpenArray = Open && Offset >= *Open;
  int64_t End = Whole.hasSize() && !InOpenArray ? Whole.Size : Endless;
  if (PastEnd && !InOpenArray)
    return {nullptr, Whole.Size, Endless};

  for (;;) {
    if (Current->Kind == Kind::Array && Current->Element->hasSize()) {
      if (!Found.InArray) {
        Found.MemberBegin = Begin;
        Found.MemberEnd = End;
      }
      Found.InArray = true;
      Current = Current->Element;
      Begin += (Offset - Begin) / Current->Size * Current->Size;
      End = Begin + Current->Size;
      continue;
    }
    if (!Current->isRecord())
      break;
    const Field *Member = fieldBefore(*Current, Offset - Begin);
    const Field *Next = Member ? Member + 1 : Current->Fields.data();
    if (Next != Current->Fields.data() + Current->Fields.size())
      End = Begin + Next->Offset;
    if (!Member)
      return {nullptr, Begin, End};
    Begin += Member->Offset;
    if (End != Endless && Member->Type->Size != UnknownSize) {
      if (Offset >= Begin + Member->Type->Size)
        return {nullptr, Begin + Member->Type->Size, End};
      End = std::min(End, Begin + Member->Type->Size);
    }
    Found.InArray = false;
    Found.Record = Current;
    Found.Member = Member;
    Current = Member->Type;
  }

  Found.Type = Current;
  Found.Begin = Begin;
  Found.End = End;
  if (!Found.InArray) {
    Found.MemberBegin = Begin;
    Found.MemberEnd = End;
  }
  return Found;
}

std::string layout::memberName(const Type &Whole, int64_t Offset) {
  std::string Name;
  const Type *Current = &Whole;
  for (;;) {
    if (Current->Kind == Kind::Array && Current->Element->hasSize()) {
      if (Offset == 0 && !Current->withoutArrays().isRecord())
        return Name;
      Current = Current->Element;
      // Fortran's bounds are not kept, so no index can be given.
      if (!Whole.isFortran())
        Name += "[" + std::to_string(Offset / Current->Size) + "]";
      Offset %= Current->Size;
      continue;
    }
    const Field *Member =
        Current->isRecord() ? fieldBefore(*Current, Offset) : nullptr;
    if (!Member)
      return Name;
    if (Member->Plays == Field::Role::Member && !Member->Name.empty())
      Name += (Name.empty()        ? ""
               : Whole.isFortran() ? "%"
                                   : ".") +
              Member->Name;
    Offset -= Member->Offset;
    Current = Member->Type;
  }
}

bool layout::hasSubobject(const Type &Whole, int64_t Offset, const Type &Part) {
  const Type *Current = &Whole;
  while (Offset >= 0) {
    if (Offset == 0 && sameType(*Current, Part))
      return true;
    if (Current->Kind == Kind::Array && Current->Element->hasSize()) {
      Current = Current->Element;
      Offset %= Current->Size;
      continue;
    }
    const Field *Member =
        Current->isRecord() ? fieldBefore(*Current, Offset) : nullptr;
    if (!Member)
      break;
    Offset -= Member->Offset;
    Current = Member->Type;
  }
  return false;
}

std::optional<int64_t> layout::openArrayOffset(const Type &Whole) {
  if (!Whole.isRecord() || Whole.Fields.empty() || Whole.isFortran())
    return std::nullopt;
  const Field &Last = Whole.Fields.back();
  if (Last.Type->Kind == Kind::Array &&
      Last.Type->Size <= Last.Type->Element->Size)
    return Last.Offset;
  return std::nullopt;
}

/// Visits the leaves and the records of \p Whole, each record once however
/// often it recurs, and returns the offset of the first that is \p Wanted.
static std::optional<int64_t>
findPart(const Type &Whole, llvm::function_ref<bool(const Type &)> Wanted,
         llvm::SmallPtrSetImpl<const Type *> &Seen) {
  const Type &Inner = Whole.withoutArrays();
  if (Wanted(Inner))
    return 0;
  if (Inner.isRecord() && Seen.insert(&Inner).second)
    for (const Field &Member : Inner.Fields)
      if (std::optional<int64_t> Offset = findPart(*Member.Type, Wanted, Seen))
        return Member.Offset + *Offset;
  return std::nullopt;
}

std::optional<int64_t>
layout::findLeaf(const Type &Whole,
                 llvm::function_ref<bool(const Type &)> Wanted) {
  llvm::SmallPtrSet<const Type *, 8> Seen;
  return findPart(
      Whole, [&](const Type &Part) { return !Part.isRecord() && Wanted(Part); },
      Seen);
}

const Type *layout::uniformScalar(const Type &Whole) {
  const Type *Scalar = nullptr;
  auto Damages = [&](const Type &Part) {
    if (Part.isRecord()) {
      int64_t Filled = 0;
      for (const Field &Member : Part.Fields)
        Filled += Member.Type->Size;
      return Filled != Part.Size;
    }
    const Type *Earlier = std::exchange(Scalar, &Part);
    return !(Part.isInteger() || Part.Kind == Kind::Real ||
             Part.Kind == Kind::Complex) ||
           (Earlier && !sameType(*Earlier, Part));
  };
  llvm::SmallPtrSet<const Type *, 8> Seen;
  return findPart(Whole, Damages, Seen) ? nullptr : Scalar;
}
