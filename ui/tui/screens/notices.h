#pragma once

#include "ui/tui/explorer.h"

/* If reading the files left notices, says the first and how to see the rest. */
void notices_mention(struct explorer *explorer);
