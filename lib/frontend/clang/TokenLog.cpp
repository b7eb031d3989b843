#include "frontend/clang/TokenLog.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using namespace mpitc::frontend;

void TokenLog::indexPositions() const {
  if (Indexed == All.size())
    return;
  auto &Added = Positions.emplace_back(All.size() - Indexed);
  for (; Indexed < All.size(); ++Indexed)
    Added.try_emplace(All[Indexed].Where, Indexed);
}

std::optional<size_t> TokenLog::positionOf(SourceLocation Where) const {
  if (Where.isInvalid())
    return std::nullopt;
  indexPositions();
  for (const auto &Some : llvm::reverse(Positions))
    if (const auto Found = Some.find(Where); Found != Some.end())
      return Found->second;
  return std::nullopt;
}

bool TokenLog::followsType(size_t Position) const {
  return llvm::is_contained({tok::identifier, tok::kw_int, tok::kw_void},
                            kindAt(Position - 1));
}

bool TokenLog::precedesInitializer(SourceLocation Where) const {
  const std::optional<size_t> Position = positionOf(Where);
  return Position &&
         llvm::is_contained({tok::equal, tok::l_paren, tok::l_brace},
                            kindAt(*Position + 1));
}

bool TokenLog::isCallee(size_t Position) const {
  return All[Position].Name && kindAt(Position + 1) == tok::l_paren &&
         !followsType(Position);
}

bool TokenLog::isDeclarator(size_t Position) const {
  if (!All[Position].Name ||
      !llvm::is_contained({tok::semi, tok::equal, tok::l_square, tok::l_paren,
                           tok::l_brace, tok::comma, tok::colon},
                          kindAt(Position + 1)))
    return false;
  while (llvm::is_contained({tok::star, tok::amp, tok::kw_const},
                            kindAt(Position - 1)))
    --Position;
  return followsType(Position) || kindAt(Position - 1) == tok::greater ||
         kindAt(Position - 1) == tok::greatergreater;
}

SmallVector<size_t, 8> TokenLog::argumentEnds(size_t Position) const {
  SmallVector<size_t, 8> Ends;
  if (kindAt(++Position) != tok::l_paren)
    return {};
  for (int Depth = 1; Depth > 0;) {
    const tok::TokenKind Kind = kindAt(++Position);
    if (Kind == tok::eof)
      return {};
    Depth +=
        llvm::is_contained({tok::l_paren, tok::l_square, tok::l_brace}, Kind);
    Depth -=
        llvm::is_contained({tok::r_paren, tok::r_square, tok::r_brace}, Kind);
    if (Depth == 0 || (Depth == 1 && Kind == tok::comma))
      Ends.push_back(Position);
  }
  return Ends;
}

bool TokenLog::followsMacro(SourceLocation Where) const {
  const std::optional<size_t> Position = positionOf(Where);
  return Position && llvm::is_contained({tok::identifier, tok::r_paren},
                                        kindAt(*Position - 1));
}
