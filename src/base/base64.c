#include "src/base/base64.h"

#include <string.h>

#include "src/base/text.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char *base64_encode(struct arena *arena, const char *bytes, size_t size)
{
    char *text = NEW(arena, char, (size + 2) / 3 * 4 + 1), *out = text;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? (uint8_t)bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *out++ = (char)(at + i <= size ? alphabet[group >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

char *base64_decode(struct arena *arena, const char *text, size_t *size)
{
    char *bytes = NEW(arena, char, strlen(text) / 4 * 3 + 3);
    uint32_t bits = 0, bit_count = 0;
    for (*size = 0; *text && *text != '='; text++) {
        const char *digit = strchr(alphabet, *text);
        if (!digit && !strchr(BLANKS, *text))
            return NULL;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*size)++] = (char)(bits >> bit_count);
        }
    }
    return text[strspn(text, "=" BLANKS)] ? NULL : bytes;
}
