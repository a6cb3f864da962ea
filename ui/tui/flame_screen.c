#include "ui/tui/recordings_screen.h"

void flame_screen_open(struct explorer *explorer, const struct profile *earlier,
                       const struct profile *profile, const char *function)
{
    (void)earlier, (void)profile, (void)function;
    explorer_say(explorer, "Not available yet.");
}
