// Turns values into the bytes of a worker's reply, and back. Both ends are the
// same program on the same machine, so the bytes need no checks.
//
// A value is plain bytes, a string, a vector, an optional, a StringMap, or a
// struct whose members() ties its members. A pointer must lead to something
// that was there before the worker began.

#ifndef MPITC_SUPPORT_PACKING_H
#define MPITC_SUPPORT_PACKING_H

#include "llvm/ADT/StringMap.h"
#include <cstring>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace mpitc {

class Packer {
public:
  template <typename... T> void operator()(T &...Values) { (add(Values), ...); }
  std::string Bytes;

private:
  template <typename T> void add(T &Value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof Value);
    else
      std::apply(*this, Value.members());
  }
  void addLength(size_t Length) { add(Length); }
  void addText(llvm::StringRef Text) {
    addLength(Text.size());
    Bytes += Text;
  }
  void add(std::string &Text) { addText(Text); }
  template <typename T> void add(std::vector<T> &List) {
    addLength(List.size());
    for (T &Each : List)
      add(Each);
  }
  template <typename T> void add(std::optional<T> &Maybe) {
    addLength(Maybe.has_value());
    if (Maybe)
      add(*Maybe);
  }
  template <typename T> void add(llvm::StringMap<T> &Map) {
    addLength(Map.size());
    for (auto &[Key, Value] : Map) {
      addText(Key);
      add(Value);
    }
  }
};

class Unpacker {
public:
  explicit Unpacker(llvm::StringRef Bytes) : Rest(Bytes) {}
  template <typename... T> void operator()(T &...Values) {
    (take(Values), ...);
  }

private:
  llvm::StringRef takeBytes(size_t Length) {
    return std::exchange(Rest, Rest.drop_front(Length)).take_front(Length);
  }
  template <typename T> void take(T &Value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      std::memcpy(&Value, takeBytes(sizeof Value).begin(), sizeof Value);
    else
      std::apply(*this, Value.members());
  }
  size_t takeLength() {
    size_t Length = 0;
    take(Length);
    return Length;
  }
  void take(std::string &Text) { Text = takeBytes(takeLength()); }
  template <typename T> void take(std::vector<T> &List) {
    List.resize(takeLength());
    for (T &Each : List)
      take(Each);
  }
  template <typename T> void take(std::optional<T> &Maybe) {
    if (takeLength())
      take(Maybe.emplace());
  }
  template <typename T> void take(llvm::StringMap<T> &Map) {
    for (size_t Left = takeLength(); Left > 0; --Left)
      take(Map[takeBytes(takeLength())]);
  }

  llvm::StringRef Rest;
};

template <typename... T> std::string pack(T &&...Values) {
  Packer Out;
  Out(Values...);
  return std::move(Out.Bytes);
}

template <typename... T> void unpack(llvm::StringRef Bytes, T &...Values) {
  Unpacker In(Bytes);
  In(Values...);
}

} // namespace mpitc

#endif // MPITC_SUPPORT_PACKING_H
