/* The entry points of libFuzzer, which leaves flags with two dashes to us. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/import/formats.h"
#include "tests/fuzz/target.h"

static struct target chosen;
static const struct format *chosen_format;

static void list_or_choose(const char *flag, struct target target, const struct format *format)
{
    if (text_equal(flag, "--list"))
        puts(target.name);
    if (starts_with(flag, "--target=") && text_equal(flag + strlen("--target="), target.name)) {
        chosen = target;
        chosen_format = format;
    }
}

int LLVMFuzzerInitialize(const int *count, char **const *arguments)
{
    char *const *words = *arguments;
    const char *flag = *count > 1 ? words[1] : "";
    for (const struct format *const *format = formats; *format; format++)
        list_or_choose(flag, (struct target){(*format)->name, fuzz_format}, *format);
    for (const struct target *target = targets; target->name; target++)
        list_or_choose(flag, *target, NULL);
    if (text_equal(flag, "--list"))
        exit(0);
    if (!chosen.name) {
        fputs("usage: fuzzer --list | --target=NAME [--write-seeds FOLDER PATH... | libFuzzer's arguments]\n",
              stderr);
        exit(2);
    }
    if (*count > 3 && text_equal(words[2], "--write-seeds")) {
        write_seeds(&chosen, chosen_format, words[3], words + 4);
        exit(0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct arena arena = {0};
    chosen.run(
        &(struct input){&arena, arena_copy_part(&arena, (const char *)bytes, size), size, chosen_format});
    arena_release(&arena);
    return 0;
}
