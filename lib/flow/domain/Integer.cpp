#include "flow/domain/Integer.h"
#include "flow/domain/Budgets.h"
#include "flow/domain/MultiplyAdd.h"

using namespace mpitc;
using namespace mpitc::flow;

const Symbol *flow::findSymbol(Int Value, Symbol::Form Wanted) {
  for (const Term &T : Value.terms())
    if (T.Symbol->Kind == Wanted)
      return T.Symbol;
  return nullptr;
}

llvm::ArrayRef<const Symbol *> flow::factorsOf(const Term &T) {
  return T.Symbol->Kind == Symbol::Form::Product ? T.Symbol->Factors
                                                 : llvm::ArrayRef(T.Symbol);
}

Factors flow::allFactors(Int Value) {
  Factors All;
  for (const Term &T : Value.terms())
    llvm::append_range(All, factorsOf(T));
  return All;
}

void flow::noteDimensions(Int Bytes) {
  for (const Symbol *Factor : allFactors(Bytes))
    Factor->IsDimension = true;
  noteAxes(Bytes);
}

void flow::noteAxes(Int Bytes) {
  for (const Term &T : Bytes.terms())
    T.Symbol->IsDimension |= T.Symbol->Kind == Symbol::Form::Product;
}

bool Algebra::areAxes(const Symbol &A, const Symbol &B) const {
  return llvm::any_of(llvm::make_second_range(Products), [&](const Symbol *P) {
    return P->IsDimension && llvm::is_contained(P->Factors, &A) &&
           llvm::is_contained(P->Factors, &B);
  });
}

Symbol &Algebra::newSymbol(Origin From, Symbol::Form Kind) {
  auto *Result = new (Memory) Symbol{.Kind = Kind, .Id = NextId++};
  Result->Once = {Result, 1};
  Result->Alone = {Result->Once, From, Id};
  return *Result;
}

const Sum &Algebra::newSum(llvm::ArrayRef<Term> Terms) {
  auto *Result = new (Memory) Sum{Terms.copy(Memory), Origin::Ranks, Id};
  for (const Term &T : Terms)
    Result->From = std::max(Result->From, T.Symbol->Alone.From);
  return *Result;
}

Int Algebra::sum(int64_t Constant, llvm::ArrayRef<Term> Terms) {
  if (Terms.empty())
    return {Constant};
  if (Terms.size() == 1 && Terms[0].Times == 1)
    return {Constant, &Terms[0].Symbol->Alone};
  if (Terms.size() > budget::Terms)
    return unknown();
  constexpr unsigned LongestChain = 4;
  const Sum *Link = &Terms.back().Symbol->Alone;
  for (unsigned Length = 0; Link->Maker == Id && Length < LongestChain;
       ++Length) {
    if (!Link->Next)
      return {Constant, Link->Next = &newSum(Terms)};
    Link = Link->Next;
    if (Link->Terms == Terms)
      return {Constant, Link};
  }
  if (const Sum *Known = Sums.lookup(Terms))
    return {Constant, Known};
  const Sum &New = newSum(Terms);
  Sums[New.Terms] = &New;
  return {Constant, &New};
}

Int Algebra::addMultiple(Int A, Int B, int64_t Times) {
  const std::optional<int64_t> Constant =
      multiplyAdd(B.Constant, Times, A.Constant);
  if (!Constant)
    return unknown();
  if (!B.Symbolic || Times == 0)
    return {*Constant, A.Symbolic};

  llvm::SmallVector<Term, budget::Terms> Terms;
  llvm::ArrayRef<Term> Rest = A.terms();
  for (const Term &Added : B.terms()) {
    for (; !Rest.empty() && Rest.front().Symbol->Id < Added.Symbol->Id;
         Rest = Rest.drop_front())
      Terms.push_back(Rest.front());
    const bool InBoth = !Rest.empty() && Rest.front().Symbol == Added.Symbol;
    const std::optional<int64_t> Total =
        multiplyAdd(Added.Times, Times, InBoth ? Rest.front().Times : 0);
    if (InBoth)
      Rest = Rest.drop_front();
    if (!Total || *Total == Range::Lowest)
      return unknown();
    if (*Total != 0)
      Terms.push_back({Added.Symbol, *Total});
  }
  llvm::append_range(Terms, Rest);
  return sum(*Constant, Terms);
}

