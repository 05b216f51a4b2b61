#pragma once
typedef signed char int8_t, int_least8_t, int_fast8_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;
typedef int int16_t, int_least16_t, int_fast16_t, intptr_t;
typedef unsigned int uint16_t, uint_least16_t, uint_fast16_t, uintptr_t;
typedef long int32_t, int_least32_t, int_fast32_t, intmax_t;
typedef unsigned long uint32_t, uint_least32_t, uint_fast32_t, uintmax_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
#define INT8_MIN (-128)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-32767 - 1)
#define INT16_MAX 32767
#define UINT16_MAX 65535u
#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295u
#define SIZE_MAX 65535u
#define INT8_C(value) value
#define UINT8_C(value) value
#define INT16_C(value) value
#define UINT16_C(value) value##u
#define INT32_C(value) value##l
#define UINT32_C(value) value##ul
