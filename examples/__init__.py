"""Small whole games, each a project: `hero init DIR --example NAME` copies one."""
