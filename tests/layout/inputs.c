/* nm listings and order files, for one made-up trace. */
#include "src/layout/order_file.h"
#include "src/layout/sizes.h"
#include "tests/support/instrumented.h"

SUITE(layout_inputs);

static struct program program_calling(const char *names)
{
    write_file("t",
               arena_printf(&scratch, ":ir\n:temporal_prof_traces\n1\n1\n1\n%s\nmain\n1\n1\n1\n", names));
    return program_from_traces(&scratch, read_instrumented("t").traces, 0);
}

static struct source make_source(const char *text)
{
    static const struct import_options options;
    struct source source = {.path = "input", .options = &options};
    struct diag diag = {0};
    write_file(source.path, text);
    cr_assert(source_load(&source, &scratch, &diag), "%s", diag.text);
    return source;
}

/* The sizes that the listing gives the named functions, a space apart; or the error message. */
static const char *read_sizes(const char *names, const char *listing)
{
    struct program program = program_calling(names);
    const struct source source = make_source(listing);
    struct diag diag = {0};
    struct texts sizes = {0};
    if (!program_read_sizes(&scratch, &program, &source, 4096, &diag))
        return arena_copy(&scratch, diag.text);
    for (size_t i = 0; i < program.traces->functions.count; i++)
        *PUSH(&scratch, &sizes) = arena_printf(&scratch, "%u", program.sizes[i]);
    return texts_join(&scratch, &sizes, " ");
}

/* The symbols that the file lists, a space apart and with "?" before an untraced one; or the error message.
 */
static const char *read_order(const char *names, const char *text)
{
    const struct program program = program_calling(names);
    const struct source source = make_source(text);
    struct layout layout;
    struct diag diag = {0};
    struct texts listed = {0};
    if (!layout_read(&scratch, &program, &source, &layout, &diag))
        return arena_copy(&scratch, diag.text);
    for (const struct slot *slot = layout.slots.items; slot < layout.slots.items + layout.listed; slot++)
        *PUSH(&scratch, &listed) =
            arena_printf(&scratch, "%s%s", slot->function == NOT_TRACED ? "?" : "", slot->name);
    return texts_join(&scratch, &listed, " ");
}

