#include "rules/common/Topics.h"
#include "llvm/ADT/SetVector.h"

using namespace mpitc;
using namespace mpitc::rules;
using Form = Topic::Form;

/// Parts of a type beyond which a fault is reported at its use as well.
static constexpr size_t MostParts = 1024;

/// Findings outlive the process, so no address may enter a hash.
static llvm::hash_code hashOf(const ir::Call &Site, const ir::Function &In) {
  // The transfer of a library is made up, and in no list.
  const bool IsListed = !std::less()(&Site, In.Calls.data()) &&
                        std::less()(&Site, In.Calls.data() + In.Calls.size());
  return llvm::hash_combine(
      In.Owner->Path, In.Owner->Ordinal, In.Name, Site.Where.key(),
      IsListed ? &Site - In.Calls.data()
               : -int64_t(Site.Arguments.front().Written.Offset));
}

size_t rules::hashOfChain(const flow::CallFact &Call,
                          const flow::Activation *From) {
  llvm::hash_code Hash = hashOf(*Call.Site, *Call.In->Function);
  for (const flow::Activation *A = Call.In; A != From && A->Caller;
       A = A->Caller)
    Hash = llvm::hash_combine(Hash, hashOf(*A->CalledAt, *A->Caller->Function));
  return Hash;
}

Topic rules::topicOf(Form Category, const flow::CallFact &Call) {
  // A fault with one datatype explains none on a path with another.
  llvm::hash_code Hash = hashOfChain(Call);
  for (const flow::Argument &Actual : Call.Arguments)
    if (const flow::Datatype *Type = Actual.datatype())
      Hash = llvm::hash_combine(
          Hash, Type->Named ? llvm::StringRef(Type->Named->Name) : "",
          Type->Built ? hashOfChain(*Type->Built, Type->Built->In) : 0);
  return {Category, Hash};
}

Topic rules::topicOf(const ir::Call &Site) {
  return {Form::Site, llvm::hash_combine(Site.Where.key())};
}

Topic rules::topicOf(Form Category, const Transfer &T) {
  return {Category,
          llvm::hash_combine(topicOf(Category, *T.Call).Key, T.Side->Buffer,
                             T.Side->Count, T.Side->Type)};
}

void rules::noteSide(Finding &Found, const Transfer &T) {
  llvm::append_values(Found.About, topicOf(Form::Call, *T.Call),
                      topicOf(*T.Call->Site), topicOf(Form::Side, T),
                      topicOf(Form::Stride, T));
}

void rules::restOnBlocks(Finding &Found, const flow::Datatype &Type) {
  llvm::SetVector<const flow::CallFact *> Builders;
  auto Add = [&](const flow::Datatype &Part) {
    if (Part.Built && Builders.size() < MostParts)
      Builders.insert(Part.Built);
  };
  Add(Type);
  for (size_t Next = 0; Next < Builders.size(); ++Next) {
    const flow::CallFact &Built = *Builders[Next];
    if (!Built.Blocks.empty())
      Found.RestsOn.push_back(topicOf(Form::Blocks, Built));
    Built.forEachPart(Add);
  }
}

void rules::noteSlip(Finding &Found, const flow::CallFact &Call,
                     llvm::hash_code Slip, size_t Order) {
  const Topic Shared{
      Form::Slip,
      llvm::hash_combine(hashOfChain(Call), Found.Check, Found.Severity, Slip),
      Order};
  Found.About.push_back(Shared);
  Found.RestsOn.push_back(Shared);
}
