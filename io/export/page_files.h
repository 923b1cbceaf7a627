// The viewer's files, which the build embeds.
#ifndef BR_PAGE_FILES_H
#define BR_PAGE_FILES_H

typedef struct br_page_file {
    const char *name, *text;
} br_page_file;

// The markup comes first. The last has no name.
extern const br_page_file br_page_files[];

#endif
