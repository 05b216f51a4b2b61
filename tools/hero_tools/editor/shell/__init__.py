"""The window round the panels: menus, saving, and starting up."""
