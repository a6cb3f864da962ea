/* A benchmark whose values follow from the number of its executions, and that can be made to wait. */
#pragma once

#include "tests/support/scratch.h"

/* Writes ~/bench. `sh ~/bench [LEVEL]` prints a CSV table with a time for the test `name`, which is LEVEL or
 * the number in ./level, and for "steady", which is 1000. Execution n adds n % 3 to both. The execution whose
 * number is in ~/hold writes its process id to ~/held, and waits until ~/hold has another number. */
void write_pausable_program(const char *name);

void hold_execution(int number); /* counted from 1; 0 holds none */
void wait_until_held(void);
bool is_held_program_alive(void);

/* A repository with the tagged commits c0 to c7, whose ./level rises from 1000 to 1250 at c5. Only c3 fails
 * `sh build`. */
void make_slowed_repository(void);
