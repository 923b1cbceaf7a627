// Exact sums as floating-point expansions. The method is from J. R. Shewchuk, "Adaptive Precision Floating-Point
// Arithmetic and Fast Robust Geometric Predicates" (1997), with the product split of T. J. Dekker (1971).
#include "geometry/exact.h"

// Each added term lengthens a sum by one part at most, and the largest sum has 4 determinants of 6 x 8 terms.
enum { MOST_PARTS = 4 * 6 * 8 };

// Parts whose bits do not overlap, smallest first.
typedef struct exact_sum {
    int count;
    double parts[MOST_PARTS];
} exact_sum;

static void add_term(exact_sum *sum, double term) {
    if (term == 0)
        return;
    int kept = 0;
    for (int i = 0; i < sum->count; i++) {
        double part = sum->parts[i], total = term + part, taken = total - term;
        double lost = (term - (total - taken)) + (part - taken);
        if (lost != 0)
            sum->parts[kept++] = lost;
        term = total;
    }
    if (term != 0)
        sum->parts[kept++] = term;
    sum->count = kept;
}

static double high_half(double x) {
    double spread = x * (0x1p27 + 1);
    return spread - (spread - x);
}

// Adds `first` times all the factors.
static void add_product(exact_sum *sum, double first, const double *factors, int count) {
    if (count == 0 || first == 0) {
        add_term(sum, first);
        return;
    }
    double second = factors[0], product = first * second;
    double a_high = high_half(first), a_low = first - a_high, b_high = high_half(second), b_low = second - b_high;
    double lost = ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low;
    add_product(sum, lost, factors + 1, count - 1);
    add_product(sum, product, factors + 1, count - 1);
}

static void add_determinant(exact_sum *sum, double weight, br_vec a, br_vec b, br_vec c) {
    const double terms[6][3] = {{a.x, b.y, c.z},  {a.y, b.z, c.x},  {a.z, b.x, c.y},
                                {-a.x, b.z, c.y}, {-a.y, b.x, c.z}, {-a.z, b.y, c.x}};
    for (int i = 0; i < 6; i++)
        add_product(sum, weight, terms[i], 3);
}

// Largest first: those parts cancel exactly where they cancel at all.
static double rounded(const exact_sum *sum) {
    double total = 0;
    for (int i = sum->count; i-- > 0;)
        total += sum->parts[i];
    return total;
}

double br_exact_determinant(br_vec a, br_vec b, br_vec c) {
    exact_sum sum;
    sum.count = 0;
    add_determinant(&sum, 1, a, b, c);
    return rounded(&sum);
}

double br_exact_weighted_sum(const double *weights, br_vec (*rows)[3], int count) {
    exact_sum sum;
    sum.count = 0;
    for (int i = 0; i < count; i++)
        add_determinant(&sum, weights[i], rows[i][0], rows[i][1], rows[i][2]);
    return rounded(&sum);
}
