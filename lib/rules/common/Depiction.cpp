#include "rules/common/Depiction.h"
#include "rules/common/Wording.h"

using namespace mpitc;
using namespace mpitc::rules;
using typemap::Number;
using typemap::Shape;

/// Far more than are ever drawn, so that a late fault is still among them.
constexpr unsigned MostSteps = 2048;

static void addMembers(const layout::Type &Type, int64_t At,
                       const std::string &Name, Picture &Into) {
  if (!Type.isRecord() || Into.Members.size() > MostSteps) {
    Into.Members.push_back({At, At + std::max<int64_t>(Type.Size, 1),
                            Name + (Name.empty() ? "" : ": ") + Type.Name});
    return;
  }
  int64_t End = 0;
  auto PadTo = [&](int64_t Next) {
    if (End < Next)
      Into.Members.push_back({At + End, At + Next, "(padding)"});
  };
  for (const layout::Field &Member : Type.Fields) {
    PadTo(Member.Offset);
    const char *Dot = Type.isFortran() ? "%" : ".";
    const bool IsUnnamed =
        Member.Name.empty() || Member.Plays == layout::Field::Role::Base;
    addMembers(*Member.Type, At + Member.Offset,
               IsUnnamed ? Name
                         : Name + (Name.empty() ? "" : Dot) + Member.Name,
               Into);
    End =
        std::max(End, Member.Offset + std::max<int64_t>(Member.Type->Size, 1));
  }
  PadTo(Type.Size);
}

namespace {
/// Lists the runs of like elements in a typemap.
class BlockLister {
public:
  BlockLister(Picture &Into, int64_t FirstBlock)
      : Into(Into), FirstBlock(FirstBlock) {}

  /// \p Label names the block that \p Node is part of, once that is known.
  void add(const Shape &Node, Number At, Number Copies, Number Stride,
           const std::string &Label);

private:
  void addRun(const Shape &Element, Number At, Number Copies,
              const std::string &Label);

  Picture &Into;
  const int64_t FirstBlock;
  unsigned Steps = 0;
};
} // namespace

void BlockLister::addRun(const Shape &Element, Number At, Number Copies,
                         const std::string &Label) {
  const std::string Text =
      formatv("{0}{1}{2} x {3}", Label, Label.empty() ? "" : ": ",
              Copies ? std::to_string(*Copies) : "?",
              Element.Element ? Element.Element->Name : "an unknown type");
  if (const Number End = typemap::add(
          At, typemap::multiply(Copies.value_or(1), Element.Size.value_or(1))))
    Into.Blocks.push_back({*At, *End, Text});
  else
    Into.Unplaced.push_back(Text);
}

void BlockLister::add(const Shape &Node, Number At, Number Copies,
                      Number Stride, const std::string &Label) {
  if (Node.Kind == Shape::Form::Empty || Copies == 0)
    return;
  if (++Steps > MostSteps) {
    Into.CutAt = Into.CutAt ? Into.CutAt : At;
    return;
  }
  if (Node.Kind == Shape::Form::Unknown ||
      (Node.Kind == Shape::Form::Element &&
       (Copies == 1 || Stride == Node.Size)))
    return addRun(Node, At, Copies, Label);
  if (Node.Kind == Shape::Form::Repeat && Node.Stride &&
      Stride == typemap::multiply(Node.Count, Node.Stride))
    return add(*Node.Child, At, typemap::multiply(Copies, Node.Count),
               Node.Stride, Label);

  const int64_t Shown = At && Stride ? Copies.value_or(1) : 1;
  for (int64_t Copy = 0; Copy < Shown && !Into.CutAt; ++Copy) {
    const Number Here =
        Copy ? typemap::add(At, typemap::multiply(Copy, Stride)) : At;
    if (Node.Kind == Shape::Form::Element)
      add(Node, Here, 1, {}, Label);
    else if (Node.Kind == Shape::Form::Repeat)
      add(*Node.Child, Here, Node.Count, Node.Stride, Label);
    for (const Shape::Part &Part : Node.Parts)
      add(*Part.Child, typemap::add(Here, Part.Offset), 1, {},
          Label.empty() ? formatv("block {0}", FirstBlock + Part.Index).str()
                        : Label);
    if (!Here)
      break;
  }
}

Picture rules::depict(const layout::Type &Record, llvm::ArrayRef<Laid> Types,
                      Number Extent, Number Fault, int64_t FirstBlock) {
  Picture Result{.RecordName = Record.Name, .Extent = Extent, .Fault = Fault};
  if (Record.hasSize() && !Record.descriptorOffset())
    Result.Size = Record.Size;
  BlockLister Blocks(Result, FirstBlock);
  for (const Laid &One : Types)
    Blocks.add(One.Type->shape(), One.Offset, One.Copies,
               One.Type->bounds(typemap::Dialect::Standard).extent(),
               One.Label);

  addMembers(Record, 0, "", Result);
  int64_t Reach = 0;
  for (const Picture::Stretch &Block : Result.Blocks)
    Reach = std::max(Reach, Block.End);
  if (!Result.Size || layout::openArrayOffset(Record))
    return Result;
  // Of the records that follow, the one with the fault matters.
  const int64_t Later = std::max<int64_t>(Fault.value_or(0) / Record.Size, 1);
  for (const Picture::Stretch &Member : std::vector(Result.Members))
    if (const Number End = typemap::add(Later * Record.Size, Member.End);
        End && Later * Record.Size + Member.Begin < Reach)
      Result.Members.push_back({Later * Record.Size + Member.Begin, *End,
                                formatv("[+{0}] {1}", Later, Member.Text)});
  if (const Number Next = typemap::multiply(Later + 1, Record.Size);
      Next && *Next < Reach)
    Result.Members.push_back({*Next, Reach, formatv("[+{0}] ...", Later + 1)});
  return Result;
}
