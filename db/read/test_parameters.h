#include "db/read/catalog.h"
