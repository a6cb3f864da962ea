/* Protocol Buffers' wire format, read without a schema. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The unread bytes of a message, or of a list of packed numbers. */
struct protobuf {
    const uint8_t *at, *end;
    const uint8_t **damage; /* shared by a file's messages: the first bad place that was met, or else NULL */
};

enum wire_type { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 };

struct protobuf_field {
    uint64_t number;
    enum wire_type type;
    uint64_t value;          /* of a varint; else 0 */
    struct protobuf content; /* a varint's own bytes, so that packed and plain lists read alike */
};

/* Both return false at the end, and when they set `damage`. */
bool protobuf_next_varint(struct protobuf *message, uint64_t *value);
bool protobuf_next_field(struct protobuf *message, struct protobuf_field *field);

/* The value of the message's varint field `number`; 0, the default, if it has none. */
uint64_t protobuf_value(struct protobuf message, uint64_t number);
