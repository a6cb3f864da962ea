#include "src/import/profiles/pprof/protobuf.h"

static bool fail_at(struct protobuf *message, const uint8_t *at)
{
    if (!*message->damage)
        *message->damage = at;
    message->at = message->end;
    return false;
}

bool protobuf_next_varint(struct protobuf *message, uint64_t *value)
{
    const uint8_t *at = message->at;
    uint64_t bits = 0;
    if (at == message->end)
        return false;
    for (uint32_t shift = 0; shift < 64 && at < message->end; shift += 7) {
        bits |= (uint64_t)(*at & 0x7f) << shift;
        if (*at++ < 0x80) {
            message->at = at;
            *value = bits;
            return true;
        }
    }
    return fail_at(message, message->at);
}

bool protobuf_next_field(struct protobuf *message, struct protobuf_field *field)
{
    const uint8_t *start = message->at;
    uint64_t tag, value = 0;
    if (!protobuf_next_varint(message, &tag))
        return false;
    const uint8_t *after_tag = message->at;
    const enum wire_type type = tag & 7;
    const bool is_fixed = type == WIRE_FIXED64 || type == WIRE_FIXED32;
    if (tag >> 3 == 0 || !(is_fixed || type == WIRE_VARINT || type == WIRE_BYTES) ||
        (!is_fixed && !protobuf_next_varint(message, &value)))
        return fail_at(message, start);
    *field = (struct protobuf_field){tag >> 3, type, value, {after_tag, message->at, message->damage}};
    if (type == WIRE_VARINT)
        return true;
    const uint64_t size = type == WIRE_BYTES ? value : type == WIRE_FIXED64 ? 8 : 4;
    if (size > (size_t)(message->end - message->at))
        return fail_at(message, start);
    field->value = 0;
    field->content.at = message->at;
    field->content.end = message->at += size;
    return true;
}

uint64_t protobuf_value(struct protobuf message, uint64_t number)
{
    uint64_t value = 0;
    for (struct protobuf_field field; protobuf_next_field(&message, &field);)
        value = field.number == number ? field.value : value;
    return value;
}
