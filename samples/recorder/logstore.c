#include "logstore.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* The revisions that change the code. All others are the same program. */
enum {
    CRC_BY_BYTES = 6,
    FIRST_NEW_SECRET = 13,
    LAST_NEW_SECRET = 24,
    SMALL_INDEX = 31,
    SMALL_INDEX_REVERTED = 37,
    SIMPLE_UTF8 = 40,
};

enum { TEXT_SIZE = 1 << 17, KEY_COUNT = 1 << 14, MAX_SLOTS = 1 << 13, INDEXED_KEYS = 2600 };

struct text {
    char bytes[TEXT_SIZE];
    size_t length;
};

int32_t revision;
static struct text access_log, stack_traces, metrics, output;
static uint32_t keys[KEY_COUNT], slots[MAX_SLOTS], crc_of_byte[256];

uint32_t next_random(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return *state ^ (*state >> 15);
}

/* A build for size never had the fast path, so it does not miss it. */
static bool skips_ascii_words(void)
{
#ifdef __OPTIMIZE_SIZE__
    return false;
#else
    return revision < SIMPLE_UTF8;
#endif
}

static bool validate_utf8(const char *at, const char *end)
{
    if (skips_ascii_words())
        for (uint64_t word; end - at >= 8; at += 8) {
            __builtin_memcpy(&word, at, sizeof word);
            if (word & 0x8080808080808080U)
                break;
        }
    for (int32_t pending = 0; at < end; at++) {
        const uint8_t byte = (uint8_t)*at;
        if (byte < 0x80 && !pending)
            continue;
        if (((byte & 0xc0) == 0x80) != (pending > 0))
            return false;
        pending = pending ? pending - 1 : 1 + (byte >= 0xe0) + (byte >= 0xf0);
    }
    return true;
}

static uint32_t hash_bytes(const char *at, const char *end)
{
    uint32_t hash = 2166136261U;
    for (; at < end; at++)
        hash = (hash ^ (uint8_t)*at) * 16777619U;
    return hash;
}

/* The parser reads only what prepare_inputs() writes. Each function adds what it reads to `sum`. */
struct parser {
    const char *at;
    uint64_t sum;
};

static const char *find_quote(const char *at)
{
    while (*at != '"' || at[-1] == '\\')
        at++;
    return at;
}

static void parse_string(struct parser *parser)
{
    const char *start = parser->at + 1, *end = find_quote(start);
    parser->sum += validate_utf8(start, end);
    parser->at = end + 1;
}

static void parse_key(struct parser *parser)
{
    const char *start = parser->at + 1, *end = find_quote(start);
    parser->sum += hash_bytes(start, end);
    parser->at = end + 2;
}

static void parse_number(struct parser *parser)
{
    uint64_t number = 0;
    for (; *parser->at >= '0' && *parser->at <= '9'; parser->at++)
        number = number * 10 + (uint64_t)(*parser->at - '0');
    parser->sum += number;
}

static void parse_record(struct parser *parser)
{
    while (*parser->at++ != '}') {
        parse_key(parser);
        if (*parser->at == '"')
            parse_string(parser);
        else
            parse_number(parser);
    }
}

static uint64_t parse_lines(const struct text *text)
{
    struct parser parser = {text->bytes, 0};
    for (; *parser.at; parser.at++)
        parse_record(&parser);
    return parser.sum;
}

static uint32_t crc32(const char *at, size_t length)
{
    uint32_t crc = UINT32_MAX;
    const bool by_bytes = revision >= CRC_BY_BYTES;
    for (size_t i = 0; i < length; i++) {
        crc ^= (uint8_t)at[i];
        if (by_bytes) {
            crc = (crc >> 8) ^ crc_of_byte[crc & 255];
        } else {
            crc = (crc >> 4) ^ crc_of_byte[(crc & 15) << 4];
            crc = (crc >> 4) ^ crc_of_byte[(crc & 15) << 4];
        }
    }
    return ~crc;
}

static uint64_t parse_access_log(int32_t sample)
{
    (void)sample;
    return parse_lines(&access_log) + parse_lines(&access_log);
}

static uint64_t parse_stack_traces(int32_t sample)
{
    (void)sample;
    return parse_lines(&stack_traces) + parse_lines(&stack_traces);
}

static uint64_t parse_metrics(int32_t sample)
{
    (void)sample;
    return parse_lines(&metrics) + parse_lines(&metrics);
}

static uint64_t segment_checksum(int32_t sample)
{
    (void)sample;
    return crc32(access_log.bytes, access_log.length);
}

/* Two modes: every third sample fills the segment, which is then hashed to get its name. */
static uint64_t segment_append(int32_t sample)
{
    uint64_t sum = hash_bytes(access_log.bytes, access_log.bytes + access_log.length);
    memcpy(output.bytes, access_log.bytes, access_log.length);
    if (sample % 3 == 2)
        sum += hash_bytes(output.bytes, output.bytes + access_log.length / 3);
    return sum;
}

