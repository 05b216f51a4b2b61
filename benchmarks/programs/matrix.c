/* Multiplies and transposes matrices of words. */
#define N 8

static int a[N][N], b[N][N], c[N][N];

static void multiply(void)
{
    int i, j, k;
    for (i = 0; i < N; i++)
        for (j = 0; j < N; j++) {
            int sum = 0;
            for (k = 0; k < N; k++)
                sum += a[i][k] * b[k][j];
            c[i][j] = sum;
        }
}

int main(void)
{
    int i, j, check = 0;
    for (i = 0; i < N; i++)
        for (j = 0; j < N; j++) {
            a[i][j] = i * 3 - j;
            b[j][i] = i + j * 5;
        }
    multiply();
    for (i = 0; i < N; i++)
        for (j = 0; j < N; j++)
            check += c[i][j] ^ c[j][i];
    return check;
}
