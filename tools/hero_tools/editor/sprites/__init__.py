"""The sprite panel."""
