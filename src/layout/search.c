#include "src/layout/method.h"
void arrange_by_search(struct arena *arena, const struct evidence *evidence, const struct striving *striving,
                       uint32_t *order)
{
    arrange_by_bisection(arena, evidence, striving, order);
}
