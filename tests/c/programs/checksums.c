#include <stdint.h>
#include <stdio.h>

static uint32_t crc32(const void *data, size_t n) {
    uint32_t crc = -1;
    for (const uint8_t *byte = data; n--;) {
        crc ^= *byte++;
        for (int k = 8; k; k--) crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
    }
    return ~crc;
}

int main(void) {
    union {
        struct { uint8_t length : 4, version : 4, service; uint16_t total, id, flags; uint8_t ttl, protocol; uint16_t sum; };
        uint16_t words[6];
    } header = {{.version = 4, .length = 5, .total = 0xff73, .flags = 0xc000, .ttl = 64, .protocol = 17}};
    uint32_t sum = 0;
    for (int i = 0; i < 6; i++) sum += header.words[i];
    header.sum = ~(sum + (sum >> 16));
    signed char wrapped = 0;
    for (const char *c = "caf\xc3\xa9"; *c; c++) wrapped += *c;
    printf("%#010x %04hX %08x %hhd\n", crc32("123456789", 9), header.sum, crc32(&header, sizeof header), wrapped);
}
