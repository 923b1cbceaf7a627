// The linker puts this in place of br_paint. Every model that loads is given a painted interior, which depends on
// nothing in its file and would take nine tenths of a fuzzer's time.

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the name.
void __wrap_br_paint(void);

void __wrap_br_paint(void) {
}
// NOLINTEND(bugprone-reserved-identifier)
