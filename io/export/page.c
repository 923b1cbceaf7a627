// A web page that holds a Masked VAT and the viewer of web/page.
#include "export/image_files.h"
#include "export/json_write.h"
#include "export/page_files.h"
#include "export/vat_export.h"

enum { LEVEL = 6 };

typedef struct page {
    br_vat_export vat;
    const char *title, *path;
} page;

static void add(br_buffer *out, const char *text) {
    br_buffer_add(out, text, strlen(text));
}

static void add_base64(br_buffer *out, br_bytes bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < bytes.size; i += 3) {
        uint32_t bits = 0;
        for (size_t k = 0; k < 3; k++)
            bits = bits << 8 | (i + k < bytes.size ? bytes.at[i + k] : 0);
        uint8_t *four = br_buffer_extend(out, 4);
        for (size_t k = 0; k < 4; k++)
            four[k] = i + k <= bytes.size ? (uint8_t)DIGITS[bits >> (18 - 6 * k) & 63] : '=';
    }
}

// Names go this way too, so that nothing from a user's file is ever read as markup.
static void add_block(br_buffer *out, const char *id, const void *bytes, size_t size) {
    br_bytes packed = br_deflate(out->arena, bytes, size, LEVEL);
    add(out, br_format(out->arena, "<script type=\"application/octet-stream\" id=\"%s\">", id));
    add_base64(out, packed);
    add(out, "</script>\n");
    br_free(out->arena, packed.at);
}

static bool is_script(const br_page_file *file) {
    return strcmp(strrchr(file->name, '.'), ".js") == 0;
}

// The modules become one, in their order, and so need no imports.
static void add_script(br_buffer *out, const char *text) {
    for (size_t length; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (strncmp(text, "import ", strlen("import ")) != 0)
            br_buffer_add(out, text, length);
    }
}

static void write_page(br_job *job, void *context) {
    page *p = context;
    const brunt_vat *vat = p->vat.vat;
    const char *credit = p->vat.exporter->model->copyright;
    br_buffer out = {&job->arena}, texts = {&job->arena};
    br_choose_ranges(&p->vat);
    add(&out, br_page_files[0].text);
    br_json_print(&texts, "{");
    br_json_put_text(&texts, "title", p->title ? p->title : "");
    br_json_put_text(&texts, "credit", credit ? credit : "");
    for (const br_page_file *file = br_page_files + 1; file->name; file++)
        if (!is_script(file))
            br_json_put_text(&texts, strrchr(file->name, '/') + 1, file->text);
    br_json_print(&texts, "}");
    br_bytes mesh = br_make_vat_glb(job, &p->vat), bounds = br_make_vat_bounds(&job->arena, &p->vat);
    size_t texture_size = br_texel_at(vat, 0, vat->frame_count) * sizeof(float);
    add_block(&out, "texts", texts.bytes.at, texts.bytes.count);
    add_block(&out, "mesh", mesh.at, mesh.size);
    add_block(&out, "bounds", bounds.at, bounds.size);
    add_block(&out, "positions", vat->positions, texture_size);
    add_block(&out, "rotations", vat->rotations, texture_size);
    add(&out, "<script type=\"module\">\n");
    for (const br_page_file *file = br_page_files; file->name; file++)
        if (is_script(file))
            add_script(&out, file->text);
    add(&out, "</script>\n");
    br_save(&job->arena, p->path, (br_bytes){out.bytes.at, out.bytes.count});
}

bool brunt_export_page(brunt_exporter *exporter, const brunt_vat *vat, const char *title, const char *path,
                       brunt_error *error) {
    if (!br_check_vat_mesh(vat, error))
        return false;
    page p = {{exporter, vat, {.width = vat->width, .height = vat->height}}, title, path};
    return br_export(exporter, path, write_page, &p, error);
}
