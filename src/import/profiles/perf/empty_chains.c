#include "src/import/profiles/perf/empty_chains.h"

#include "src/import/text/source.h"

static const char empty_chain[] = ": \n\n"; /* follows the event's name */

bool has_empty_chains(const char *script)
{
    return strstr(script, empty_chain) != NULL;
}

/* The rest of the `leaf` line after the sample's `heading`, which ends at `end`; NULL if it starts otherwise.
 */
static const char *frame_of(const char *leaf, const char *heading, const char *end)
{
    heading += strspn(heading, " ");
    leaf += strspn(leaf, " ");
    return strncmp(leaf, heading, (size_t)(end - heading)) == 0 ? leaf + (end - heading) : NULL;
}

char *fill_empty_chains(struct arena *arena, const char *script, const char *leaves)
{
    char *filled = NEW(arena, char, strlen(script) + strlen(leaves) + 1), *out = filled;
    for (const char *line = script, *end; *line; line = end) {
        end = next_line(line);
        out = (char *)memcpy(out, line, (size_t)(end - line)) + (end - line);
        if (*line == '\t' || *line == '\n')
            continue;
        const bool is_empty = end - line > 3 && starts_with(end - 3, empty_chain);
        const char *frame = is_empty ? frame_of(leaves, line, end - 1) : NULL;
        leaves = next_line(leaves);
        if (frame && frame < leaves) {
            *out++ = '\t';
            out = (char *)memcpy(out, frame, (size_t)(leaves - frame)) + (leaves - frame);
        }
    }
    return filled;
}
