#include "src/analysis/profile/line_parts.h"

#include <math.h>
#include <string.h>

#include "src/model/profile/sample_body.h"

struct listing {
    struct arena *arena;
    const struct function *function;
    const char *site_noun; /* what a site is called in labels: "line" or "probe" */
    struct parts parts;    /* the rows so far */
};

static double share_of_function(const struct listing *listing, uint64_t count)
{
    return listing->function->count ? (double)count / (double)listing->function->count : NAN;
}

static const char *site_label(const struct listing *listing, struct site site)
{
    return arena_printf(listing->arena, "%s %s", listing->site_noun, site_name(listing->arena, site));
}

/* The row for one line, call or inlined callee. A copy is an inlined callee whose samples its own function
 * counts too. A copy gets no share, and nor do its lines, for which `in_copy` is true. */
static struct part make_line_part(const struct listing *listing, const struct sample_line *line, bool in_copy)
{
    struct part part = {.function = line->callee, .has_count = true, .share = NAN};
    if (line->kind == LINE_CALL) {
        part.label = "calls";
        part.count = line->count;
        part.depth = 1;
        return part;
    }
    const bool is_inlined = line->kind == LINE_INLINED, is_copy = is_inlined && line->inlined->is_copy;
    part.label =
        arena_printf(listing->arena, is_inlined ? "%s inlines" : "%s", site_label(listing, line->site));
    part.count = line_samples(line, in_copy || is_copy);
    part.has_count = is_inlined || line->count != COUNT_UNKNOWN;
    part.text = is_copy ? "(counted in its own function)" : part.has_count ? NULL : "(optimised away)";
    if (part.has_count && !in_copy && !is_copy)
        part.share = share_of_function(listing, part.count);
    return part;
}

static void list_lines(struct listing *listing, const struct sample_body *body, uint32_t depth, bool in_copy)
{
    for (size_t i = 0; i < body->lines.count; i++) {
        const struct sample_line *line = &body->lines.items[i];
        struct part part = make_line_part(listing, line, in_copy);
        part.depth += depth;
        *PUSH(listing->arena, &listing->parts) = part;
        if (line->kind == LINE_INLINED)
            list_lines(listing, line->inlined, depth + 1, in_copy || line->inlined->is_copy);
    }
}

static int compare_largest_first(const void *left, const void *right)
{
    const struct part *a = left, *b = right;
    const int sign = a->count != b->count ? COMPARE(b->count, a->count) : strcmp(a->function, b->function);
    return sign ? sign : strcmp(a->label, b->label);
}

static void add_heading(struct listing *listing, const char *heading)
{
    *PUSH(listing->arena, &listing->parts) = (struct part){.label = heading, .share = NAN};
}

struct context_samples {
    const struct call_context *context;
    uint64_t samples;
};

static int compare_most_samples_first(const void *left, const void *right)
{
    const struct context_samples *a = left, *b = right;
    return a->samples != b->samples ? COMPARE(b->samples, a->samples)
                                    : strcmp(a->context->name, b->context->name);
}

/* Adds a context like a backtrace: a row with the samples for the nearest caller, then one for each other. */
static void list_context(struct listing *listing, const struct call_context *context, uint64_t samples)
{
    struct part part = {.label = "no known caller",
                        .count = samples,
                        .share = share_of_function(listing, samples),
                        .has_count = true,
                        .depth = 1};
    if (!context->callers.count)
        *PUSH(listing->arena, &listing->parts) = part;
    for (size_t i = context->callers.count; i-- > 0; part = (struct part){.share = NAN, .depth = 2}) {
        part.label =
            arena_printf(listing->arena, "from %s of", site_label(listing, context->callers.items[i].site));
        part.function = context->callers.items[i].name;
        *PUSH(listing->arena, &listing->parts) = part;
    }
}

static void list_contexts(struct listing *listing, const struct sample_body *body)
{
    const size_t count = body->contexts.count;
    if (!count)
        return;
    struct context_samples *contexts = NEW(listing->arena, struct context_samples, count);
    for (size_t i = 0; i < count; i++) {
        contexts[i].context = &body->contexts.items[i];
        contexts[i].samples = body_samples(contexts[i].context->body, false);
    }
    sort_items(contexts, count, sizeof *contexts, compare_most_samples_first);
    add_heading(listing, "Contexts");
    for (size_t i = 0; i < count; i++)
        list_context(listing, contexts[i].context, contexts[i].samples);
}

/* Adds to `part` the calls of function `name`, or its inlined samples, in this line at any depth. */
static void add_use_counts(const char *name, enum line_kind kind, const struct sample_line *line,
                           struct part *part)
{
    if (line->kind == kind && !strcmp(line->callee, name)) {
        part->count = saturated_sum(part->count, kind == LINE_CALL ? line->count : line_samples(line, true));
        part->has_count = true;
    } else if (line->kind == LINE_INLINED) {
        for (size_t i = 0; i < line->inlined->lines.count; i++)
            add_use_counts(name, kind, &line->inlined->lines.items[i], part);
    }
}

/* Adds a part for each site at which `owner` calls, or inlines, the listing's function. */
static void list_uses_by(struct listing *listing, const struct function *owner, enum line_kind kind)
{
    const struct sample_line *lines = owner->body->lines.items;
    for (size_t i = 0, count = owner->body->lines.count; i < count;) {
        const struct site site = lines[i].site;
        struct part part = {.function = owner->name, .share = NAN, .depth = 1};
        for (; i < count && !site_compare(site, lines[i].site); i++)
            add_use_counts(listing->function->name, kind, &lines[i], &part);
        if (!part.has_count)
            continue;
        part.label = arena_printf(listing->arena, "%s of", site_label(listing, site));
        *PUSH(listing->arena, &listing->parts) = part;
    }
}

/* Adds a heading and every site that calls, or inlines, the listing's function. Adds nothing if none does. */
static void list_uses(struct listing *listing, const struct profile *profile, enum line_kind kind,
                      const char *heading)
{
    add_heading(listing, heading);
    const size_t first = listing->parts.count;
    for (size_t i = 0; i < profile->functions.count; i++)
        list_uses_by(listing, &profile->functions.items[i], kind);
    struct part *uses = listing->parts.items + first;
    sort_items(uses, listing->parts.count - first, sizeof *uses, compare_largest_first);
    if (listing->parts.count == first)
        listing->parts.count--;
}

struct parts list_line_parts(struct arena *arena, const struct profile *profile,
                             const struct function *function)
{
    struct listing listing = {arena, function, .site_noun = profile->has_hashes ? "probe" : "line"};
    list_lines(&listing, function->body, 0, false);
    list_contexts(&listing, function->body);
    list_uses(&listing, profile, LINE_CALL, "Callers");
    list_uses(&listing, profile, LINE_INLINED, "Inlined into");
    return listing.parts;
}
