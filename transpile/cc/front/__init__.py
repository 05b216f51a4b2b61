"""The front end: C text to the intermediate form, with every check that can refuse a program."""
