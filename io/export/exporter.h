// What lasts from one export to the next: the model's images, as files.
#ifndef BR_EXPORTER_H
#define BR_EXPORTER_H

#include "base/array.h"
#include "base/job.h"
#include "brunt/export.h"
#include "files.h"

// The version of Brunt's own additions to each format. A reader refuses a higher one.
enum { BR_FORMAT_VERSION = 1 };

typedef struct br_export_image {
    const brunt_image *source;
    const uint8_t *file; // NULL until it has been encoded.
    size_t file_size;
    const char *mime_type;
} br_export_image;

struct brunt_exporter {
    br_arena arena;
    brunt_tasks tasks;
    const brunt_model *model;
    BR_ARRAY(br_export_image) images;
};

// Runs one export as a job.
bool br_export(brunt_exporter *exporter, const char *path, br_job_fn *work, void *context, brunt_error *error);

// The place in `images` of one of the model's images, or BRUNT_NONE.
uint32_t br_find_image(const brunt_exporter *exporter, const brunt_image *image);

// Gives each of these images its file. The job's workers must hold nothing.
void br_encode_images(brunt_exporter *exporter, br_job *job, const uint32_t *images, uint32_t count);

// Fails the arena if the file cannot be written.
void br_save(br_arena *arena, const char *path, br_bytes bytes);

#endif
