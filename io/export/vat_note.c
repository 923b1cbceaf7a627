// import.txt: the settings that an export needs in its engine.
#include "export/buffer.h"
#include "export/vat_export.h"

enum { FEW_FRAMES = 10 };

static const char *const SETTINGS[BR_ENGINES] = {
    "Mesh: mesh.glb. Keep UV sets 1 to 3 as full floats. Do not weld, quantise or compress it.\n"
    "Textures: nearest filtering, no mipmaps, no colour space, and the top row first.\n",

    "Mesh: mesh.glb. In the Import dock, turn Generate LODs and Create Shadow Meshes off, turn Force Disable\n"
    "Compression on, and set Light Baking to anything but Static Lightmaps. UV set 1 arrives as UV2, and sets 2 and 3\n"
    "as CUSTOM0.\n"
    "Textures: Compress Mode is VRAM Uncompressed. Turn Mipmaps and Fix Alpha Border off, and disable Detect 3D.\n",

    "Mesh: mesh.fbx, with Convert Units on. Turn Mesh Compression, Weld Vertices and Generate Lightmap UVs off. In "
    "the\n"
    "player's settings, take the texture coordinates out of Vertex Compression. Do not batch it.\n"
    "Textures: turn sRGB, Alpha Is Transparency and mipmaps off. Non-Power of 2 is None, Filter Mode is Point, Max "
    "Size\n"
    "is 16384, and the format is RGBA Float, RGBA Half or RGBA 32 bit, to match the files.\n",

    "Mesh: mesh.fbx, as a static mesh. Turn Use Full Precision UVs on, and Generate Lightmap UVs, Remove Degenerates "
    "and\n"
    "Nanite off. Import its normals, and set Vertex Color Import Option to Replace.\n"
    "Textures: turn sRGB off. Mip Gen Settings is NoMipmaps, and Filter is Nearest. Compression is HDR F32 for "
    "floats,\n"
    "HDR for half floats, and VectorDisplacementmap for PNG.\n"};

static const char *const SHADERS[BR_ENGINES] = {"shaders/masked_vat.glsl", "engines/godot", "engines/unity",
                                                "engines/hlsl/masked_vat.hlsl"};

static void add(br_buffer *out, const char *text) {
    br_buffer_add(out, text, strlen(text));
}

static void add_cautions(br_buffer *out, const br_vat_export *e) {
    const br_vat_format *f = &e->format;
    bool is_padded = f->width != e->vat->width || f->height != e->vat->height;
    bool is_stock_unity = f->engine == BRUNT_ENGINE_UNITY && f->layout == BRUNT_VAT_3_0;
    if (br_is_mapped(f) || (is_padded && !br_needs_fbx(f->engine)))
        add(out,
            "Shader: SideFX Labs' rigid one, with the values of data.json. Brunt's own does not read this form.\n");
    else
        add(out, br_format(out->arena, "Shader: Brunt's %s for Masked VAT, or SideFX Labs' rigid one.\n",
                           SHADERS[f->engine]));
    if (f->layout == BRUNT_VAT_2_1)
        add(out, "The vertex colours are pivots. Keep them out of the base colour.\n");
    if (is_stock_unity && is_padded)
        add(out, "SideFX's shader for Unity appears to misread padding. For that one, export with none.\n");
    if (is_stock_unity && e->vat->frame_count < FEW_FRAMES)
        add(out, "With so few frames, SideFX's shader for Unity may hide real pieces. For that one, export more.\n");
    if (f->engine != BRUNT_ENGINE_GLTF)
        add(out, "These settings have not been tried in the engine itself.\n");
}

br_bytes br_make_vat_note(br_arena *arena, const br_vat_export *e) {
    const br_vat_format *f = &e->format;
    br_buffer out = {arena};
    add(&out, br_format(arena, "A rigid VAT %s for %s: %u pieces in %u frames. Its textures are %u x %u, %s.\n",
                        BR_LAYOUT_NAMES[f->layout], BR_ENGINE_NAMES[f->engine], e->vat->piece_count,
                        e->vat->frame_count, f->width, f->height, BR_ENCODING_NAMES[f->encoding]));
    add(&out, br_format(arena, "The encoding moves no vertex by more than %.0f mm.\n\n", ceil(1e3 * e->worst_error)));
    add(&out, SETTINGS[f->engine]);
    add_cautions(&out, e);
    return (br_bytes){out.bytes.at, out.bytes.count};
}
