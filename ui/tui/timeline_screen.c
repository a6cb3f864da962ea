#include "ui/tui/recordings_screen.h"

void timeline_screen_open(struct explorer *explorer, const struct loaded_pair *pair)
{
    (void)pair;
    explorer_say(explorer, "Not available yet.");
}