Int Algebra::product(const Symbol &A, const Symbol &B) {
  llvm::SmallVector<const Symbol *, budget::Factors> Factors;
  for (const Symbol *Part : {&A, &B})
    llvm::append_range(Factors, factorsOf(Part->Once));
  if (Factors.size() > budget::Factors)
    return unknown();
  llvm::sort(Factors,
             [](const Symbol *X, const Symbol *Y) { return X->Id < Y->Id; });
  if (const Symbol *Known = Products.lookup(Factors))
    return Known->value();
  Symbol &NewSymbol =
      newSymbol(std::max(A.Alone.From, B.Alone.From), Symbol::Form::Product);
  NewSymbol.Factors = llvm::ArrayRef(Factors).copy(Memory);
  if (A.Bounds.Low >= 0 && B.Bounds.Low >= 0)
    NewSymbol.Bounds.Low = 0;
  Products[NewSymbol.Factors] = &NewSymbol;
  return NewSymbol.value();
}

Int Algebra::multiply(Int A, Int B) {
  Int Result = addMultiple({}, A, B.Constant);
  Result = addMultiple(Result, {0, B.Symbolic}, A.Constant);
  for (const Term &X : A.terms())
    for (const Term &Y : B.terms()) {
      const std::optional<int64_t> Times = multiplyAdd(X.Times, Y.Times, 0);
      if (!Times)
        return unknown();
      Result = addMultiple(Result, product(*X.Symbol, *Y.Symbol), *Times);
    }
  return Result;
}

std::optional<Int> Algebra::divideExactly(Int A, int64_t Divisor) {
  if (Divisor == 1)
    return A;
  if (Divisor == 0 || A.Constant == Range::Lowest || A.Constant % Divisor != 0)
    return std::nullopt;
  llvm::SmallVector<Term, budget::Terms> Terms;
  for (const Term &T : A.terms()) {
    if (T.Times % Divisor != 0)
      return std::nullopt;
    Terms.push_back({T.Symbol, T.Times / Divisor});
  }
  return sum(A.Constant / Divisor, Terms);
}

Symbol &Algebra::symbolFor(uint64_t Function, Int A, Int B, Origin AtLeast,
                           Range Bounds) {
  Symbol *&Known =
      Applications[{Function, A.Constant, A.Symbolic, B.Constant, B.Symbolic}];
  if (!Known) {
    Known = &newSymbol(std::max({AtLeast, A.origin(), B.origin()}));
    Known->Bounds = Bounds;
  }
  return *Known;
}

std::optional<Int> Algebra::substitute(
    Int A, llvm::function_ref<std::optional<Int>(const Symbol &)> For) {
  Int Result{A.Constant};
  for (const Term &T : A.terms()) {
    Int Product{T.Times};
    for (const Symbol *Factor : factorsOf(T)) {
      const std::optional<Int> New = For(*Factor);
      if (!New)
        return std::nullopt;
      Product = multiply(Product, *New);
    }
    Result = add(Result, Product);
  }
  return Result;
}

Int Algebra::ignoringUnseenWrites(Int A, unsigned Depth) {
  return *substitute(A, [&](const Symbol &Factor) {
    return Factor.Address && Depth < budget::RouteSteps
               ? heldAt(*Factor.Address, Factor.WrittenAt, Depth)
               : Factor.value();
  });
}

bool Algebra::isUnchangedSince(Int A, uint32_t Time, unsigned Depth) const {
  return llvm::all_of(allFactors(A), [&](const Symbol *Factor) {
    return Factor->Id < Time || Factor->Alone.From == Origin::Ranks ||
           Factor->IsStatic ||
           (Factor->Address && lastWrite(Factor->Source) < Time &&
            Depth < budget::RouteSteps &&
            isUnchangedSince(*Factor->Address, Time, Depth + 1));
  });
}

Int Algebra::test(Symbol::Form Kind, Int Operand) {
  const Sum *Tested = Operand.Symbolic;
  const bool IsFirst = Tested && Tested->Maker == Id &&
                       (!Tested->Test || (Tested->Test->Kind == Kind &&
                                          Tested->Test->Operand == Operand));
  const Symbol *&Known =
      IsFirst ? Tested->Test
              : Tests[{static_cast<unsigned>(Kind), Operand.Constant, Tested}];
  if (!Known) {
    Symbol &NewSymbol = newSymbol(Operand.origin(), Kind);
    NewSymbol.Operand = Operand;
    NewSymbol.Bounds = {0, 1};
    Known = &NewSymbol;
  }
  return Known->value();
}
