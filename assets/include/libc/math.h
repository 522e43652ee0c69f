#pragma once
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define HUGE_VAL (1.0 / 0.0)
#define HUGE_VALF (1.0f / 0.0f)
#define INFINITY (1.0f / 0.0f)
#define NAN (0.0f / 0.0f)

double sqrt(double); float sqrtf(float); long double sqrtl(long double);
double cbrt(double); float cbrtf(float); long double cbrtl(long double);
double fabs(double); float fabsf(float); long double fabsl(long double);
double floor(double); float floorf(float); long double floorl(long double);
double ceil(double); float ceilf(float); long double ceill(long double);
double round(double); float roundf(float); long double roundl(long double);
double trunc(double); float truncf(float); long double truncl(long double);
double rint(double); float rintf(float); long double rintl(long double);
double exp(double); float expf(float); long double expl(long double);
double exp2(double); float exp2f(float); long double exp2l(long double);
double expm1(double); float expm1f(float); long double expm1l(long double);
double log(double); float logf(float); long double logl(long double);
double log2(double); float log2f(float); long double log2l(long double);
double log10(double); float log10f(float); long double log10l(long double);
double log1p(double); float log1pf(float); long double log1pl(long double);
double sin(double); float sinf(float); long double sinl(long double);
double cos(double); float cosf(float); long double cosl(long double);
double tan(double); float tanf(float); long double tanl(long double);
double asin(double); float asinf(float); long double asinl(long double);
double acos(double); float acosf(float); long double acosl(long double);
double atan(double); float atanf(float); long double atanl(long double);
double sinh(double); float sinhf(float); long double sinhl(long double);
double cosh(double); float coshf(float); long double coshl(long double);
double tanh(double); float tanhf(float); long double tanhl(long double);
double asinh(double); float asinhf(float); long double asinhl(long double);
double acosh(double); float acoshf(float); long double acoshl(long double);
double atanh(double); float atanhf(float); long double atanhl(long double);
double erf(double); float erff(float); long double erfl(long double);
double erfc(double); float erfcf(float); long double erfcl(long double);
double tgamma(double); float tgammaf(float); long double tgammal(long double);
double lgamma(double); float lgammaf(float); long double lgammal(long double);
double pow(double, double); float powf(float, float); long double powl(long double, long double);
double fmod(double, double); float fmodf(float, float); long double fmodl(long double, long double);
double atan2(double, double); float atan2f(float, float); long double atan2l(long double, long double);
double hypot(double, double); float hypotf(float, float); long double hypotl(long double, long double);
double fmin(double, double); float fminf(float, float); long double fminl(long double, long double);
double fmax(double, double); float fmaxf(float, float); long double fmaxl(long double, long double);
double fdim(double, double); float fdimf(float, float); long double fdiml(long double, long double);
double copysign(double, double); float copysignf(float, float); long double copysignl(long double, long double);
double remainder(double, double); float remainderf(float, float); long double remainderl(long double, long double);
long lround(double); long lroundf(float); long long llround(double);
long lrint(double); long long llrint(double);
double nearbyint(double);
double nextafter(double, double);
double ldexp(double, int);
double scalbn(double, int);
double frexp(double, int *);
double modf(double, double *);
int isnan(double);
int isinf(double);
int isfinite(double);
int signbit(double);
long long llroundf(float); long lrintf(float); long long llrintf(float);
float nearbyintf(float); float nextafterf(float, float);
float ldexpf(float, int); float scalbnf(float, int);
float frexpf(float, int *); float modff(float, float *);
int ilogb(double);
int __fpclassify(double, int);
#define fpclassify(x) __fpclassify(x, sizeof(x) == sizeof(float))
#define isnormal(x) (fpclassify(x) == FP_NORMAL)
#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
int isunordered(double, double);
double nan(const char *); float nanf(const char *);
double fma(double, double, double); float fmaf(float, float, float); long double fmal(long double, long double, long double);

/* Not supported: a run stops if it reaches one of these. */
double logb(double);
double remquo(double, double, int *);
double j0(double);
