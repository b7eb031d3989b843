// Owns the symbols, objects and facts of the analysis of one root, and computes
// with values where no memory is involved.

#ifndef MPITC_FLOW_DOMAIN_DOMAIN_H
#define MPITC_FLOW_DOMAIN_DOMAIN_H

#include "flow/domain/Facts.h"

namespace mpitc::flow {

class Domain {
public:
  /// \p NextId numbers the symbols, objects and types of all domains.
  explicit Domain(uint32_t &NextId)
      : Numbers(Arena, NextId), Logic(Arena, Numbers), NextId(NextId) {}

  template <typename T> T &make(const T &Initial) {
    static_assert(std::is_trivially_destructible_v<T>);
    return *new (Arena) T(Initial);
  }
  uint32_t newId() { return NextId++; }

  Object &newObject(Object::Form Kind, Origin From = Origin::Opaque);
  Object &newVariable(Object::Form Kind, const ir::Variable &Declared);
  const Object &global(const ir::Global &G);
  /// Unknown memory that, unless its address is null, is as large as \p Block.
  Object &newObjectLike(const Object &Block);
  /// Some value of \p Type, which may be null.
  Value unknown(const layout::Type *Type, Origin From = Origin::Opaque);
  /// Unknown bytes, unlike any before.
  Value newBytes(Origin From = Origin::Opaque);
  /// Of the unknown bytes with that \p Number.
  static Origin originOfBytes(int64_t Number) {
    return std::max(Origin::Opaque, Origin(Number >> IdBits));
  }

  /// Notes that the unknown \p Bytes are a message of \p Call, or its status.
  void noteSource(const Value &Bytes, const CallFact &Call) {
    Sources[Bytes.Number.Constant] = &Call;
  }
  const CallFact *sourceOfBytes(int64_t Number) const {
    return Sources.lookup(Number);
  }
  const Assumption *unite(const Assumption *A, const Assumption *B);

  /// Any value as an integer: a pointer as its address, a handle as a number
  /// that no other handle has.
  Int toInt(const Value &V);
  /// The predefined type that toInt() turns into \p Number, if any.
  static const mpi::Predefined *predefinedOf(int64_t Number);
  /// An address as a pointer. Null and the special buffers stay as they are.
  Value toPointer(const Value &V);

  Value member(const Value &Record, const layout::Type &Type, int64_t Offset);
  Value element(const Value &Array, const layout::Type &Type, Int Position);
  Value view(const Value &Pointer, const layout::Type &Type, ir::ViewKind Kind);

  Value binary(const ir::Instruction &I, const Value &A, const Value &B,
               const ir::Function &In, Path PathCondition);
  Value convert(const ir::Instruction &I, const Value &A,
                const ir::Function &In);

  llvm::BumpPtrAllocator Arena;
  Algebra Numbers;
  Reasoner Logic;

private:
  /// The number of unknown bytes is an id, with their origin above it.
  static constexpr int IdBits = 32;

  Int compare(ir::Operator Op, const Value &A, const Value &B, bool Unsigned);
  Int arithmetic(ir::Operator Op, Int A, Int B, Path PathCondition);
  Int lostBits(Symbol::Form Kind, const Loss &Lost);

  uint32_t &NextId;
  llvm::DenseMap<const Sum *, const Object *> ObjectAtAddress;
  llvm::DenseMap<const ir::Global *, const Object *> Globals;
  llvm::DenseMap<int64_t, const CallFact *> Sources;
};

} // namespace mpitc::flow

#endif // MPITC_FLOW_DOMAIN_DOMAIN_H
