#include "conformance.h"
#include "support/engine.h"

int main(void) {
    return !test_engine() || conformance_run(test_engine()) != 0;
}
