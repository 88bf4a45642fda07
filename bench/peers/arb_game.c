/* The speed baseline for larger games: certified OMWU or OGDA in Arb ball arithmetic, one round at a time.
 *
 *   gcc -O2 arb_game.c -I$PEERS/include -L$PEERS/lib -Wl,-rpath,$PEERS/lib -lflint -o arb_game
 *   ./arb_game omwu|ogda ETA ROUNDS BITS A11 A12 ... Ann
 *
 * The game is square. Prints x[1] of the last round, and the bits after the point that are certain in all of x.
 */
#include <flint/arb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static slong bits, n;
static arb_t total, tmp;

static void softmax(arb_ptr p, arb_srcptr score) {
    arb_zero(total);
    for (slong i = 0; i < n; i++) {
        arb_exp(p + i, score + i, bits);
        arb_add(total, total, p + i, bits);
    }
    arb_inv(total, total, bits);
    _arb_vec_scalar_mul(p, p, n, total, bits);
}

static arb_srcptr sorting;

static int descending(const void *i, const void *j) {
    return arf_cmp(arb_midref(sorting + *(const slong *)j), arb_midref(sorting + *(const slong *)i));
}

/* The projection max(0, score - t) on the simplex, where t is the largest (sum of the top k, less 1) / k.
 * It trusts the order of the midpoints, which only makes it quicker than a rigorous one. */
static void project(arb_ptr p, arb_srcptr score) {
    slong order[n];
    for (slong i = 0; i < n; i++) order[i] = i;
    sorting = score;
    qsort(order, n, sizeof *order, descending);
    arb_t threshold;
    arb_init(threshold);
    arb_sub_ui(total, score + order[0], 1, bits);
    arb_set(threshold, total);
    for (slong k = 1; k < n; k++) {
        arb_add(total, total, score + order[k], bits);
        arb_div_ui(tmp, total, k + 1, bits);
        if (!arb_lt(tmp, threshold)) arb_max(threshold, threshold, tmp, bits);
    }
    for (slong i = 0; i < n; i++) {
        arb_sub(tmp, score + i, threshold, bits);
        arb_nonnegative_part(p + i, tmp);
    }
    arb_clear(threshold);
}

int main(int argc, char **argv) {
    for (n = 1; n * n < argc - 5;) n++;
    if (n * n != argc - 5 || (strcmp(argv[1], "omwu") && strcmp(argv[1], "ogda"))) {
        fprintf(stderr, "usage: %s omwu|ogda ETA ROUNDS BITS A11 A12 ... Ann\n", argv[0]);
        return 2;
    }
    int ogda = !strcmp(argv[1], "ogda");
    long rounds = atol(argv[3]);
    bits = atol(argv[4]);
    arb_init(total);
    arb_init(tmp);

    /* Each vector has x's part and then y's. The state is the sum of gains for OMWU, and the secondary iterate for OGDA. */
    arb_ptr game = _arb_vec_init(n * n), p = _arb_vec_init(2 * n), state = _arb_vec_init(2 * n);
    arb_ptr gain = _arb_vec_init(2 * n), score = _arb_vec_init(2 * n);
    arb_set_str(tmp, argv[2], bits);
    for (slong i = 0; i < n * n; i++) {
        arb_set_str(game + i, argv[5 + i], bits);
        arb_mul(game + i, game + i, tmp, bits);
    }

    for (long t = 1; t <= rounds; t++) {
        _arb_vec_add(score, state, gain, 2 * n, bits);
        for (slong side = 0; side <= n; side += n) (ogda ? project : softmax)(p + side, score + side);
        for (slong i = 0; i < n; i++) {
            arb_dot(gain + i, NULL, 1, game + i * n, 1, p + n, 1, n, bits);
            arb_dot(gain + n + i, NULL, 0, game + i, n, p, 1, n, bits);
        }
        _arb_vec_add(state, state, gain, 2 * n, bits);
        for (slong side = 0; ogda && side <= n; side += n) project(state + side, state + side);
    }

    double radius = -1e18;
    for (slong i = 0; i < n; i++) {
        double size = arb_is_finite(p + i) ? mag_get_d_log2_approx(arb_radref(p + i)) : 0;
        if (size > radius) radius = size;
    }
    printf("x=%s certain_bits=%.0f\n", arb_get_str(p, 12, 0), -radius);
    return 0;
}
