/* Input that is not in UTF-8. */
#include "tests/support/tsv.h"

SUITE(encodings);

Test(encodings, a_byte_order_mark_names_the_encoding)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    write_file("go.txt", "\ufeffpkg: caf\u00e9\r\nBenchmarkSum-8 \t 1000\t 250 ns/op\r\n");
    write_file("table.txt", "\ufefftest\tvalue\r\ncaf\u00e9\t2\r\n");
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        output_of("for f in go table; do iconv -f UTF-8 -t %s $f.txt >$f.out; done", encodings[i]);
        expect_text(columns_of("test value", "export go.out"), "caf\u00e9.BenchmarkSum-8|2.5e-07");
        expect_text(columns_of("test value", "export table.out --encoding CP1252"), "caf\u00e9|2");
    }
}

Test(encodings, nothing_is_guessed_without_a_mark)
{
    output_of("printf 'test,value\\na,2\\n' | iconv -t UTF-16LE >run.csv");
    expect_refusal("benchtop export run.csv", "--encoding");
}

Test(encodings, a_last_letter_that_could_take_an_accent_is_kept)
{
    write_file("run.csv", "value,test\n1,abc");
    expect_text(columns_of("test", "export run.csv --encoding CP1258"), "abc");
    write_file("run.csv", "value,test\n1,\xe0\xe1");
    expect_text(columns_of("test", "export run.csv --encoding CP1255"), "\u05d0\u05d1");
}
