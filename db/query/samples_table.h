/* Private to db/: the packed vectors as the virtual table `samples`, with the rows of `export`. */
#pragma once

#include "db/sql.h"
#include "src/model/machine.h"

/* Makes the table exist on this connection. `machines` must outlive every statement that reads it. */
void samples_table_register(struct db *db, const struct machines *machines);
