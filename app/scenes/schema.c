// The JSON Schema of scenes, from the tables that the reader uses, so that the two cannot disagree.
#include "json_options.h"
#include "recipe.h"
#include "report.h"
#include "scenes/run.h"
#include "scenes/scene.h"
#include "smash_scene.h"

#include <string.h>

static json_object *parsed(const char *text) {
    return json_tokener_parse(text);
}

static json_object *reference(const char *name) {
    char path[OPTION_TEXT_SIZE];
    json_object *schema = json_object_new_object();
    format_text(path, sizeof path, "#/definitions/%s", name);
    put_text(schema, "$ref", path);
    return schema;
}

static json_object *list_of(json_object *items, uint32_t count) {
    json_object *schema = parsed("{\"type\": \"array\"}");
    put(schema, "items", items);
    if (count) {
        put_count(schema, "minItems", count);
        put_count(schema, "maxItems", count);
    }
    return schema;
}

static json_object *choice_of(const char *words) {
    json_object *schema = json_object_new_object(), *list = put(schema, "enum", json_object_new_array());
    for (size_t length; (length = strcspn(words, "|")); words += length + (words[length] == '|'))
        json_object_array_add(list, json_object_new_string_len(words, (int)length));
    return schema;
}

static json_object *number_of(const key *k) {
    json_object *schema = parsed(k->kind == KEY_COUNT ? "{\"type\": \"integer\"}"
                                 : k->quantity        ? "{\"type\": [\"number\", \"string\"]}"
                                                      : "{\"type\": \"number\"}");
    put_float(schema, "minimum", (float)(k->least / units_of(k->quantity).bare_size));
    put_float(schema, "maximum", (float)(k->most / units_of(k->quantity).bare_size));
    return schema;
}

static json_object *closed_object(json_object **properties) {
    json_object *schema = parsed("{\"type\": \"object\", \"additionalProperties\": false}");
    *properties = put(schema, "properties", json_object_new_object());
    return schema;
}

static json_object *option_schema(const option *o) {
    switch (o->kind) {
    case OPTION_FLAG:
        return parsed("{\"type\": \"boolean\"}");
    case OPTION_CHOICE:
        return choice_of(o->value_name);
    case OPTION_PATH:
        return parsed("{\"type\": \"string\"}");
    case OPTION_TEXT:
    case OPTION_POINT:
    case OPTION_COLOR:
        return parsed("{\"type\": [\"array\", \"string\", \"number\", \"null\"]}");
    default:
        return parsed("{\"type\": [\"number\", \"string\"]}");
    }
}

static json_object *options_of(json_scope scope, json_object *own) {
    json_object *properties, *schema = closed_object(&properties);
    put(properties, scope.own_key, own);
    for (const option *o = OPTIONS; o->name; o++) {
        char name[OPTION_TEXT_SIZE];
        key_of(o->name, name);
        if (is_in_scope(o, &scope))
            put(properties, name, reference(name));
    }
    return schema;
}

static json_object *steps_schema(void) {
    json_object *any = json_object_new_object(), *kinds = put(any, "anyOf", json_object_new_array());
    unsigned kind;
    for (uint32_t i = 0; step_name(i, &kind); i++)
        json_object_array_add(
            kinds, options_of((json_scope){.own_key = "step", .step = kind}, choice_of(step_name(i, &kind))));
    return list_of(any, 0);
}

static json_object *object_of(kind_set kind);

static json_object *inner_of(const key *k) {
    if (!k->inner)
        return options_of((json_scope){.own_key = "steps", .command = COMMAND_FRACTURE}, steps_schema());
    if (k->inner != IN_ACTOR)
        return object_of(k->inner);
    json_object *schema = json_object_new_object(), *kinds = put(schema, "anyOf", json_object_new_array());
    json_object_array_add(kinds, object_of(IN_STRUCTURE));
    json_object_array_add(kinds, object_of(IN_BODY));
    json_object_array_add(kinds, object_of(IN_CAR));
    json_object_array_add(kinds, object_of(IN_CHARACTER));
    return schema;
}

static json_object *value_of(const key *k) {
    switch (k->kind) {
    case KEY_NUMBER:
    case KEY_COUNT:
        return number_of(k);
    case KEY_VECTOR:
        return list_of(number_of(k), 3);
    case KEY_FLAG:
        return parsed("{\"type\": \"boolean\"}");
    case KEY_CHOICE:
        return choice_of(k->words);
    case KEY_COLOR:
    case KEY_NAMES:
        return parsed("{\"type\": [\"array\", \"string\"]}");
    case KEY_NAME:
    case KEY_PATH:
        return parsed("{\"type\": \"string\"}");
    case KEY_OBJECT:
        return inner_of(k);
    case KEY_LIST:
        return list_of(inner_of(k), 0);
    default:
        return json_object_new_object();
    }
}

static json_object *object_of(kind_set kind) {
    json_object *properties, *schema = closed_object(&properties);
    for (const key *k = KEYS; k->name; k++) {
        char help[PATH_MAX];
        unit_list units = units_of(k->quantity);
        format_text(help, sizeof help, "%s%s%s%s", k->help, k->quantity ? " (" : "", units.text,
                    k->quantity ? ")" : "");
        if (k->kinds & kind)
            put_text(put(properties, k->name, value_of(k)), "description", help);
    }
    return schema;
}

void print_schema(void) {
    json_object *schema = object_of(IN_SCENE), *properties = json_object_object_get(schema, "properties");
    put_text(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    put_text(schema, "title", "A Brunt scene");
    put(schema, "required", parsed("[\"format\", \"version\"]"));
    put_text(json_object_object_get(properties, "format"), "const", SCENE_FORMAT);
    put_count(json_object_object_get(properties, "version"), "const", SCENE_VERSION);
    put(properties, "smash",
        options_of((json_scope){.own_key = "model", .command = COMMAND_SMASH}, parsed("{\"type\": \"string\"}")));
    json_object *definitions = put(schema, "definitions", json_object_new_object());
    for (const option *o = OPTIONS; o->name; o++) {
        char name[OPTION_TEXT_SIZE];
        key_of(o->name, name);
        if (o->in_scene != NEVER || o->steps)
            put_text(put(definitions, name, option_schema(o)), "description", o->help);
    }
    puts(json_as_text(schema));
    json_object_put(schema);
}
