#include "tests/support/pausable_program.h"

#include "tests/support/repository.h"

void write_pausable_program(const char *name)
{
    write_file("name", name);
    write_file("count", "0\n");
    write_file("bench", "read n <~/count; n=$((n + 1)); echo $n >~/count\n"
                        "while read hold <~/hold; [ \"$hold\" = $n ]; do echo $$ >>~/held; sleep 0.05; done\n"
                        "level=$1; [ \"$level\" ] || read level <level\n"
                        "IFS= read -r name <~/name\n"
                        "printf 'test,metric,value,unit\\nsteady,time,%d,ms\\n\"%s\",time,%d,ms\\n' "
                        "$((1000 + n % 3)) \"$name\" $((level + n % 3))\n");
    hold_execution(0);
}

void hold_execution(int number)
{
    output_of("echo %d >hold.new && mv hold.new hold", number);
}

void wait_until_held(void)
{
    output_of("until test -s held; do sleep 0.05; done");
}

bool is_held_program_alive(void)
{
    return shell("read pid <held; kill -0 $pid").status == 0;
}

void make_slowed_repository(void)
{
    make_user_repository("for i in 0 1 2 3 4 5 6 7; do\n"
                         "    echo $((i < 5 ? 1000 : 1250)) >level\n"
                         "    [ $i = 3 ] && echo 'echo no rule for lexer.o; exit 2' >build || echo : >build\n"
                         "    commit c$i\n"
                         "done");
}
