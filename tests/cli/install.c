/* `make install` and `make uninstall`. */
#include "tests/support/scratch.h"

SUITE(install);

/* Runs make on the program under test, which is not built again. */
static void make(const char *arguments)
{
    output_of("ln -sfn \"${BENCHTOP%%/*}\" built && umask 077 && env -i HOME=\"$HOME\" PATH=\"$PATH\" "
              "make -C \"$TESTS\"/.. SANITIZE= BUILD=\"$PWD\"/built -o \"$PWD\"/built/benchtop %s",
              arguments);
}

Test(install, all_is_readable_under_any_prefix_and_goes_again)
{
    make("install DESTDIR=\"$PWD/a stage\" PREFIX=\"/Jo's tools\"");
    output_of(
        "cd 'a stage'/Jo*/share && diff -r \"$SAMPLES\" benchtop/samples && ../bin/benchtop demo && "
        "for page in \"$TESTS\"/../man/*; do cmp \"$page\" man/man${page##*.}/${page##*/} || exit; done && "
        "ls bash-completion/completions/benchtop "
        "zsh/site-functions/_benchtop fish/vendor_completions.d/benchtop.fish");
    expect_text(output_of("find 'a stage' ! -perm -444"), "");
    make("uninstall DESTDIR=\"$PWD/a stage\" PREFIX=\"/Jo's tools\"");
    expect_text(output_of("find 'a stage' ! -type d -o -name '*benchtop*'"), "");
}

Test(install, a_cache_beside_the_samples_outlives_them)
{
    make("install 'PREFIX=~/.local'");
    output_of(".local/bin/benchtop import .local/share/benchtop/samples/spec2006");
    make("uninstall 'PREFIX=~/.local'");
    expect_text(output_of("find .local -type f"), ".local/share/benchtop/benchtop.db\n");
}
