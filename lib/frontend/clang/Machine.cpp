#include "frontend/clang/Machine.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace mpitc;
using namespace mpitc::frontend;

mpi::Target mpitc::frontend::machineOf(const TargetInfo &T) {
  auto Bits = [](int64_t Width, int64_t Align) {
    return mpi::Storage{Width / 8, Align / 8};
  };
  return {Bits(T.getBoolWidth(), T.getBoolAlign()),
          Bits(T.getWCharWidth(), T.getWCharAlign()),
          Bits(T.getShortWidth(), T.getShortAlign()),
          Bits(T.getIntWidth(), T.getIntAlign()),
          Bits(T.getLongWidth(), T.getLongAlign()),
          Bits(T.getLongLongWidth(), T.getLongLongAlign()),
          Bits(T.getFloatWidth(), T.getFloatAlign()),
          Bits(T.getDoubleWidth(), T.getDoubleAlign()),
          Bits(T.getLongDoubleWidth(), T.getLongDoubleAlign()),
          Bits(T.getPointerWidth(LangAS::Default),
               T.getPointerAlign(LangAS::Default))};
}

bool TypedefWidener::isNeeded() const {
  return Context.getTargetInfo().getLongWidth() < 64;
}

void TypedefWidener::see(const Token &Next) {
  // The parser acts on a declaration before it lexes past the semicolon.
  const IdentifierInfo *Name =
      std::exchange(Declared, Next.is(tok::semi) ? Last : nullptr);
  Last = Next.is(tok::identifier) ? Next.getIdentifierInfo() : nullptr;
  if (!Name)
    return;
  const QualType Wanted = llvm::StringSwitch<QualType>(Name->getName())
                              .Case("MPI_Aint", Context.getIntPtrType())
                              .Case("MPI_Offset", Context.LongLongTy)
                              .Case("MPI_Count", Context.LongLongTy)
                              .Default({});
  if (Wanted.isNull())
    return;
  auto *Alias =
      Context.getTranslationUnitDecl()->lookup(Name).find_first<TypedefDecl>();
  if (Alias && !Alias->isReferenced() &&
      Alias->getUnderlyingType() == Context.LongTy &&
      Context.getTypeSize(Context.LongTy) < Context.getTypeSize(Wanted))
    Alias->setModedTypeSourceInfo(Alias->getTypeSourceInfo(), Wanted);
}
