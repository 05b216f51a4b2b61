/* Bit-by-bit CRCs of 16 and 8 bits over a buffer filled by a shift register. */
static unsigned char buffer[128];

static unsigned crc16(const unsigned char *data, unsigned length)
{
    unsigned crc = 0xFFFF;
    while (length--) {
        unsigned char bit;
        crc ^= (unsigned)*data++ << 8;
        for (bit = 0; bit < 8; bit++)
            crc = crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1;
    }
    return crc;
}

static unsigned char crc8(const unsigned char *data, int length)
{
    unsigned char crc = 0;
    int i, bit;
    for (i = 0; i < length; i++) {
        crc ^= data[i];
        for (bit = 0; bit < 8; bit++) {
            if (crc & 1)
                crc = (unsigned char)((crc >> 1) ^ 0x8C);
            else
                crc >>= 1;
        }
    }
    return crc;
}

int main(void)
{
    unsigned x = 1;
    int i;
    for (i = 0; i < 128; i++) {
        x ^= x << 7;
        x ^= x >> 9;
        x ^= x << 8;
        buffer[i] = (unsigned char)x;
    }
    return (int)(crc16(buffer, 128) + crc8(buffer, 100));
}
