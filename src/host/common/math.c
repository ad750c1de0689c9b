/* Math functions whose last digit depends on how they are computed. */
#include "host/common/host.h"

#include <math.h>

/* The C library's can be out by one in the last place, and then the root of 27 is not 3. */
static NATIVE_DATA(cube_root)
{
    double value;
    if (JS_ToFloat64(js, &value, argv[0]) < 0)
        return JS_EXCEPTION;
    return JS_NewFloat64(js, (double)cbrtl(value));
}

/* As V8 computes it: the sides are scaled by the longest, and added by Kahan summation. */
static double euclidean_norm(const double *sides, size_t count)
{
    double longest = 0;
    bool has_nan = false;
    for (size_t i = 0; i < count; i++) {
        has_nan = has_nan || isnan(sides[i]);
        longest = fmax(longest, fabs(sides[i]));
    }
    if (has_nan && !isinf(longest))
        return NAN;
    if (longest == 0 || isinf(longest))
        return longest;

    double total = 0;
    double error = 0;
    for (size_t i = 0; i < count; i++) {
        const double scaled = sides[i] / longest;
        const double square = scaled * scaled;
        const double corrected = square - error;
        const double before = total;
        total += corrected;
        error = (total - before) - corrected;
    }
    return sqrt(total) * longest;
}

static NATIVE_DATA(hypotenuse)
{
    const size_t count = (size_t)argc;
    SCOPED double *sides = mem_alloc((count + 1) * sizeof(*sides));
    size_t read = 0;
    while (read < count && JS_ToFloat64(js, &sides[read], argv[read]) == 0)
        read++;
    return read < count ? JS_EXCEPTION : JS_NewFloat64(js, euclidean_norm(sides, count));
}

#ifdef __GLIBC__
/* QuickJS links to this, for the Math.hypot that is replaced here. glibc's own would make the
 * program need glibc 2.35, where all else needs 2.34. */
double hypot(double x, double y)
{
    return euclidean_norm((const double[]){ x, y }, 2);
}
#endif

void math_install(struct host *host)
{
    js_wrap(host->vm.js, "Math", "cbrt", cube_root, 0);
    js_wrap(host->vm.js, "Math", "hypot", hypotenuse, 0);
}
