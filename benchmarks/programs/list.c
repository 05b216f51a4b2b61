/* A sorted linked list from a pool, reversed and summed. */
struct node {
    struct node *next;
    int key;
    unsigned char weight;
};

static struct node pool[40];
static struct node *head;

static void insert(struct node *node)
{
    struct node **link = &head;
    while (*link && (*link)->key < node->key)
        link = &(*link)->next;
    node->next = *link;
    *link = node;
}

static struct node *reversed(struct node *list)
{
    struct node *done = 0;
    while (list) {
        struct node *rest = list->next;
        list->next = done;
        done = list;
        list = rest;
    }
    return done;
}

int main(void)
{
    int i, sum = 0;
    struct node *p;
    head = 0;
    for (i = 0; i < 40; i++) {
        pool[i].key = (i * 37) & 63;
        pool[i].weight = (unsigned char)i;
        insert(&pool[i]);
    }
    head = reversed(head);
    for (p = head; p; p = p->next)
        sum = (sum << 1) + p->key + p->weight;
    return sum;
}