Test(layout_inputs, listings_as_gnu_nm_and_llvm_nm_print_them)
{
    static const char *const listings[] = {
        /* nm -S, which gives no size where it is 0 */
        "0000000000001000 T _init\n                 w __gmon_start__\n0000000000004010 0000000000000400 b "
        "leaf\n"
        "0000000000001130 000000000000000b t leaf\n0000000000001140 00000000000001a1 T main\n"
        "                 U puts@GLIBC_2.2.5\n00000000000012f0 0000000000000020 W _Z1fv\n",
        /* llvm-nm -S, which does; -a adds a symbol without a name */
        "0000000000000000 0000000000000000 a \n"
        "0000000000001000 0000000000000000 T _init\n                                  U puts\n"
        "0000000000001130 000000000000000b t leaf\n0000000000001140 00000000000001a1 T main\n"
        "00000000000012f0 0000000000000020 W _Z1fv\n",
        /* 32 bits, -l, and versions */
        "08049130 0000000b t leaf\t/src/a.c:3\n08049140 000001a1 T main\t/src/a.c:9\n080492f0 00000020 i "
        "_Z1fv@@V2\n",
        /* -A, by each of the two */
        "lib.a:a.o:00000000 0000000b t leaf\nlib.a:a.o: 00000000 000001a1 T main\nb.o:00000000 00000020 T "
        "_Z1fv",
        /* several objects, each with its copy of an inline function */
        "\na.o:\n00000000 0000000b t leaf\n00000000 00000020 W _Z1fv\n\nb.o:\n00000000 000001a1 T "
        "main\n00000000 00000020 W _Z1fv\n",
        /* saved on Windows */
        "\xef\xbb\xbf"
        "00001130 0000000B t leaf \r\n00001140 000001A1 T main\r\n\r\n000012F0 00000020 W _Z1fv\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(listings); i++)
        expect_text(read_sizes("main,a.c;leaf,_Z1fv,puts", listings[i]), "432 16 32 0");
}

Test(layout_inputs, functions_of_one_name_are_merged_with_the_size_of_all)
{
    const char *listing = "00001000 00000010 t init\n00002000 00000041 t init\n00003000 00000020 T init\n"
                          "00004000 00000020 T main\n";
    expect_text(read_sizes("a.c;init,main,b.c;init", listing), "128 32");
    expect_text(read_sizes("init", listing), "128");
}

Test(layout_inputs, listings_that_would_be_misread_are_refused)
{
    static const char *const cases[][2] = {
        {"", "nm -S PROGRAM"},
        {"0000000000001140 T main\n", "nm -S PROGRAM"},        /* also --size-sort */
        {"main T 1140 1a1\nadd T 1300 10\n", "nm -S PROGRAM"}, /* -P */
        {"main  |0000000000001140|   T  |   FUNC|00000000000001a1|     |.text\n", "nm -S PROGRAM"}, /* sysv */
        {"0000000100003f80 0000000000000000 T _main\n", "nm -S PROGRAM"}, /* Mach-O */
        {"00001140 000001a1 T main\n000012f0 00000020 W f(int, char)\n", "such as \"f(int, char)\""},
        {"00001140 000001a1 T other\n", "none of the traced functions"},
        {"00001140 000001a1 T main\n000012f0 00000020 W\n", "expected a type letter and a name"},
        {"00001140 ffffffffffffffffff T main\n", "1 GiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_part(read_sizes("main,_Z1fic", cases[i][0]), cases[i][1]);
}

Test(layout_inputs, decimal_sizes_are_told_from_round_hexadecimal_ones)
{
    expect_part(
        read_sizes("f1",
                   output_of("seq 30 | awk '{ printf \"%%08d %%08d T f%%d\\n\", $1 * 256, $1 * 7, $1 }'")),
        "not hexadecimal");
    expect_text(read_sizes("f1", output_of("seq -f '00000000 00000100 T f%%g' 100")), "256");
}

Test(layout_inputs, order_files_in_each_spelling)
{
    static const char *const files[] = {
        "_Z1fv\nleaf\nmain",
        "# Ordered 3 functions\n# Warning: Mach-O may prefix symbols\n_Z1fv\n# a.c\nleaf\nmain\n",
        "_Z1fv\na.c;leaf\nmain\n",
        "__Z1fv # hot\na.o:_leaf\narm64:main.o:_main\n",
        "\xef\xbb\xbf_Z1fv \r\n\r\n\tleaf\r\n_Z1fv\r\nmain\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_text(read_order("main,a.c;leaf,_Z1fv", files[i]), "_Z1fv a.c;leaf main");
    expect_text(read_order("main,gone", "other\nmain\nother\n"), "?other main");
    expect_text(read_order("main,work", "main\n_work\nwork\n"), "main ?_work work");
    expect_text(read_order("main,work", "_main\n__work\n_work\n"), "main ?_work work");
    expect_part(read_order("_Z1fv", "# _Z1fv\nf()\n"), "none of the traced functions");
}

Test(layout_inputs, a_comment_tells_local_functions_apart)
{
    expect_text(read_order("a.c;init,b.c;init,main", "# b.c\ninit\nmain\n# a.c\ninit\n"),
                "b.c;init main a.c;init");
    expect_text(read_order("a.c;init,b.c;init,main", "init\nmain\n"), "a.c;init b.c;init main");
    expect_text(read_order("a.c;init,init,main", "# Ordered 3 functions\ninit\nmain\n# a.c\ninit\n"),
                "init main a.c;init");
    expect_text(read_order("a.c;init,init,main", "_init\n_main\n# a.c\n_init\n"), "init main a.c;init");
}
