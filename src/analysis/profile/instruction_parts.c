#include <inttypes.h>
#include <string.h>

#include "src/analysis/profile/parts.h"
#include "src/base/text.h"
#include "src/model/profile/instructions.h"

/* objdump starts with the instruction's bytes in hex, which end in a space and a tab. */
static const char *without_encoding(const char *text)
{
    text += strspn(text, BLANKS);
    const size_t length = strspn(text, DIGITS "abcdef ");
    return length > 2 && starts_with(text + length - 1, " \t") && text[length + 1] ? text + length + 1 : text;
}

/* On one line, with the operands in a column. */
static const char *tidied(struct arena *arena, const char *text)
{
    char *rest = trim(arena_copy(arena, without_encoding(text)));
    for (char *tab = rest; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    const char *mnemonic = strsep(&rest, " ");
    return rest ? arena_printf(arena, "%-7s %s", mnemonic, trim(rest)) : mnemonic;
}

struct parts instruction_parts(struct arena *arena, const struct profile *profile,
                               const struct function *function)
{
    (void)profile;
    const struct instructions *code = function->instructions;
    struct parts parts = {0};
    for (size_t i = 0; i < code->count; i++)
        *PUSH(arena, &parts) = (struct part){
            .label = arena_printf(arena, "0x%" PRIx64, code->items[i].address),
            .text = tidied(arena, code->items[i].text),
            .count = percentage_of(function->count, code->percentages[i]),
            .share = (double)code->percentages[i] / 100,
            .has_count = function->has_count,
        };
    return parts;
}
