constexpr bool spin() {
  while (true) {
  }
  return true;
}
static_assert(spin(), "");
