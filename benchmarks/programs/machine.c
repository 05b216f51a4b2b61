/* A stack machine, dispatched by switch. */
enum { PUSH, ADD, SUB, DUP, SWAP, OVER, DROP, JUMP_IF, HALVE, HALT };

static const unsigned char program[] = {
    PUSH, 0, PUSH, 100, SWAP, OVER, ADD, DUP, HALVE, ADD, HALVE, SWAP,
    PUSH, 1, SUB, DUP, JUMP_IF, 4, DROP, HALT,
};
static int stack[16];
static unsigned char depth;

static void push(int value)
{
    stack[depth++] = value;
}

static int pop(void)
{
    return stack[--depth];
}

int main(void)
{
    unsigned char pc = 0;
    int a, b;
    for (;;) {
        switch (program[pc++]) {
        case PUSH: push(program[pc++]); break;
        case ADD: a = pop(); b = pop(); push(a + b); break;
        case SUB: a = pop(); b = pop(); push(b - a); break;
        case DUP: a = pop(); push(a); push(a); break;
        case SWAP: a = pop(); b = pop(); push(a); push(b); break;
        case OVER: push(stack[depth - 2]); break;
        case DROP: pop(); break;
        case JUMP_IF:
            if (pop())
                pc = program[pc];
            else
                pc++;
            break;
        case HALVE: push(pop() >> 1); break;
        default: return pop();
        }
    }
}
