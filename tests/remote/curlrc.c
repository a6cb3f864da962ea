/* Which options of a .curlrc are passed on to curl. */
#include "src/remote/curlrc.h"

#include <stdlib.h>

#include "tests/support/scratch.h"

SUITE(curlrc);

static const char *options_kept_from(const char *curlrc)
{
    setenv("CURL_HOME", ".", 1);
    write_file(".curlrc", curlrc);
    return curlrc_connection_options(&scratch);
}

Test(curlrc, connection_options_are_kept_in_every_spelling)
{
    expect_text(
        options_kept_from(
            "# user a\n\n  cacert = \"/my ca.pem\"\r\nCERT:me.pem\n--key me.key\n-sko page\n-4xhost:1\n"
            "-sH \"A: b\"\nno-alpn\n--expand-header \"B: {{c}}\"\n-Ao\"k\n-okey"),
        "--cacert \"/my ca.pem\"\n--cert me.pem\n--key me.key\n--insecure \n--ipv4 \n--proxy \"host:1\"\n"
        "--header \"A: b\"\n--no-alpn \n--expand-header \"B: {{c}}\"\n--user-agent \"o\\\"k\"\n");
}

Test(curlrc, included_files_are_filtered_too)
{
    write_file("more \"options\"", "output page\nuser me:hush\n");
    expect_text(options_kept_from("config = \"more \\\"options\\\"\"\n-K missing\nbasic\n"),
                "--user me:hush\n--basic \n");
    expect_text(options_kept_from("config .curlrc\n"), "");
}

Test(curlrc, only_the_first_file_that_curl_would_find_is_read)
{
    unsetenv("CURL_HOME");
    unsetenv("XDG_CONFIG_HOME");
    output_of("mkdir .config xdg && echo user a >.config/curlrc && echo user c >xdg/curlrc");
    expect_text(curlrc_connection_options(&scratch), "--user a\n");
    write_file(".curlrc", "user b\n");
    expect_text(curlrc_connection_options(&scratch), "--user b\n");
    setenv("XDG_CONFIG_HOME", "xdg", 1);
    expect_text(curlrc_connection_options(&scratch), "--user c\n");
}
