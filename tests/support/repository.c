#include "tests/support/repository.h"

void make_user_repository(const char *script)
{
    write_file(".gitconfig", "[user]\nname = t\nemail = t@example.org\n[init]\ndefaultBranch = main\n"
                             "[protocol \"file\"]\nallow = always\n[maintenance]\nauto = false\n");
    output_of("git init -q --template= '" USER_REPOSITORY "'");
    in_user_repository(script);
}

void in_user_repository(const char *script)
{
    output_of("set -e; cd ~/'" USER_REPOSITORY "'\n"
              "commit() { git add -A; git commit -q --allow-empty -m \"$1\"; git tag \"$1\"; }\n%s",
              script);
}

/* An archive has the names, modes, times, links and contents. */
const char *user_repository_state(void)
{
    return output_of("tar -C ~/'" USER_REPOSITORY "' -cf - . | cksum");
}

const char *hash_of(const char *revision)
{
    return trim(output_of("git -C ~/'" USER_REPOSITORY "' rev-parse '%s'", revision));
}

const char *cached_build_files(void)
{
    return output_of("find ~/.cache/benchtop/builds -mindepth 1 -maxdepth 2 ! -name .gitignore");
}
