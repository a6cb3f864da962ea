/* Replaces libFuzzer's main(), so that any compiler can build the targets and run them on their seeds. */
#include "tests/fuzz/target.h"

int main(int count, char **arguments)
{
    LLVMFuzzerInitialize(&count, &arguments); /* exits after --list and --write-seeds */
    return 2;
}
