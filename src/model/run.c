#include "src/model/run.h"

#include "src/base/text.h"

const char *parameters_find(const struct parameters *parameters, const char *key)
{
    for (size_t i = 0; i < parameters->count; i++)
        if (text_equal(parameters->items[i].key, key))
            return parameters->items[i].value;
    return NULL;
}
