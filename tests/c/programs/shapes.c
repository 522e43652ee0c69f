#include <math.h>
#include <stdio.h>

struct shape;
struct methods { const char *name; double (*area)(const struct shape *); };
struct shape { const struct methods *methods; };
struct circle { struct shape base; double radius; };
struct polygon { struct shape base; int corners; const int (*at)[2]; };

static double circle_area(const struct shape *s) { return M_PI * pow(((const struct circle *)s)->radius, 2); }

static double polygon_area(const struct shape *s) {
    const struct polygon *p = (const void *)s;
    int twice = 0;
    for (int i = 0, j = p->corners - 1; i < p->corners; j = i++) twice += p->at[j][0] * p->at[i][1] - p->at[i][0] * p->at[j][1];
    return twice / 2.;
}

static const struct methods circles = {"circle", circle_area}, polygons = {.area = polygon_area, .name = "polygon"};
static struct circle wheel = {{&circles}, 1.5};
static struct polygon roof = {&polygons, 3, (const int[][2]){{0, 0}, {7, 0}, {3, 3}}};
static struct shape *all[] = {&wheel.base, (struct shape *)&roof, 0};

int main(void) {
    for (struct shape **s = all; *s; ++s) printf("%-8s%08.3f\n", s[0]->methods->name, (**s).methods->area(*s));
}
