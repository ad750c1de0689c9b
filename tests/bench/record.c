/* Records a program with every step, as the screen does, and writes nothing out. */
#include "base/text.h"
#include "playback/playback.h"

int main(int argc, char **argv)
{
    struct program program;
    struct playback playback;
    struct buf error = { 0 };
    struct scenario scenario = scenario_default();
    scenario.host = HOST_NODE;
    if (argc != 2 || !program_load(&program, argv[1], scenario.limits.source_mb << 20, &error))
        return STATUS_BAD_INPUT;
    playback_start(&playback, &program, &scenario, DETAIL_STEPS);
    const int status = (int)playback_finish(&playback)->value;
    playback_free(&playback);
    program_free(&program);
    return status;
}
