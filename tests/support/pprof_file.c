#include "tests/support/pprof_file.h"

#include <string.h>

#include "tests/support/scratch.h"

struct message {
    uint8_t bytes[1024];
    size_t size;
};

static void put_varint(struct message *message, uint64_t value)
{
    if (message->size + 10 > sizeof message->bytes)
        cr_assert_fail("the message is too long");
    for (; value > 127; value /= 128)
        message->bytes[message->size++] = (uint8_t)(value % 128 + 128);
    message->bytes[message->size++] = (uint8_t)value;
}

static void put_number(struct message *message, uint64_t field, uint64_t value)
{
    put_varint(message, field * 8);
    put_varint(message, value);
}

static void write_bytes(struct pprof_file *out, uint64_t field, const void *bytes, size_t size)
{
    struct message head = {0};
    put_varint(&head, field * 8 + 2);
    put_varint(&head, size);
    fwrite(head.bytes, 1, head.size, out->file);
    fwrite(bytes, 1, size, out->file);
}

static void write_number(struct pprof_file *out, uint64_t field, uint64_t value)
{
    struct message message = {0};
    put_number(&message, field, value);
    fwrite(message.bytes, 1, message.size, out->file);
}

static uint64_t write_string(struct pprof_file *out, const char *text)
{
    write_bytes(out, 6, text, strlen(text));
    return out->strings++;
}

/* A message of `first` as field 1, and a string as `text_field`. */
static void write_pair(struct pprof_file *out, uint64_t field, uint64_t first, uint64_t text_field,
                       const char *text)
{
    struct message message = {0};
    put_number(&message, 1, first);
    put_number(&message, text_field, write_string(out, text));
    write_bytes(out, field, message.bytes, message.size);
}

struct pprof_file pprof_open(const char *path)
{
    struct pprof_file out = {.file = fopen(path, "wb")};
    cr_assert(out.file);
    write_string(&out, "");
    return out;
}

void pprof_close(struct pprof_file *out)
{
    cr_assert_eq(fclose(out->file), 0);
}

void pprof_sample_type(struct pprof_file *out, const char *name, const char *unit)
{
    write_pair(out, 1, write_string(out, name), 2, unit);
}

void pprof_period(struct pprof_file *out, const char *name, const char *unit, uint64_t period)
{
    write_pair(out, 11, write_string(out, name), 2, unit);
    write_number(out, 12, period);
}

void pprof_text_field(struct pprof_file *out, uint64_t field, const char *text)
{
    write_number(out, field, write_string(out, text));
}

void pprof_mapping(struct pprof_file *out, uint64_t id, const char *path)
{
    write_pair(out, 3, id, 5, path);
}

void pprof_function(struct pprof_file *out, uint64_t id, const char *name)
{
    write_pair(out, 5, id, 2, name);
    pprof_location(out, id, &id, 1);
}

void pprof_location(struct pprof_file *out, uint64_t id, const uint64_t *functions, size_t count)
{
    struct message message = {0};
    put_number(&message, 1, id);
    put_number(&message, 2, 1);
    for (size_t i = 0; i < count; i++) {
        struct message line = {0};
        put_number(&line, 1, functions[i]);
        put_varint(&message, 4 * 8 + 2);
        put_varint(&message, line.size);
        put_number(&message, 1, functions[i]);
    }
    write_bytes(out, 4, message.bytes, message.size);
}

void pprof_sample(struct pprof_file *out, const uint64_t *locations, size_t depth, const uint64_t *values,
                  size_t count)
{
    struct message message = {0}, packed = {0};
    for (size_t i = 0; i < depth; i++)
        put_varint(&packed, locations[i]);
    put_varint(&message, 1 * 8 + 2);
    put_varint(&message, packed.size);
    for (size_t i = 0; i < depth; i++)
        put_varint(&message, locations[i]);
    for (size_t i = 0; i < count; i++)
        put_number(&message, 2, values[i]);
    write_bytes(out, 2, message.bytes, message.size);
}
