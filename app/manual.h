// The man page and the shells' completions, made from the table of options.
#ifndef APP_MANUAL_H
#define APP_MANUAL_H

#include <stdbool.h>

// Prints what --man, --bash, --zsh or --fish asks for. False for any other word.
bool print_manual(const char *flag);

#endif
