// Loaded into brunt to make Assimp and stb_image misbehave in the way that DECODER_FAULT names, whatever their
// versions.
#include <assimp/cimport.h>
#include <dlfcn.h>
#include <signal.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

static const double SLOW_SECONDS = 0.2;
enum { MOUTHFUL = 1 << 24, MOST_MOUTHFULS = 128, PAGE = 4096, SPINS = 100000 };

static void work_for(double seconds) {
    for (clock_t start = clock(); (double)(clock() - start) < seconds * CLOCKS_PER_SEC;)
        for (volatile int i = 0; i < SPINS; i++)
            continue;
}

// It stops at 2 GB, for the machine's sake, and then the test fails.
static void swell(void) {
    for (int i = 0; i < MOST_MOUTHFULS; i++) {
        volatile char *memory = mmap(NULL, MOUTHFUL, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (int at = 0; memory != MAP_FAILED && at < MOUTHFUL; at += PAGE)
            memory[at] = 1;
        work_for(SLOW_SECONDS / 100);
    }
}

static void misbehave(void) {
    const char *asked = getenv("DECODER_FAULT"), *fault = asked ? asked : "";
    if (strcmp(fault, "crash") == 0)
        (void)raise(SIGSEGV);
    if (strcmp(fault, "assert") == 0) {
        (void)fputs("An assertion of the decoder's own failed.\n", stderr);
        abort();
    }
    if (strcmp(fault, "slow") == 0)
        work_for(SLOW_SECONDS);
    if (strcmp(fault, "stall") == 0)
        nanosleep(&(struct timespec){0, (long)(1e9 * SLOW_SECONDS)}, NULL);
    if (strcmp(fault, "swell") == 0)
        swell();
    while (strcmp(fault, "spin") == 0)
        work_for(SLOW_SECONDS);
}

const struct aiScene *aiImportFileFromMemoryWithProperties(const char *pBuffer, unsigned pLength, unsigned pFlags,
                                                           const char *pHint, const struct aiPropertyStore *pProps) {
    const struct aiScene *(*real)(const char *, unsigned, unsigned, const char *, const struct aiPropertyStore *) =
        NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "aiImportFileFromMemoryWithProperties");
    misbehave();
    return real(pBuffer, pLength, pFlags, pHint, pProps);
}

// Each image is measured before it is decoded.
int stbi_info(const char *filename, int *x, int *y, int *comp) {
    int (*real)(const char *, int *, int *, int *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "stbi_info");
    misbehave();
    return real(filename, x, y, comp);
}

int stbi_info_from_memory(const stbi_uc *buffer, int len, int *x, int *y, int *comp) {
    int (*real)(const stbi_uc *, int, int *, int *, int *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "stbi_info_from_memory");
    misbehave();
    return real(buffer, len, x, y, comp);
}
