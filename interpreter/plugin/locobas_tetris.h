/* The interface of a Tetris evaluator for locobas: a shared library that exports the two functions below.
 *
 *     cc -O2 -shared -fPIC example.c -o example.so
 *     locobas tetris play --board 10x10 --evaluator ./example.so
 */
#ifndef LOCOBAS_TETRIS_H
#define LOCOBAS_TETRIS_H

#include <stdint.h>

#define LOCOBAS_TETRIS_VERSION 1

#ifdef _WIN32
#define LOCOBAS_EXPORT __declspec(dllexport)
#else
#define LOCOBAS_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The places in `features`. */
enum locobas_tetris_feature {
    LOCOBAS_LANDING_HEIGHT,
    LOCOBAS_ERODED_CELLS,
    LOCOBAS_ROW_TRANSITIONS,
    LOCOBAS_COLUMN_TRANSITIONS,
    LOCOBAS_HOLES,
    LOCOBAS_WELLS,
    LOCOBAS_HOLE_DEPTH,
    LOCOBAS_ROWS_WITH_HOLES,
    LOCOBAS_DIVERSITY,
    LOCOBAS_FEATURES
};

/* A move to be scored. Later releases may add fields at the end without changing the version. */
struct locobas_tetris_move {
    /* Twice each feature, since a landing height can end in a half. When the search looks two pieces
     * ahead, the first two are totals over both pieces. */
    int32_t features[LOCOBAS_FEATURES];
    /* The rows of the board, 1 to 32. */
    int32_t height;
    /* The board after the move, with full rows removed. Row 0 is the floor, and bit 0 the left column. */
    uint16_t rows[32];
};

/* Returns LOCOBAS_TETRIS_VERSION. A library made for another version is refused. */
LOCOBAS_EXPORT uint32_t locobas_tetris_version(void);

/* Returns how good the move is; the highest score is played. `move` is valid only during the call.
 * Several threads may call at once. Games repeat only if the score depends on `move` alone. */
LOCOBAS_EXPORT int32_t locobas_tetris_score(const struct locobas_tetris_move *move);

#ifdef __cplusplus
}
#endif

#endif
