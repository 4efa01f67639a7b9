/* Dellacherie's evaluator, with a rule that no set of weights can express: keep out of the top three rows. */
#include "locobas_tetris.h"

#define DANGER_ROWS 3
#define DANGER_PENALTY 4

uint32_t locobas_tetris_version(void)
{
    return LOCOBAS_TETRIS_VERSION;
}

int32_t locobas_tetris_score(const struct locobas_tetris_move *move)
{
    const int32_t *f = move->features;
    int32_t score = f[LOCOBAS_ERODED_CELLS] - f[LOCOBAS_LANDING_HEIGHT] - f[LOCOBAS_ROW_TRANSITIONS]
                  - f[LOCOBAS_COLUMN_TRANSITIONS] - 4 * f[LOCOBAS_HOLES] - f[LOCOBAS_WELLS];

    for (int32_t row = 0; row < move->height; row++) {
        if (row >= move->height - DANGER_ROWS && move->rows[row] != 0)
            score -= DANGER_PENALTY;
    }
    return score;
}
