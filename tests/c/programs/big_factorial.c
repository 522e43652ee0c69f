#include <stdint.h>
#include <stdio.h>

int main(void) {
    uint32_t limbs[40] = {1};
    int used = 1;
    for (uint_fast16_t n = 2; n <= 100; n++) {
        uint64_t carry = 0;
        for (int i = 0; i < used || carry; i++) {
            carry += (uint64_t)limbs[i] * n;
            limbs[i] = carry % 1000000000, carry /= 1000000000;
            if (i == used) used++;
        }
    }
    int digits = printf("%u", limbs[--used]);
    while (used--) digits += printf("%09u", limbs[used]);
    printf("\n%d digits\n", digits);
}