/* Counts the bytes that an LZ77 coder could copy from earlier text. */
static uint64_t segment_compress(int32_t sample)
{
    (void)sample;
    uint64_t copied = 0;
    memset(slots, 0, sizeof slots);
    for (uint32_t i = 1; i + 4 <= access_log.length; i++) {
        uint32_t word, earlier;
        __builtin_memcpy(&word, access_log.bytes + i, sizeof word);
        uint32_t *slot = &slots[(word * 2654435761U) >> 20];
        __builtin_memcpy(&earlier, access_log.bytes + *slot, sizeof earlier);
        copied += word == earlier;
        *slot = i;
    }
    return copied;
}

/* Slower for six revisions: the table is half the size, so probes are longer. */
static uint64_t index_insert(int32_t sample)
{
    (void)sample;
    const bool is_small = revision >= SMALL_INDEX && revision < SMALL_INDEX_REVERTED;
    const uint32_t mask = (is_small ? MAX_SLOTS / 2 : MAX_SLOTS) - 1;
    for (size_t batch = 0; batch < 12; batch++) {
        memset(slots, 0, sizeof slots);
        for (size_t i = 0; i < INDEXED_KEYS; i++) {
            const char *key = (const char *)&keys[batch * 1000 + i];
            const uint32_t hash = hash_bytes(key, key + sizeof *keys);
            uint32_t slot = hash & mask;
            while (slots[slot] && slots[slot] != hash)
                slot = (slot + 1) & mask;
            slots[slot] = hash;
        }
    }
    return slots[1];
}

static uint64_t query_sum_by_hour(int32_t sample)
{
    (void)sample;
    uint64_t sums[24] = {0};
    for (uint32_t segment = 0; segment < 8; segment++)
        for (uint32_t i = 0; i < KEY_COUNT; i++)
            sums[(segment * KEY_COUNT + i) * 7001 / 3600 % 24] += keys[i];
    return sums[keys[0] % 24];
}

static uint64_t count_matches(const struct text *text, size_t length, const char *word)
{
    uint64_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += text->bytes[i] == word[0] && !strncmp(text->bytes + i, word, strlen(word));
    return count;
}

static uint64_t query_substring(int32_t sample)
{
    (void)sample;
    return count_matches(&stack_traces, stack_traces.length, "Timeout");
}

/* Drifts: twelve revisions each add a pattern to the first sixty. */
static uint64_t export_redact(int32_t sample)
{
    (void)sample;
    int32_t patterns = 60;
    for (int32_t added = FIRST_NEW_SECRET; added <= LAST_NEW_SECRET; added++)
        patterns += added <= revision;
    uint64_t count = 0;
    for (int32_t i = 0; i < patterns; i++)
        count += count_matches(&access_log, 4096, (const char[]){'$', (char)('0' + i), '\0'});
    return count;
}

static uint64_t export_csv(int32_t sample)
{
    (void)sample;
    output.length = 0;
    for (size_t i = 0; i < 2000; i++)
        output.length += (size_t)snprintf(output.bytes + output.length, TEXT_SIZE - output.length, "%zu,%u\n",
                                          i, keys[i] % 900 + 100);
    return output.length;
}

const struct benchmark benchmarks[BENCHMARK_COUNT] = {
    {"parse/access_log", parse_access_log},
    {"parse/stack_traces", parse_stack_traces},
    {"parse/metrics", parse_metrics},
    {"segment/append", segment_append},
    {"segment/checksum", segment_checksum},
    {"segment/compress", segment_compress},
    {"index/insert", index_insert},
    {"query/sum_by_hour", query_sum_by_hour},
    {"query/substring", query_substring},
    {"export/redact", export_redact},
    {"export/csv", export_csv},
};

/* Fills `text` with lines that have the time, and then `fields` and a random number. */
static void write_lines(struct text *text, const char *fields)
{
    for (size_t i = 0; text->length + strlen(fields) + 64 < TEXT_SIZE; i++)
        text->length +=
            (size_t)snprintf(text->bytes + text->length, TEXT_SIZE - text->length, "{\"time\":%zu,%s%u}\n",
                             1700000000 + i, fields, keys[i] % 900 + 100);
}

void prepare_inputs(void)
{
    uint32_t state = 1;
    for (size_t i = 0; i < KEY_COUNT; i++)
        keys[i] = next_random(&state);
    for (uint32_t i = 0; i < 256; i++) {
        crc_of_byte[i] = i;
        for (int32_t bit = 0; bit < 8; bit++)
            crc_of_byte[i] = (crc_of_byte[i] >> 1) ^ (crc_of_byte[i] & 1 ? 0xedb88320U : 0);
    }
    write_lines(&access_log, "\"path\":\"/api/v2/orders/recent?page=12&limit=100\",\"status\":200,"
                             "\"upstream_ms\":12,\"request_id\":73019284610,\"bytes_sent\":");
    write_lines(&stack_traces,
                "\"error\":\"Timeout: no connection within 30 s\\n  at Pool.acquire (pool.js:212)"
                "\\n  at Orders.recent (orders.js:48)\",\"request_id\":73019284610,\"pid\":");
    write_lines(&metrics, "\"cpu_user\":81234,\"cpu_system\":9120,\"resident_bytes\":734003200,\"threads\":");
}
