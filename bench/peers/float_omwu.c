/* The speed baseline for --float: OMWU on A_delta in plain doubles.
 *
 *   gcc -O2 float_omwu.c -lm -o float_omwu
 *   ./float_omwu DELTA ETA ROUNDS
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s DELTA ETA ROUNDS\n", argv[0]);
        return 2;
    }
    double delta = atof(argv[1]), eta = atof(argv[2]);
    long rounds = atol(argv[3]);
    double sumX = 0, sumY = 0, lastX = 0, lastY = 0, x = 0, y = 0;

    clock_t start = clock();
    for (long t = 1; t <= rounds; t++) {
        x = 1 / (1 + exp(eta * (sumX + lastX)));
        y = 1 / (1 + exp(eta * (sumY + lastY)));
        lastX = (1 + delta) * y - 0.5;
        lastY = 1 - (1 + delta) * x;
        sumX += lastX;
        sumY += lastY;
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    printf("x=%.17g y=%.17g seconds=%.4f ns_per_round=%.1f\n", x, y, seconds, 1e9 * seconds / rounds);
    return 0;
}
